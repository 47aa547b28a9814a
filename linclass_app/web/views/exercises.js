/** The parts of the lesson card that take an answer. */

import { element, iconButton, setHtml, whenChanged } from "./dom.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */
/** @typedef {Record<string, any>} Card work/card.py */

const MAX_ANSWER_LENGTH = 4000;
const SENDING_MS = 1000;

export class QuestionView {
  node = element("div.lc-question", { role: "group", "aria-label": "Question" });

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /**
   * @param {Card} card
   * @returns {boolean} whether it changed
   */
  show({ key, question }) {
    this.node.hidden = !question;
    return whenChanged(this.node, JSON.stringify([key, question]), () => {
      if (!question) return this.node.replaceChildren();
      const choose = (/** @type {string} */ value) =>
        this.editor.commit({ op: "choose", lesson: key, value });
      const buttons = question.choices.map((/** @type {any} */ { value, html, state }) => {
        const button = element("button.lc-push", {
          "data-state": state,
          onclick: () => choose(value),
        });
        const mark = { right: "✓ ", wrong: "✗ " }[/** @type {"right"} */ (state)] ?? "";
        return Object.assign(button, { innerHTML: mark + html, disabled: question.revealed });
      });
      const again = question.revealed ? [iconButton("reset", "Ask again", () => choose(""))] : [];
      const [text, explanation] = [question.text, question.explanation].map((innerHTML) =>
        Object.assign(element("div"), { innerHTML }),
      );
      this.node.replaceChildren(
        text,
        element("div.lc-answers", {}, ...buttons, ...again),
        explanation,
      );
    });
  }
}

export class WritingView {
  prompt = element("div");
  box = element("textarea", { "aria-label": "Your answer", maxlength: MAX_ANSWER_LENGTH, rows: 3 });
  node = element("div.lc-field.lc-writing", {}, this.prompt, this.box);
  key = "";
  timer = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.box.oninput = () => (this.timer ||= setTimeout(() => this.send(), SENDING_MS));
    this.box.onblur = () => this.send();
    editor.typing.add(() => this.send());
  }

  send() {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = 0;
    this.editor.commit({ op: "write", lesson: this.key, value: this.box.value });
  }

  /** @param {Card} card */
  show({ key, write }) {
    if (key !== this.key) this.send();
    const isBeingTyped =
      key === this.key && (document.activeElement === this.box || this.editor.isAhead);
    this.key = key;
    this.node.hidden = !write;
    setHtml(this.prompt, write?.text ?? "");
    if (!isBeingTyped) this.box.value = write?.words ?? "";
  }
}
