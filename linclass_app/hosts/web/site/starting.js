/** What the board shows until Python answers: that it is loading, and which fit is out of date. */

/** @typedef {import("../protocol.js").Picture} Picture */
/** @typedef {import("../protocol.js").Trace} Trace */

const STARTING = "Starting Python in your browser …";
const STALE = "Starting Python. Your work is kept, and the faded fit will catch up.";
const FADE = 0.25;

/**
 * @param {Picture} picture
 * @param {(traces: Trace[]) => Trace[]} change It gets each layer but that of the points.
 * @returns {Picture}
 */
function withTraces(picture, change) {
  const boards = picture.boards.map(({ layers }) => ({
    layers: layers.map((layer) =>
      layer.points || !layer.traces ? layer : { ...layer, traces: change(layer.traces) },
    ),
  }));
  return { ...picture, boards };
}

/**
 * Without "Drag me", which would invite a drag that nothing can fit yet.
 * @param {import("../protocol.js").Update} update
 */
export const uninviting = (update) => ({
  ...update,
  picture: withTraces(update.picture, (traces) =>
    traces.filter((trace) => !(trace.passing && trace.text)),
  ),
});

/**
 * @param {Trace} trace
 * @returns {Trace}
 */
function faded(trace) {
  const text = JSON.stringify(trace, (key, value) => {
    if (key === "image") return undefined;
    if (key === "pixels") {
      const fade = (/** @type {string} */ byte, /** @type {number} */ i) =>
        i % 4 === 3 ? String.fromCharCode(byte.charCodeAt(0) * FADE) : byte;
      return btoa(Array.from(atob(value), fade).join(""));
    }
    if (!key.endsWith("color")) return value;
    const [colour, opacity = 1] = value.split("/");
    return `${colour}/${opacity * FADE}`;
  });
  return JSON.parse(text);
}

/**
 * @param {Pick<import("../stage/stage.js").Stage, "editor" | "display">} stage
 * @param {HTMLElement} label
 */
export function showStarting({ editor, display }, label) {
  const { client } = editor;
  /** @type {{plain: Picture, faded: Picture} | null} */
  let stale = null;
  label.textContent = STARTING;
  display.board.node.append(label);

  editor.listeners.push(() => {
    if (client.phase === "open") label.hidden = true;
    const { shown } = display;
    if (!shown) return;
    if (shown.picture !== stale?.faded) stale = null;
    const edits = [editor.proposal, ...client.unpictured];
    const isAhead = edits.some((edit) => edit && edit.op !== "view");
    if (isAhead && !stale && client.phase !== "open") {
      const fade = (/** @type {Trace[]} */ traces) => traces.filter((t) => !t.passing).map(faded);
      stale = { plain: shown.picture, faded: withTraces(shown.picture, fade) };
      display.showPicture(stale.faded, shown.points, false);
    } else if (stale && !isAhead) {
      display.showPicture(stale.plain, shown.points, false);
      stale = null;
    }
    display.node.classList.toggle("lc-stale", Boolean(stale));
    const words = stale ? STALE : STARTING;
    if (label.textContent !== words) label.textContent = words;
  });
}
