/** The points as a table: the keyboard's way to edit them, and to name classes and axes. */

import { ROLE_NAMES, TRAINING } from "../sync/roles.js";
import { Alert, openDialog, pushButton } from "./dialog.js";
import { element, iconButton } from "./dom.js";
import { typedNumber } from "./inputs.js";

/**
 * @typedef {[string, string, number, number]} Row Both coordinates as typed, the label and the
 *   role.
 */

const PAGE_ROWS = 50;
const MAX_NAME_LENGTH = 100;
const MAX_COORDINATE = 1e20;

class PointTable {
  /**
   * What was typed, by row; null for a row that was removed.
   * @type {Map<number, Row | null>}
   */
  changes = new Map();
  first = 0;
  body = element("tbody");
  position = element("span.lc-note.lc-grow");

  /** @param {import("../types.js").Points} points */
  constructor(points) {
    this.points = points;
    this.count = points.x.length;
    this.earlier = iconButton("previous", "Earlier rows", () => this.show(this.first - PAGE_ROWS));
    this.later = iconButton("next", "Later rows", () => this.show(this.first + PAGE_ROWS));
    const head = ["Row", ...points.axis_names, "Class", "Role", "Remove"].map((name) =>
      element("th", { scope: "col" }, name),
    );
    const table = element("table", {}, element("thead", {}, element("tr", {}, ...head)), this.body);
    const footer = element(
      "div.lc-row",
      {},
      pushButton("Add a point", () => this.add()),
      this.position,
      this.earlier,
      this.later,
    );
    this.node = element("div.lc-controls", {}, element("div.lc-rows", {}, table), footer);
    this.show(0);
  }

  /**
   * @param {number} n
   * @returns {Row | null}
   */
  row(n) {
    const { x, y, labels, roles } = this.points;
    return this.changes.has(n)
      ? this.changes.get(n)
      : [String(x[n]), String(y[n]), labels[n], roles[n]];
  }

  add() {
    const label = this.row(this.count - 1)?.[2] ?? 0;
    this.changes.set(this.count++, ["", "", label, TRAINING]);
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
    const choices = [null, null, this.points.class_names, ROLE_NAMES];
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
      return element("td", {}, field);
    });
    const remove = iconButton("clear", `Remove row ${n + 1}`, () => {
      this.changes.set(n, null);
      this.show(this.first);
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
      if (!row || (n >= this.points.x.length && !row[0] && !row[1])) return null;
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

/**
 * @param {string} kind
 * @param {string[]} names
 * @returns {HTMLInputElement[]}
 */
function nameFields(kind, names) {
  return names.map((value, i) =>
    element("input", { value, maxlength: MAX_NAME_LENGTH, "aria-label": `${kind} ${i + 1}` }),
  );
}

/** @param {import("../sync/editor.js").Editor} editor */
export function openTable(editor) {
  const { points } = editor.scene;
  const table = new PointTable(points);
  const alert = new Alert();
  const axes = nameFields("Axis", points.axis_names);
  const classes = nameFields("Class", points.class_names);
  const fields = [...axes, ...classes].map((field) =>
    element("label.lc-field", {}, element("span", {}, field.ariaLabel), field),
  );
  const names = element(
    "details",
    {},
    element("summary", {}, "Names of the axes and classes"),
    element("div.lc-columns", {}, ...fields),
  );
  const apply = pushButton("Apply", () =>
    alert.during(async () => {
      const [axis_names, class_names] = [axes, classes].map((group) =>
        group.map((field) => field.value.trim()),
      );
      if (new Set(class_names).size < class_names.length) {
        throw new Error("two classes have the same name");
      }
      editor.commit({ ...table.edit, axis_names, class_names });
      dialog.close();
    }),
  );
  apply.classList.add("lc-primary");
  const dialog = openDialog(
    editor.display.node,
    "Points",
    table.node,
    names,
    alert.node,
    element("div.lc-row", {}, apply),
  );
}
