/** The rows of the table of points, with what has been typed or pasted into them. */

import { ROLE_NAMES, TRAINING } from "../sync/roles.js";
import { pushButton } from "../dom/dialog.js";
import { element, iconButton, removeButton } from "../dom/elements.js";
import { typedNumber } from "../controls/inputs.js";
import { isSeveralCells } from "./pasting.js";

/**
 * @typedef {[string, string, number, number]} Row Both coordinates as typed, the label and the
 *   role.
 */

const PAGE_ROWS = 50;
const FIELDS = "input, select, button";
const MAX_COORDINATE = 1e20;

export class PointTable {
  /**
   * What was typed, by row; null for a row that was removed.
   * @type {Map<number, Row | null>}
   */
  changes = new Map();
  first = 0;
  body = element("tbody");
  position = element("span.lc-note.lc-grow");

  /**
   * @param {import("../types.js").Points} points
   * @param {(text: string, row: number, column: number) => void} onPaste For several cells.
   */
  constructor(points, onPaste) {
    this.points = points;
    this.onPaste = onPaste;
    this.classNames = [...points.class_names];
    this.count = points.x.length;
    this.earlier = iconButton("previous", "Earlier rows", () => this.show(this.first - PAGE_ROWS));
    this.later = iconButton("next", "Later rows", () => this.show(this.first + PAGE_ROWS));
    const head = ["Row", ...points.axis_names, "Class", "Role", "Remove"].map((name) =>
      element("th", { scope: "col" }, name),
    );
    const table = element(
      points.has_one_feature ? "table.lc-points.lc-one-feature" : "table.lc-points",
      {},
      element("thead", {}, element("tr", {}, ...head)),
      this.body,
    );
    const footer = element(
      "div.lc-row",
      {},
      pushButton("Add a point", () => this.add()),
      this.position,
      this.earlier,
      this.later,
    );
    this.node = element("div.lc-controls", {}, element("div.lc-rows", {}, table), footer);
    this.body.addEventListener("focusin", (/** @type {any} */ e) =>
      this.makeCurrent(e.target.closest("tr")),
    );
    this.body.addEventListener("keydown", (/** @type {KeyboardEvent} */ e) => this.changeRow(e));
    this.show(0);
  }

  /** @param {Element | null} current Tab visits this row alone, and the arrows lead to the others. */
  makeCurrent(current) {
    for (const field of this.body.querySelectorAll(FIELDS)) {
      field.tabIndex = current.contains(field) ? 0 : -1;
    }
  }

  /** @param {KeyboardEvent} event A menu keeps these keys for its choices. */
  changeRow(event) {
    const cell = /** @type {HTMLElement} */ (event.target).closest("td:not(:has(select))");
    const { previousElementSibling: above, nextElementSibling: below } = cell?.parentElement ?? {};
    const row = { ArrowUp: above, ArrowDown: below }[event.key];
    if (!row) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (
      row.children[/** @type {HTMLTableCellElement} */ (cell).cellIndex].firstChild
    ).focus();
  }

  /**
   * @param {number} n
   * @returns {Row | null}
   */
  row(n) {
    return this.changes.has(n) ? this.changes.get(n) : this.original(n);
  }

  /**
   * @param {number} n
   * @returns {Row}
   */
  original(n) {
    const { x, y, labels, roles } = this.points;
    return [String(x[n]), String(y[n]), labels[n], roles[n]];
  }

  /**
   * Take over what was typed in an earlier table, whose points may have changed since.
   * @param {PointTable} earlier
   * @returns {number} How many changes were to points that are no longer there.
   */
  resume(earlier) {
    let lost = 0;
    for (const [n, row] of earlier.changes) {
      if (n >= earlier.points.x.length) {
        if (row?.[0] || row?.[1]) this.changes.set(this.count++, row);
        continue;
      }
      const point = earlier.original(n).join();
      const now = [n, ...this.points.x.keys()].find(
        (m) => !this.changes.has(m) && this.original(m).join() === point,
      );
      if (now === undefined) lost++;
      else this.changes.set(now, row);
    }
    const [first = 0] = this.changes.keys();
    this.show(PAGE_ROWS * Math.floor(first / PAGE_ROWS));
    return lost;
  }

