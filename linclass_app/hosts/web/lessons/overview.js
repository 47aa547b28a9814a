/** What the app holds: a picture and a line for each page. */

import { Alert, openDialog } from "../dom/dialog.js";
import { element } from "../dom/elements.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */

const BOOK = "The numbers are sections of Bishop's Pattern Recognition and Machine Learning.";

/**
 * @param {Editor} editor
 * @param {Record<string, string>} entry
 */
function tile(editor, { page, title, line, book, svg }) {
  const onclick = () => {
    button.closest("dialog")?.close();
    editor.commit({ op: "visit", to: page });
  };
  const button = Object.assign(element("button", { onclick, title: line }), { innerHTML: svg });
  button.append(
    element("b", {}, title),
    element("span", {}, `${line} `, element("span.lc-note", {}, book)),
  );
  return button;
}

/** @param {Editor} editor */
export function openOverview(editor) {
  const alert = new Alert();
  const grid = element("div.lc-overview", {}, "Drawing the pages.");
  const parts = [grid, alert.node, element("p.lc-note", {}, BOOK)];
  openDialog("Overview", ...parts).classList.add("lc-wide");
  alert.during(async () => {
    const { pages } = await editor.request({ ask: "overview" });
    grid.replaceChildren(...pages.map((entry) => tile(editor, entry)));
  });
}

/**
 * The tour's way forward: a labelled Next, and at its end three pages to go on to. Their pictures
 * come from a file, so that they need no engine.
 * @param {Editor} editor
 * @param {HTMLElement} place
 */
export function showWaysOn(editor, place) {
  const ways = element("nav.lc-overview.lc-ways-on", { "aria-label": "Ways on", hidden: "" });
  const onclick = () => editor.commit({ op: "walk", by: 1 });
  const next = element("button.lc-push.lc-primary.lc-tour-next", { onclick, hidden: "" }, "Next");
  place.append(ways, next);
  /** @type {Promise<unknown>} */
  let loading;
  editor.listeners.push(() => {
    const { isTour, isLast } = editor.state.lesson;
    const hadFocus = document.activeElement === next;
    next.hidden = !isTour || isLast;
    ways.hidden = !isTour || !isLast;
    if (ways.hidden) return;
    loading ??= import("../ways.js").then(({ default: pages }) =>
      ways.append(...pages.map((entry) => tile(editor, entry))),
    );
    if (hadFocus) loading.then(() => ways.firstChild.focus());
  });
}
