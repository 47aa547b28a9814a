/** Undo and redo for the Course dialog. */

/**
 * @typedef {object} State
 * @property {string} draft The one that is open.
 * @property {string} lesson The one that is selected.
 * @property {import("../store/draft.js").Values} values Those of the draft that the step changes.
 *
 * @typedef {{before: State, after: State, time: number}} Step
 */

/** Typing in one field is one step until it pauses for this long. */
const PAUSE_MS = 1000;
const MOST_STEPS = 500;

export class UndoStack {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];

  /**
   * @param {State} before
   * @param {State} after
   */
  add(before, after, isTyping = false) {
    const last = this.past.at(-1);
    const fieldOf = (/** @type {State} */ { draft, values }) => draft + Object.keys(values);
    const goesOn = isTyping && last && fieldOf(last.after) === fieldOf(after);
    const time = isTyping ? Date.now() : 0;
    if (goesOn && time - last.time < PAUSE_MS) Object.assign(last, { after, time });
    else this.past = [...this.past, { before, after, time }].slice(-MOST_STEPS);
    this.future = [];
  }

  undo() {
    const step = this.past.pop();
    this.future.push({ ...step, time: 0 });
    return step.before;
  }

  redo() {
    const step = this.future.pop();
    this.past.push(step);
    return step.after;
  }
}
