/** The forms for a course and for one of its lessons. Each part gives the value that a course file has for it. */

import { field, menu, setting, toggle } from "../exercises/fields.js";
import { KINDS } from "../exercises/kinds.js";
import { element } from "../dom/elements.js";

/** @typedef {import("../exercises/fields.js").Table} Table */

export const TYPED_FIELDS = ["title", "text", "finding", "task", ...KINDS.map(({ name }) => name)];
const USUAL_CLASSES = ["A", "B"];

/**
 * The positive class keeps its place among the names while they are typed.
 * @param {(name: string) => any} read
 * @param {(values: Table) => void} write
 */
function classesField(read, write) {
  /** @param {string[]} classes Until there are two different names, the usual ones stand. */
  const inUse = (classes) => (new Set(classes.slice(0, 2)).size === 2 ? classes : USUAL_CLASSES);
  return field("Names for classes A, B, …", (read("classes") ?? []).join(", "), (text) => {
    const place = inUse(read("classes") ?? []).indexOf(read("positive"));
    const classes = text
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
    write(place < 0 ? { classes } : { classes, positive: inUse(classes)[place] ?? "" });
  });
}

/**
 * @param {(name: string) => any} read
 * @param {(values: Table) => void} write
 */
export function aboutForm(read, write) {
  return [
    field("Name of the course", read("title"), (title) => write({ title })),
    classesField(read, write),
    field("Address of the published site", read("address"), (address) => write({ address })),
    toggle("Students see only the course", Boolean(read("course_only")), (isOn) =>
      write({ course_only: isOn }),
    ),
  ];
}

/**
 * @param {string[]} classNames
 * @param {string | null} positive
 * @param {(values: Table) => void} write
 */
export function positiveMenu(classNames, positive, write) {
  const names = { "": "The second", ...Object.fromEntries(classNames.map((name) => [name, name])) };
  return menu("Positive class", names, positive ?? "", (positive) => write({ positive }));
}

/**
 * @param {Record<string, string>} offered Labels by name.
 * @param {string[]} onCard
 * @param {(controls: string[]) => void} write
 */
export function controlsForm(offered, onCard, write) {
  return Object.entries(offered).map(([name, label]) =>
    toggle(label, onCard.includes(name), (isOn) =>
      write(isOn ? [...onCard, name] : onCard.filter((each) => each !== name)),
    ),
  );
}

/**
 * @param {(name: string) => any} read
 * @param {Table} course The measures and methods to choose from.
 * @param {HTMLElement} controls Where the switches of controlsForm go.
 * @param {(fields: Table) => void} write
 * @returns {HTMLElement[]}
 */
export function lessonForm(read, course, controls, write) {
  const lesson = structuredClone(
    Object.fromEntries(TYPED_FIELDS.map((name) => [name, read(name)])),
  );
  /** @type {(name: string, value: unknown) => void} */
  const send = (name, value) => write({ [name]: value });
  const exercises = KINDS.map(({ name, label, prompt, first, fields }) => {
    const draft = lesson[name] ?? structuredClone(first);
    const changed = () => send(name, structuredClone(draft));
    const parts = element(
      "div.lc-controls.lc-indented",
      {},
      field(prompt, draft.text, setting(draft, "text", changed)),
      ...fields(draft, changed, course),
    );
    parts.hidden = !lesson[name];
    const onSwitch = (/** @type {boolean} */ isOn) => {
      parts.hidden = !isOn;
      send(name, isOn ? structuredClone(draft) : null);
    };
    return element("div.lc-controls", {}, toggle(label, Boolean(lesson[name]), onSwitch), parts);
  });
  return [
    field("Title", lesson.title, (text) => send("title", text)),
    field("Text, in Markdown with $formulas$", lesson.text, (text) => send("text", text), 5),
    field(
      "Finding, shown until the scene is changed",
      lesson.finding,
      (text) => send("finding", text),
      2,
    ),
    toggle("Words alone, with no board", read("words_only"), (isOn) =>
      send("words_only", isOn || null),
    ),
    toggle("Reveal the text line by line", read("line_by_line"), (isOn) =>
      send("line_by_line", isOn || null),
    ),
    field("Task", lesson.task, (text) => send("task", text), 2),
    element("details", {}, element("summary", {}, "Controls on the card"), controls),
    ...exercises,
  ];
}
