/** The kinds of exercise, as in linclass_app/exercises/. Each has a form, and may have a view. */

import { CHOICE } from "./choice.js";
import { CODE } from "./code.js";
import { GOAL } from "./goal.js";
import { NUMBER } from "./number.js";
import { PREDICTION } from "./prediction.js";
import { WORDS } from "./words.js";

/** @typedef {import("./fields.js").Table} Table */
/**
 * The part of the lesson card that takes an answer, and writes it to the store itself.
 * @typedef {object} View
 * @property {HTMLElement} node
 * @property {(card: import("../protocol.js").Card) => boolean} show True if its height may have changed.
 */
/**
 * @typedef {object} Kind
 * @property {string} name Its table in a course file.
 * @property {string} label Of the switch that adds it to a lesson.
 * @property {string} prompt The label of its `text`.
 * @property {Table} first The table that it starts with.
 * @property {(table: Table, changed: () => void, course: Table) => HTMLElement[]} fields The rest of its form.
 * @property {new (editor: import("../sync/editor.js").Editor) => View} [View]
 * @property {boolean} [comesLast] Whether its view stands under the task, and not over it.
 */

/** @type {Kind[]} */
export const KINDS = [CHOICE, NUMBER, PREDICTION, GOAL, WORDS, CODE];
