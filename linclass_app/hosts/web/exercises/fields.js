/** The fields from which the Course dialog's forms are made. */

import { element } from "../dom/elements.js";
import { typedNumber } from "../controls/inputs.js";

/** @typedef {Record<string, any>} Table A part of a course file, as it is being typed. */

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} onType
 * @param {number} [rows]
 */
export function field(label, value, onType, rows = 0) {
  const box = rows ? element("textarea", { rows, "aria-label": label }) : element("input");
  Object.assign(box, { value: value ?? "", oninput: () => onType(box.value) });
  return element("label.lc-field", {}, element("span", {}, label), box);
}

/**
 * @param {string} label
 * @param {Record<string, string> | string[]} names By value, or values that are their own names.
 * @param {string} value
 * @param {(value: string) => void} onPick
 */
export function menu(label, names, value, onPick) {
  const options = Array.isArray(names) ? names.map((name) => [name, name]) : Object.entries(names);
  const list = element(
    "select",
    { "aria-label": label },
    ...options.map(([value, name]) => element("option", { value }, name)),
  );
  Object.assign(list, { value, onchange: () => onPick(list.value) });
  return element("label.lc-field", {}, element("span", {}, label), list);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onSwitch
 */
export function toggle(label, checked, onSwitch) {
  const box = element("input", { type: "checkbox", onchange: () => onSwitch(box.checked) });
  return element("label.lc-toggle", {}, Object.assign(box, { checked }), label);
}

/**
 * @param {Table} table
 * @param {string} name
 * @param {() => void} changed
 * @returns {(value: unknown) => void}
 */
export const setting = (table, name, changed) => (value) => {
  table[name] = value;
  changed();
};

/**
 * What is no number is kept as typed, for the engine to say so.
 * @param {string} text
 */
export const numberOrText = (text) =>
  Number.isFinite(typedNumber(text)) ? typedNumber(text) : text;

/**
 * @param {Table} table
 * @param {() => void} changed
 */
export const explanationField = (table, changed) =>
  field(
    "Explanation, shown afterwards",
    table.explanation,
    setting(table, "explanation", changed),
    2,
  );

/**
 * Where one entry of a typed list is after a change: in its place if only that entry changed, or
 * else wherever its words now stand. It is -1 if they stand nowhere.
 * @param {number} place
 * @param {string[]} before
 * @param {string[]} after
 */
export function followed(place, before, after) {
  const isInPlace =
    before.length === after.length && before.every((words, i) => i === place || words === after[i]);
  if (place < 0 || isInPlace) return place;
  return before[place] ? after.indexOf(before[place]) : -1;
}
