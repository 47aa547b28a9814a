/** An answer in words. */

import { element, setHtml } from "../dom/elements.js";
import { EarlierVersions } from "../work/earlier.js";
import { openMyWork } from "../work/mywork.js";

/** @typedef {import("../protocol.js").Card} Card */

const MAX_ANSWER_LENGTH = 4000;

class WordsView {
  prompt = element("div");
  box = element("textarea", { "aria-label": "Your answer", maxlength: MAX_ANSWER_LENGTH, rows: 3 });
  earlier = new EarlierVersions();
  /** @type {Partial<Card>} */
  card = {};

  /** @param {import("../sync/editor.js").Editor} editor */
  constructor(editor) {
    this.documents = editor.store.documents;
    this.box.oninput = () => this.documents.write({ [this.key]: this.words(this.box.value) });
    const save = element(
      "button.lc-in-words",
      { onclick: () => openMyWork(editor) },
      "save a copy",
    );
    const note = element("p.lc-note", {}, "A browser can forget answers, so ", save, ".");
    const parts = [this.prompt, this.box, note, this.earlier.node];
    this.node = element("div.lc-field.lc-writing", {}, ...parts);
  }

  get key() {
    return `${this.card.answer.prefix}words`;
  }

  /**
   * @param {string} text
   * @returns {import("../protocol.js").StoredWords}
   */
  words(text) {
    return { lesson: this.card.answer.lesson, asked: this.card.exercises.write.asked, text };
  }

  /**
   * @param {Card} card
   * @returns {boolean} whether its height may have changed
   */
  show(card) {
    this.card = card;
    const { documents, key } = this;
    const textOf = (/** @type {import("../protocol.js").StoredWords} */ value) =>
      String(value?.text ?? "");
    this.node.hidden = !card.exercises.write;
    setHtml(this.prompt, card.exercises.write?.text ?? "");
    const text = textOf(documents.get(key));
    if (this.box.value !== text) this.box.value = text;
    const earlier = (/** @type {number} */ most) =>
      documents.earlier(key, most, textOf).map(({ value, time }) => ({
        key,
        text: textOf(value),
        time,
        restore: () => {
          documents.startNewVersions();
          documents.write({ [key]: value });
        },
      }));
    return this.earlier.show(earlier);
  }
}

/** @type {import("./kinds.js").Kind} */
export const WORDS = {
  name: "write",
  label: "An answer in words",
  prompt: "What to write about",
  first: { text: "" },
  fields: () => [],
  View: WordsView,
  comesLast: true,
};
