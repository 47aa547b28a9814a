/** The board without a pointer: choose a thing, grab it, move it and drop it, with the same edits. */

import { arrowStep } from "../dom/arrows.js";
import { element } from "../dom/elements.js";
import { OUTLIER, TRAINING } from "../sync/roles.js";
import { inWords, stepsOn, thingOf, thingsOn, tidy } from "./things.js";

/** @typedef {import("./things.js").Thing} Thing */
/** @typedef {import("../protocol.js").Edit} Edit */
/** @typedef {{at: number[], edit: (at: number[]) => Edit, hasMoved: boolean}} Grab */

/** @type {[string, string][]} */
export const BOARD_KEYS = [
  ["Arrows", "On the board: choose a handle or a point. Shift skips ten."],
  ["Enter", "Grab what is chosen, or drop it. Esc puts it back."],
  ["Arrows, grabbed", "Move it. Shift takes large steps, and Alt small ones."],
  ["M, O", "Choose the next misclassified point, or outlier"],
  ["A", "Add a point of the chosen class, and grab it"],
  ["Delete, L, X", "Erase, change the class, or mark as an outlier"],
];
const CHOOSING = "Arrows choose · Enter grabs · M misclassified · O outliers";
const EDITING = " · A adds · Delete erases · L relabels";
const MOVING = "Arrows move · Shift large · Alt small · Enter drops · Esc puts back";
const HELP =
  "The arrows choose a handle or a point. Enter grabs it, the arrows move it, Enter drops it and " +
  "Escape puts it back. M and O go to misclassified points and outliers.";

