/** The lesson card. */

import { element, icon, iconButton, setHtml, setText } from "./dom.js";
import { plain } from "./plotly.js";

/** Unicode has no subscript capitals, so lessons write S_W. @param {string} text */
const withSubscripts = (text) => plain(text).replace(/_(\w)/g, "<sub>$1</sub>");

export class Lesson {
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.counter = element("span.lc-grow");
    this.title = element("h1");
    this.text = element("p");
    this.task = element("p.lc-task");
    this.link = element("a.lc-button", { "aria-label": "Link to this lesson", title: "Link to this lesson" });
    this.link.innerHTML = icon("link");
    this.previous = iconButton("previous", "Previous lesson", () => this.go(-1), "PageUp");
    this.next = iconButton("next", "Next lesson", () => this.go(1), "PageDown");
    const reset = iconButton("reset", "Reset the lesson", () => this.go(0), "R");
    const header = element("div.lc-row", {}, this.counter, this.link, reset, this.previous, this.next);
    const load = element("button.lc-chip", { onclick: () => this.go(0), title: "Undo brings yours back" }, "Load them");
    this.offer = element("p.lc-offer", {}, "This lesson is about other points. ", load);
    const words = element("div.lc-words", { tabindex: 0 }, this.title, this.offer, this.text, this.task);
    this.node = element("section.lc-lesson", { "aria-label": "Lesson" }, header, words);
  }

  /** @param {number} offset Zero starts the current step again. */
  go(offset) {
    const { steps, index } = this.editor.data.lesson;
    // A clicker can be quicker than the server, so count from the last step asked for.
    const asked = this.editor.log.pending.findLast((edit) => edit.op === "lesson");
    const step = steps[(asked ? steps.indexOf(asked.step) : index) + offset];
    if (step) this.editor.commit({ op: "lesson", step });
  }

  show() {
    const { lesson } = this.editor.data;
    const { steps, index } = lesson;
    setText(this.counter, `Lesson ${index + 1} of ${steps.length}`);
    setText(this.title, lesson.title);
    setHtml(this.text, withSubscripts(lesson.text));
    setHtml(this.task, withSubscripts(lesson.task));
    this.offer.hidden = !lesson.otherPoints;
    this.link.href = `${location.pathname}?lesson=${steps[index]}`;
    this.previous.disabled = index === 0;
    this.next.disabled = index === steps.length - 1;
  }
}
