/** A QR code of the lesson or the scene, as large as the screen. */

import { sceneAddress } from "./address.js";
import { Alert, openDialog } from "../dom/dialog.js";
import { element } from "../dom/elements.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */

/** @returns {HTMLDialogElement | null} */
const openCode = () => document.querySelector("dialog.lc-qr[open]");

/** @param {Editor} editor */
function showCode(editor) {
  const alert = new Alert();
  const code = element("div.lc-qr-code", { role: "img", "aria-label": "QR code" });
  const words = element("div.lc-qr-words", {}, alert.node);
  const dialog = openDialog("QR code", code, words);
  dialog.classList.add("lc-qr");
  alert.during(async () => {
    const page = sceneAddress(editor.host, editor.state.page);
    const { title, svg, link, address, notes } = await editor.request({ ask: "qr", address: page });
    dialog.querySelector("h2").textContent = title;
    code.innerHTML = svg;
    const parts = address.split(/(?<=[^/]\/)(?!\/)/).flatMap((part) => [part, element("wbr")]);
    words.append(
      link === address ? "" : element("p", {}, "The lesson as it starts is at"),
      element("p.lc-qr-address", {}, ...parts),
      ...notes.map((note) => element("p.lc-notice", {}, note)),
    );
  });
}

/**
 * They come before the other shortcuts, so that the clicker closes the code and stays on the lesson.
 * @param {Editor} editor
 * @returns {import("../input/keys.js").Shortcut[]}
 */
export const qrShortcuts = (editor) => [
  {
    keys: ["q"],
    does: "Show a QR code of the lesson or the scene",
    act: () => showCode(editor),
    when: () => !openCode(),
  },
  {
    keys: ["q", "escape", "pageup", "pagedown", "f5"],
    shown: "Q, Esc, clicker",
    does: "Close the QR code",
    act: () => openCode().close(),
    when: () => Boolean(openCode()),
    inDialog: true,
  },
];