export class Keyboard {
  /** The id of the chosen thing. */
  chosen = "";
  /** @type {Grab | null} */
  grab = null;
  /** @type {KeyboardEvent[]} Keys that were pressed while the points on the board were not known. */
  waiting = [];
  ring = element("div.lc-ring.lc-chosen");
  hint = element("p.lc-board-keys", { "aria-hidden": "true" });

  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {import("../board/display.js").Display} display
   * @param {{label: number}} choice
   * @param {import("./announcer.js").Announcer} announcer
   */
  constructor(editor, display, choice, announcer) {
    this.editor = editor;
    this.display = display;
    this.choice = choice;
    this.announcer = announcer;
    const node = (this.node = display.board.node);
    Object.assign(node, { tabIndex: 0, role: "application", ariaLabel: "Board" });
    node.append(this.hint);
    // A pointer never leaves the focus here, so its user's arrows stay with the player.
    let isPressed = false;
    node.addEventListener("pointerdown", () => ((isPressed = true), node.blur()), true);
    addEventListener("keydown", () => (isPressed = false), true);
    addEventListener("click", () => setTimeout(() => (isPressed = false)), true);
    node.addEventListener("focus", () => (isPressed ? node.blur() : this.mark()));
    node.addEventListener("blur", () => (this.drop(), this.mark()));
    node.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => this.press(event));
    display.onPaint.push(() => this.follow());
  }

  get plot() {
    return this.display.board.plots[0];
  }

  get things() {
    return thingsOn(this.plot, this.editor.sceneWithProposal, !this.editor.state.fixedPoints);
  }

  get thing() {
    const [kind, row] = this.chosen.split(" ");
    const { points } = this.editor.sceneWithProposal;
    if (kind === "point") {
      return Number(row) < points.x.length ? thingOf(points, [Number(row)]) : undefined;
    }
    return this.chosen ? this.things.find(({ id }) => id === this.chosen) : undefined;
  }

  /** @param {Thing | undefined} thing */
  words(thing) {
    return thing ? inWords(thing, this.editor.sceneWithProposal.points, stepsOn(this.plot)) : "";
  }

  get isOnAnOutlier() {
    return this.editor.sceneWithProposal.points.roles[this.thing?.rows[0]] === OUTLIER;
  }

  /** @param {() => string} words About the chosen thing, which is about to change. */
  announce(words) {
    const kind = this.isOnAnOutlier ? "outlier" : "point";
    this.announcer.about(words, this.thing?.handle ? "handle" : kind);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.target !== this.node || event.metaKey || !this.actionFor(event)) return;
    event.preventDefault();
    event.stopPropagation();
    this.waiting.push(event);
    this.takeWaitingKeys();
  }

  takeWaitingKeys() {
    while (this.waiting.length && this.editor.client.rowsAreKnown && this.plot?.isReady) {
      this.actionFor(this.waiting.shift())?.();
    }
    this.mark();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  actionFor(event) {
    const { key, ctrlKey, altKey, shiftKey } = event;
    const step = arrowStep(event);
    if (step && this.grab) return () => this.move(step);
    if (step) return () => this.chooseBy(Math.sign(step[0] - step[1]) * (shiftKey ? 10 : 1));
    if (ctrlKey || altKey) return undefined;
    if (key === "Enter") return () => (this.grab ? this.drop() : this.take(this.thing));
    if (this.grab) return key === "Escape" ? () => this.putBack() : undefined;
    const { tools } = this.editor.state;
    const misclassified = new Set(this.display.spoken.misclassified);
    const { roles } = this.editor.scene.points;
    /** @type {Record<string, false | (() => void)>} */
    const actions = {
      home: () => this.choose(this.things[0]),
      end: () => this.choose(this.things.at(-1)),
      m: () =>
        this.chooseNext(
          ({ rows }) => rows.length === 1 && misclassified.has(rows[0]),
          "misclassified point",
        ),
      o: () => this.chooseNext(({ rows }) => roles[rows[0]] === OUTLIER, "outlier"),
      a: tools.includes("point") && (() => this.add()),
      delete: tools.includes("erase") && (() => this.erase()),
      l: tools.includes("relabel") && (() => this.relabel()),
      x: tools.includes("outlier") && (() => this.markAsOutlier()),
    };
    return actions[key === "Backspace" ? "delete" : key.toLowerCase()] || undefined;
  }

  /** @param {Thing | undefined} thing */
  choose(thing) {
    const isWrong =
      thing?.rows.length === 1 && this.display.spoken.misclassified.includes(thing.rows[0]);
    this.announcer.say(
      thing ? `${this.words(thing)}${isWrong ? ", misclassified" : ""}.` : "The board is empty.",
    );
    // Only now, since news that was waiting is about the thing that was chosen before.
    this.chosen = thing?.id ?? "";
  }

  /** @param {number} places */
  chooseBy(places) {
    const { things } = this;
    const at = things.findIndex(({ id }) => id === this.chosen);
    const from = at < 0 && places < 0 ? 0 : at;
    this.choose(things.at((from + places) % things.length));
  }

  /**
   * @param {(thing: Thing) => boolean} isWanted
   * @param {string} kind
   */
  chooseNext(isWanted, kind) {
    const { things } = this;
    const at = things.findIndex(({ id }) => id === this.chosen) + 1;
    const found = [...things.slice(at), ...things.slice(0, at)].find(isWanted);
    if (found) this.choose(found);
    else this.announcer.say(`There is no ${kind}.`);
  }

  /** @param {Thing | undefined} thing */
  take(thing) {
    if (!thing) return this.chooseBy(1);
    const { handle, rows, at: from } = thing;
    const { x, y } = this.editor.scene.points;
    /** @type {Grab["edit"]} */
    const edit = (at) => {
      if (handle) return { op: "drag", handle, to: at };
      const moved = rows.map((row) => [x[row] + at[0] - from[0], y[row] + at[1] - from[1]]);
      return { op: "move", rows, to: moved.map((place) => this.allowed(place)) };
    };
    this.grab = { at: from, edit, hasMoved: false };
    this.announcer.say(`Grabbed. ${this.words(thing)}.`);
  }

  /** @param {number[]} place As a point may have it. */
  allowed(place) {
    const steps = stepsOn(this.plot);
    const isCount = this.editor.scene.settings.board.whole_numbers;
    return place.map((value, i) =>
      isCount ? Math.max(0, Math.round(value)) : tidy(value, steps[i]),
    );
  }

  add() {
    const { x, y } = this.plot.shownAxes;
    const middle = [x, y].map(({ range }) => (range[0] + range[1]) / 2);
    const [at, { label }] = [this.thing?.at ?? middle, this.choice];
    /** @type {Grab["edit"]} */
    const edit = (place) => ({ op: "add", at: [this.allowed(place)], label, role: TRAINING });
    this.announcer.announce(); // while it is still about the thing that was chosen before
    this.chosen = `point ${this.editor.scene.points.x.length}`;
    this.grab = { at, edit, hasMoved: true };
    this.editor.propose(edit(at));
    this.announcer.say(`Grabbed a new point. ${this.words(this.thing)}.`);
  }

  /** @param {number[]} step Across and up, in usual steps. */
  move(step) {
    const { grab } = this;
    const isCount = this.editor.scene.settings.board.whole_numbers && this.thing?.rows.length;
    const sizes = isCount
      ? step.map(Math.sign)
      : stepsOn(this.plot).map((size, i) => size * step[i]);
    Object.assign(grab, { at: grab.at.map((value, i) => value + sizes[i]), hasMoved: true });
    this.announce(() => this.words(this.thing));
    this.editor.propose(grab.edit(grab.at));
  }

  drop() {
    const { grab, editor } = this;
    this.grab = null;
    if (!grab?.hasMoved || !editor.proposal) return grab && this.announcer.say("Dropped.");
    this.announce(() => `Dropped. ${this.words(this.thing)}`);
    editor.commit(editor.proposal);
  }

  putBack() {
    this.grab = null;
    this.announce(() => (this.thing ? `Put back. ${this.words(this.thing)}` : "Not added"));
    this.editor.propose(null);
  }

  /**
   * Makes an edit of the chosen points.
   * @param {(rows: number[], points: import("../types.js").Points) => Edit} edit
   * @param {() => string} words
   */
  change(edit, words = () => this.words(this.thing)) {
    const rows = this.thing?.rows ?? [];
    if (!rows.length) return this.announcer.say("Choose a point first, with the arrows.");
    this.announce(words);
    this.editor.commit(edit(rows, this.editor.scene.points));
  }

  erase() {
    const { things, thing } = this;
    const gone = this.words(thing);
    const place = things.findIndex(({ id }) => id === thing?.id);
    this.change(
      (rows) => ({ op: "erase", rows }),
      () => `Erased. ${gone}`,
    );
    // The rows have new numbers, so the neighbour is found by its place.
    if (thing?.rows.length) this.chosen = (this.things[place] ?? this.things.at(-1))?.id ?? "";
  }

  relabel() {
    this.change((rows, { labels, class_names }) => {
      return { op: "relabel", rows, label: (labels[rows[0]] + 1) % class_names.length };
    });
  }

  markAsOutlier() {
    const { thing, isOnAnOutlier: wasOutlier } = this;
    const words = `${wasOutlier ? "Unmarked" : "Marked as an outlier"}. ${this.words(thing)}`;
    this.change(
      (rows) => ({ op: "mark", rows, role: wasOutlier ? TRAINING : OUTLIER }),
      () => words,
    );
    // A cluster is one no longer.
    if (thing?.rows.length) this.chosen = `point ${thing.rows[0]}`;
  }

  /** A grab ends when something else, such as an undo, has withdrawn its proposal. */
  follow() {
    const { editor, grab } = this;
    if (editor.opening !== this.opening) [this.chosen, this.grab] = ["", null];
    else if (grab?.hasMoved ? !editor.proposal : editor.isAhead && !editor.client.rowsAreKnown) {
      this.grab = null;
    }
    this.opening = editor.opening;
    this.takeWaitingKeys();
  }

  mark() {
    const { node, ring, plot, display } = this;
    const hasFocus = document.activeElement === node;
    const description = `${display.board.grid.ariaLabel} ${HELP}`;
    if (!hasFocus) node.setAttribute("aria-description", description);
    const thing = hasFocus && plot?.isReady && this.thing;
    if (hasFocus) this.hint.textContent = this.grab ? MOVING : CHOOSING + this.editingKeys;
    if (!thing) return ring.remove();
    ring.classList.toggle("lc-grabbed", Boolean(this.grab));
    ring.classList.toggle("lc-wide", thing.rows.length !== 1);
    plot.pin(ring, thing.at);
  }

  get editingKeys() {
    const { tools } = this.editor.state;
    return (
      (tools.includes("point") ? EDITING : "") + (tools.includes("outlier") ? " · X outlier" : "")
    );
  }
}
