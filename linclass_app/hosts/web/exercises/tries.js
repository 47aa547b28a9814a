/** What the views of a choice and of a number share. */

import { amend, currentTries, giveAnswer } from "../store/tries.js";

export class TriesView {
  /** @type {Partial<import("../protocol.js").Card>} */
  card = {};

  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {string} kind
   * @param {string} slot The last word of the answer's key.
   */
  constructor(editor, kind, slot) {
    this.editor = editor;
    this.documents = editor.store.documents;
    this.kind = kind;
    this.slot = slot;
  }

  get exercise() {
    return this.card.exercises[this.kind];
  }

  get key() {
    return this.card.answer.prefix + this.slot;
  }

  /** The store knows the answer before the engine says whether it is right. */
  get tries() {
    return this.exercise ? currentTries(this.documents, this.key, this.exercise) : {};
  }

  /** @param {string | number} value */
  give(value) {
    const { asked, about } = this.exercise;
    giveAnswer(this.documents, this.key, { lesson: this.card.answer.lesson, asked, about }, value);
    this.editor.client.check();
  }

  askAgain() {
    amend(this.documents, this.key, { revealed: false });
    this.editor.client.check();
  }
}
