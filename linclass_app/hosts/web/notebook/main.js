/** The entry of a notebook's board, in its frame. widget.js carries its messages to the kernel. */

import { buildFigure } from "../figure/figure.js";

const { palette, options, mostInFlight } = JSON.parse(document.getElementById("board").textContent);
const WAITING =
  "The kernel is busy or has stopped. Your edits are sent when it answers. " +
  "If you have restarted it, run this cell again.";

/** @type {Map<number, (reply: any) => void>} */
const waiting = new Map();
let sent = 0;

addEventListener("message", ({ source, data: { id, reply, theme, isStale } }) => {
  if (source !== parent) return;
  // Another view of the same board has changed the points.
  if (isStale) return editor.restart([]);
  if (theme) {
    document.documentElement.dataset.theme = theme;
    return display.retheme();
  }
  waiting.get(id)?.(JSON.parse(reply));
  waiting.delete(id);
});

/** @param {object} message */
const send = (message) =>
  new Promise((resolve) => {
    waiting.set(++sent, resolve);
    parent.postMessage({ id: sent, message: JSON.stringify(message) }, "*");
  });

const host = { line: { send, mostInFlight }, address: () => "", waiting: WAITING };
const { editor, display } = buildFigure(host, palette, options);
document.querySelector("main").append(display.node);
display.retheme();
