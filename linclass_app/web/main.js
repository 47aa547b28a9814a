/** The app's entry. Streamlit may remount its component, so the stage lives at module scope. */

import { adoptPlotly } from "./draw/plotly.js";
import { connectSocket } from "./sync/socket.js";
import { element } from "./views/dom.js";
import { buildStage } from "./views/stage.js";

/** @typedef {{data: Uint8Array, parentElement: HTMLElement, setStateValue: Function}} Component */

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url);

const stylesLoaded = Promise.all(
  ["stage", "lesson", "panels", "controls", "thumbnails"].map(
    (name) =>
      new Promise((onload) =>
        document.head.append(
          element("link", { rel: "stylesheet", href: beside(`styles/${name}.css`), onload }),
        ),
      ),
  ),
);
document.documentElement.classList.toggle("lc-embedded", /[?&]embed=true/i.test(location.search));
// A frame on the same site can see the element that holds it.
document.documentElement.classList.toggle(
  "lc-framed-elsewhere",
  window.parent !== window && !window.frameElement,
);
document.head.append(element("script", { src: beside("plotly.min.js"), onload: adoptPlotly }));

/** @type {Component} */
let component;
/** @type {import("./sync/editor.js").Editor | undefined} */
let editor;
let lastText = "";

/** @type {import("./types.js").Host} */
const host = {
  deliver: (message) => component.setStateValue("log", message),
  async request(build) {
    const response = await fetch(beside("../ask"), {
      method: "POST",
      body: JSON.stringify(build()),
    }).catch(() => null);
    return response?.ok ? response.json() : { error: "the server does not answer" };
  },
  connect: (preview) => connectSocket(beside("../preview"), preview),
  address: (page) => beside(`../../${page === "playground" ? "" : page}`).href,
  waiting: "Waiting for the server. Your edits are kept, and sent when it answers.",
  exportsFigure: true,
};

/** @param {import("./types.js").Palette} palette */
function start(palette) {
  const stage = buildStage(host, palette);
  // These buttons are Streamlit's, but only the browser can do their work.
  addEventListener(
    "click",
    (/** @type {any} */ { target }) => {
      for (const [name, job] of Object.entries(stage.jobs)) {
        if (target.closest?.(`.st-key-lc-${name} button`)) job();
      }
    },
    true,
  );
  return stage.editor;
}

/** @param {Component} mounted */
export async function mount(mounted) {
  component = mounted;
  await stylesLoaded;
  const text = new TextDecoder().decode(component.data);
  // A change of theme calls this again with the same data.
  const update = text === lastText ? null : JSON.parse(text);
  lastText = text;
  editor ??= start(update.palette);
  if (editor.display.node.parentElement !== component.parentElement) {
    component.parentElement.append(editor.display.node);
  }
  editor.display.retheme();
  if (update) editor.receive(update);
}
