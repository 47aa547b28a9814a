/** The dialog that takes work away. */

import { boardImage } from "./images.js";
import { sceneAddress } from "./address.js";
import { Alert, openDialog, pushButton, saveFile } from "../dom/dialog.js";
import { element } from "../dom/elements.js";
import { saveButton, startOverButton } from "../work/mywork.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */

const LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

/**
 * Only https and this computer get the clipboard. Elsewhere the text appears, ready to be copied.
 * @param {string} label
 * @param {string} text
 */
function copyButton(label, text) {
  const code = element("code.lc-grow", { hidden: "" }, text);
  const outcome = element("span.lc-note", { role: "status" });
  const copy = pushButton(label, async () => {
    try {
      await navigator.clipboard.writeText(text);
      outcome.textContent = "Copied.";
    } catch {
      code.hidden = false;
      getSelection().selectAllChildren(code);
      outcome.textContent = "Press Ctrl + C.";
    }
  });
  return element("div.lc-row", {}, copy, outcome, code);
}

/**
 * @param {Editor} editor
 * @param {import("../board/display.js").Display} display
 */
export function openShare(editor, display) {
  const alert = new Alert();
  const link = element("div.lc-link");
  /**
   * @param {string} label
   * @param {string} name
   * @param {() => Promise<Blob | string>} make
   */
  const file = (label, name, make) =>
    pushButton(label, () => alert.during(async () => saveFile(await make(), `linclass-${name}`)));
  /**
   * @param {string} label
   * @param {import("../protocol.js").AskFile["name"]} name
   */
  const fromEngine = (label, name) =>
    file(label, name, async () => (await editor.request({ ask: "file", name })).text);
  /**
   * @param {string} title
   * @param {...Node} parts
   */
  const column = (title, ...parts) =>
    element("div.lc-controls", {}, element("h3", {}, title), ...parts);

  const work = column(
    "This scene",
    fromEngine("Scene file, to open again", "scene.json"),
    fromEngine("Points as CSV", "points.csv"),
    fromEngine("Python script of the fit", "fit.py"),
  );
  const embed = element("div.lc-controls.lc-embed-code");
  const figure = column(
    "The figure",
    embed,
    ...(editor.host.exportsFigure
      ? [
          file(
            "HTML that works offline",
            "figure.html",
            async () => (await editor.request({ ask: "figure" })).text,
          ),
        ]
      : []),
    file("Board as SVG", "board.svg", () => boardImage(display, "svg")),
    file("Board as PNG", "board.png", () => boardImage(display, "png")),
    pushButton("Print, or save as PDF", () => {
      dialog.close();
      print();
    }),
  );
  const erase = startOverButton(editor, () => dialog.close());
  const kept = element(
    "p.lc-note.lc-grow",
    {},
    "This browser holds your scenes, answers and courses. Save my work puts the last two in a file.",
  );
  const columns = element("div.lc-columns", {}, work, figure);
  const dialog = openDialog(
    "Share",
    link,
    columns,
    alert.node,
    element("div.lc-row.lc-wrap", {}, kept, saveButton(editor), erase),
  );
  alert.during(() => Promise.all([showLink(editor, link), showEmbed(editor, embed)]));
}

/**
 * @param {Editor} editor
 * @param {HTMLElement} place
 */
async function showEmbed(editor, place) {
  const address = sceneAddress(editor.host, editor.state.page);
  // These are what their lessons are about.
  const panel = editor.state.picture.blocks?.some(({ kind }) => ["space", "pad"].includes(kind));
  // A scene that is too large for a link has its sentence already.
  const { code, note } = await editor
    .request({ ask: "embed", address, panel })
    .catch(() => ({ code: "", note: "" }));
  if (code) {
    place.append(copyButton("Copy embed code", code), note && element("p.lc-note", {}, note));
  }
}

/**
 * @param {Editor} editor
 * @param {HTMLElement} place
 */
async function showLink(editor, place) {
  const { link } = await editor.request({
    ask: "link",
    address: sceneAddress(editor.host, editor.state.page),
  });
  if (!link) {
    const count = editor.scene.points.x.length.toLocaleString("en");
    return place.append(
      element("p", {}, `With ${count} points a link would be too long. Send the scene file.`),
    );
  }
  place.append(
    element("h3", {}, "A link to this page, with the whole scene in it"),
    copyButton("Copy the link", link),
  );
  if (LOCAL_HOSTS.includes(location.hostname)) {
    place.append(
      element(
        "p.lc-note",
        {},
        "It opens on any computer that serves linclass at this same address.",
      ),
    );
  }
}