  /**
   * Write over the rows from `first` on, and add more if need be. A new class takes the place of
   * one that is left with no points, or else comes last.
   * @param {number} first
   * @param {import("./pasting.js").Pasted} pasted
   */
  fill(first, { points: { x, y, labels, roles, class_names }, columns, hasRoles }) {
    const present = Array.from({ length: this.count }, (_, n) => n).filter((n) => this.row(n));
    const start = present.indexOf(first);
    const rows = x.map((_, i) => present[start + i] ?? this.count + start + i - present.length);
    const names = columns.includes(2) ? [...new Set(labels.map((k) => class_names[k]))] : [];
    const others = [...present.slice(0, start), ...present.slice(start + x.length)];
    const used = new Set(others.map((n) => this.row(n)[2]));
    for (const name of names.filter((each) => !this.classNames.includes(each))) {
      const free = this.classNames.findIndex((each, k) => !used.has(k) && !names.includes(each));
      this.classNames[free < 0 ? this.classNames.length : free] = name;
    }
    rows.forEach((n, i) => {
      const label = this.classNames.indexOf(class_names[labels[i]]);
      const given = [String(x[i]), String(y[i]), label, roles[i]];
      const old =
        n < this.count ? this.row(n) : ["", this.newHeight, this.row(n - 1)?.[2] ?? 0, TRAINING];
      const isGiven = (/** @type {number} */ j) => (j === 3 ? hasRoles : columns.includes(j));
      this.changes.set(n, /** @type {Row} */ (old.map((was, j) => (isGiven(j) ? given[j] : was))));
    });
    this.count = Math.max(this.count, rows.at(-1) + 1);
  }

  /** A height that is only for the eye need not be typed. */
  get newHeight() {
    return this.points.has_one_feature ? "0.5" : "";
  }

  add() {
    const label = this.row(this.count - 1)?.[2] ?? 0;
    this.changes.set(this.count++, ["", this.newHeight, label, TRAINING]);
    this.show(PAGE_ROWS * Math.floor((this.count - 1) / PAGE_ROWS));
    this.body.lastChild.querySelector("input").focus();
  }

  /** @param {number} first */
  show(first) {
    this.first = first;
    const last = Math.min(first + PAGE_ROWS, this.count);
    const rows = Array.from({ length: last - first }, (_, i) => first + i).filter((n) =>
      this.row(n),
    );
    this.body.replaceChildren(...rows.map((n) => this.line(n)));
    this.makeCurrent(this.body.firstChild);
    this.position.textContent =
      this.count > PAGE_ROWS
        ? `Rows ${first + 1} to ${last} of ${this.count.toLocaleString("en")}`
        : "";
    this.earlier.hidden = this.later.hidden = this.count <= PAGE_ROWS;
    this.earlier.disabled = first === 0;
    this.later.disabled = last === this.count;
  }

  /** @param {number} n */
  line(n) {
    const row = this.row(n);
    const names = [...this.points.axis_names, "Class", "Role"];
    const choices = [null, null, this.classNames, ROLE_NAMES];
    const cells = row.map((value, column) => {
      const options = choices[column]?.map((name, i) => element("option", { value: i }, name));
      const field = element(
        options ? "select" : "input",
        { "aria-label": `${names[column]} of row ${n + 1}` },
        ...(options ?? []),
      );
      field.value = value;
      field.oninput = () => {
        row[column] = options ? Number(field.value) : field.value;
        this.changes.set(n, row);
      };
      field.onpaste = (/** @type {ClipboardEvent} */ event) => {
        const text = event.clipboardData.getData("text/plain");
        if (!isSeveralCells(text) || column > 2) return;
        event.preventDefault();
        this.onPaste(text, n, column);
      };
      return element("td", {}, field);
    });
    const remove = removeButton(`Remove row ${n + 1}`, () => {
      const place = remove.closest("tr").sectionRowIndex;
      this.changes.set(n, null);
      this.show(this.first);
      const next = this.body.children[place] ?? this.body.lastChild ?? this.node;
      next.querySelector("button").focus();
    });
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, String(n + 1)),
      ...cells,
      element("td", {}, remove),
    );
  }

  /** The changed rows, as scene/edits.py's EditTable takes them. */
  get edit() {
    const changed = [...this.changes].sort(([a], [b]) => a - b);
    const values = changed.map(([n, row]) => {
      if (!row || (n >= this.points.x.length && !row[0] && row[1] === this.newHeight)) return null;
      const [x, y] = [row[0], row[1]].map((text) => {
        if (Math.abs(typedNumber(text)) <= MAX_COORDINATE) return typedNumber(text);
        throw new Error(
          text.trim()
            ? `in row ${n + 1}, “${text}” is not a number within ±10²⁰`
            : `row ${n + 1} needs both coordinates`,
        );
      });
      return [x, y, row[2], row[3]];
    });
    return {
      op: "table",
      rows: changed.map(([n]) => n).filter((n) => n < this.points.x.length),
      values,
    };
  }
}
