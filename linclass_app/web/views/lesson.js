/** The lesson card. */

import { element, icon, iconButton, setHtml, setText } from "./dom.js";
import { plain } from "../draw/plotly.js";

/** Unicode has no subscript capitals, so lessons write S_W. @param {string} text */
const withSubscripts = (text) => plain(text).replace(/_(\w)/g, "<sub>$1</sub>");

export class Lesson {
  /** @param {import("../sync/editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.counter = element("span.lc-grow");
    this.title = element("h1");
    this.text = element("p");
    this.task = element("p.lc-task");
    const words = { "aria-label": "Link to this lesson", title: "Copy a link to this lesson" };
    this.link = element("a.lc-button", { ...words, onclick: (/** @type {MouseEvent} */ event) => this.copyLink(event) });
    this.link.innerHTML = icon("link");
    this.previous = iconButton("previous", "Previous lesson", () => this.go(-1), "PageUp");
    this.next = iconButton("next", "Next lesson", () => this.go(1), "PageDown");
    const reset = iconButton("reset", "Reset the lesson", () => this.go(0), "R");
    this.mine = element("button.lc-chip", { onclick: () => editor.commit({ op: "use-mine" }) }, "Use my points");
    const header = element("div.lc-row", {}, this.counter, this.mine, this.link, reset, this.previous, this.next);
    const load = element("button.lc-chip", { onclick: () => this.go(0), title: "Undo brings yours back" }, "Load them");
    this.offer = element("p.lc-offer", {}, "This lesson is about other points. ", load);
    const body = element("div.lc-words", { tabindex: 0 }, this.title, this.offer, this.text, this.task);
    this.node = element("section.lc-lesson", { "aria-label": "Lesson" }, header, body);
  }

  /** @param {number} offset Zero starts the current lesson again. */
  go(offset) {
    const { slugs, index } = this.editor.state.lesson;
    // A clicker can be quicker than the engine, so count from the last lesson asked for.
    const asked = this.editor.log.pending.findLast(({ edit }) => edit?.op === "lesson");
    const value = slugs[(asked ? slugs.indexOf(asked.edit.value) : index) + offset];
    if (value) this.editor.commit({ op: "lesson", value });
  }

  /** Following the link would only start the lesson again. @param {MouseEvent} event */
  copyLink(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // In the address bar it can be copied even where the clipboard is closed to the page.
    history.pushState(history.state, "", this.link.href);
    navigator.clipboard?.writeText(this.link.href).then(() => setText(this.counter, "Link copied"), () => {});
    setTimeout(() => this.show(), 1500);
  }

  show() {
    const { lesson } = this.editor.state;
    const { slugs, index } = lesson;
    setText(this.counter, `Lesson ${index + 1} of ${slugs.length}`);
    setText(this.title, lesson.title);
    setHtml(this.text, withSubscripts(lesson.text));
    setHtml(this.task, withSubscripts(lesson.task));
    this.node.dataset.page = this.editor.state.page;
    this.mine.hidden = !lesson.myPoints;
    this.offer.hidden = !lesson.otherPoints;
    this.link.href = `${this.editor.host.address(this.editor.state.page)}?lesson=${slugs[index]}`;
    this.previous.disabled = index === 0;
    this.next.disabled = index === slugs.length - 1;
  }
}
