/** The points as a table: the keyboard's way to edit them, and to name classes and axes. */

import { Source } from "./source.js";
import { Alert, openDialog, pushButton } from "../dom/dialog.js";
import { element } from "../dom/elements.js";
import { completed, readPasted } from "./pasting.js";
import { PointTable } from "./pointtable.js";

const MAX_NAME_LENGTH = 100;
const HINT =
  "Enter applies, and ↑ ↓ change the row. You can paste rows from a spreadsheet. If you close this, what you typed is kept.";

/**
 * What was typed and not applied, by page.
 * @type {Map<string, {table: PointTable, axes: (string | null)[], classes: (string | null)[]}>}
 */
const unapplied = new Map();

/** The fields for the names of one kind of thing. */
class Names {
  /** @type {HTMLInputElement[]} */
  fields = [];
  node = element("div.lc-columns");

  /**
   * @param {string} kind
   * @param {string[]} names
   */
  constructor(kind, names) {
    this.kind = kind;
    this.values = names;
    for (const field of this.fields) field.defaultValue = field.value;
  }

  get values() {
    return this.fields.map((field) => field.value.trim());
  }

  set values(names) {
    names.forEach((name, i) => ((this.fields[i] ?? this.add()).value = name));
  }

  add() {
    const label = `${this.kind} ${this.fields.length + 1}`;
    const field = element("input", { maxlength: MAX_NAME_LENGTH, "aria-label": label });
    this.fields.push(field);
    this.node.append(element("label.lc-field", {}, element("span", {}, label), field));
    return field;
  }

  /** Those that were changed, with null for the rest. */
  get changes() {
    return this.fields.map((field) => (field.value === field.defaultValue ? null : field.value));
  }

  /** @param {(string | null)[]} changes */
  resume(changes) {
    const { values } = this;
    this.values = changes.map((name, i) => name ?? values[i] ?? "");
  }
}

/** @param {import("../sync/editor.js").Editor} editor */
export function openTable(editor) {
  const { points } = editor.scene;
  const table = new PointTable(points, (...where) => whileLocked(() => paste(...where)));
  const alert = new Alert();
  const axes = new Names("Axis", points.axis_names);
  const classes = new Names("Class", points.class_names);
  const names = element(
    "details",
    {},
    element("summary", {}, "Names of the axes and classes"),
    element("div.lc-controls", {}, axes.node, classes.node),
  );
  const { page } = editor.state;
  const earlier = unapplied.get(page);
  const note = element("span.lc-note.lc-grow", { role: "status" }, HINT);
  const isRenamed = () => [...axes.changes, ...classes.changes].some((name) => name !== null);
  if (earlier) {
    axes.resume(earlier.axes);
    classes.resume(earlier.classes);
    table.classNames = classes.values;
    const lost = table.resume(earlier.table);
    names.open = isRenamed();
    note.textContent = "What you typed earlier is back, and is not yet applied.";
    if (lost) note.append(" Changes to points that have since moved or gone are left out.");
  }

  let isFinished = false;
  function finish() {
    isFinished = true;
    dialog.close();
  }
  /** @param {() => Promise<void>} job What is typed while the engine works would be lost. */
  async function whileLocked(job) {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    table.node.inert = names.inert = apply.disabled = true;
    await alert.during(job);
    table.node.inert = names.inert = apply.disabled = false;
    if (dialog.open) focused.focus();
  }
  /** @type {(text: string, row: number, column: number) => Promise<void>} */
  async function paste(text, row, column) {
    const shape = completed(text, column, points.has_one_feature);
    const source = new Source(editor, { name: "The pasted text", text: shape.text });
    note.textContent = source.waiting;
    const pasted = await readPasted(source, shape, axes.values).finally(
      () => (note.textContent = HINT),
    );
    table.classNames = classes.values;
    table.fill(row, pasted);
    table.show(table.first);
    classes.values = table.classNames;
    const isNamed = (/** @type {number} */ j) => pasted.hasHeader && pasted.columns.includes(j);
    axes.values = axes.values.map((name, j) => (isNamed(j) ? pasted.points.axis_names[j] : name));
    names.open ||= isRenamed();
    const count = pasted.points.x.length;
    note.textContent = `Pasted ${count} ${count === 1 ? "row" : "rows"}, not yet applied. ${pasted.note}`;
  }
  async function applyChanges() {
    const edit = /** @type {import("../protocol.js").EditTable} */ ({
      ...table.edit,
      axis_names: axes.values,
      class_names: classes.values,
    });
    await editor.request({ ask: "check", edit });
    if (!dialog.open) return;
    editor.commit(edit);
    finish();
  }
  const apply = pushButton("Apply", () => whileLocked(applyChanges));
  apply.classList.add("lc-primary");
  const dialog = openDialog(
    "Points",
    table.node,
    names,
    alert.node,
    element("div.lc-row", {}, apply, pushButton("Discard", finish), note),
  );
  dialog.addEventListener("keydown", (/** @type {any} */ event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    apply.click();
  });
  dialog.addEventListener("close", () => {
    if (isFinished || !(table.changes.size || isRenamed())) unapplied.delete(page);
    else unapplied.set(page, { table, axes: axes.changes, classes: classes.changes });
  });
}
