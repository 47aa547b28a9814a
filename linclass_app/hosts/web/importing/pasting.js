/** Spreadsheet cells that are pasted into the table of points, as the engine's reader takes them. */

import { typedNumber } from "../controls/inputs.js";

/**
 * @typedef {object} Pasted
 * @property {import("../types.js").Points} points
 * @property {number[]} columns Which of across, up and class were pasted, as 0, 1 and 2.
 * @property {boolean} hasHeader
 * @property {boolean} hasRoles
 * @property {string} note
 */

const COLUMNS = [0, 1, 2];
/** Pasted cells are coordinates already, whatever steps the board's own table took. */
const AS_THEY_ARE = { log_across: false, log_up: false, projected: [], is_cut: false };

/** @param {string} text Whether it is more than one cell. */
export const isSeveralCells = (text) => /[\t\n\r]/.test(text.trim());

/**
 * The reader wants whole points, so stand-ins fill the columns that were not pasted.
 * @param {string} text
 * @param {number} first The column of the cell that it is pasted into.
 * @param {boolean} [hasOneFeature] Whether the table hides its second column.
 * @returns {{text: string, columns: number[], count?: number}} `count` is that of the lines, if
 *   each must stay in its own row.
 */
export function completed(text, first, hasOneFeature = false) {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const grid = lines.map((line) => line.split("\t"));
  const width = grid.reduce((most, cells) => Math.max(most, cells.length), 0);
  const isDelimited = width === 1 && lines.slice(1).every((line) => isNaN(typedNumber(line)));
  if (first === 0 && (width >= COLUMNS.length || isDelimited)) return { text, columns: COLUMNS };
  const columns = COLUMNS.filter((j) => j >= first && !(hasOneFeature && j === 1)).slice(0, width);
  const isNamed = first < 2 && /^\p{L}/u.test(lines[0]);
  const rows = grid.map((cells, n) => {
    const standIns = isNamed && !n ? ["across", "up", "class"] : [n % 7, n % 5, "ab"[n % 2]];
    return COLUMNS.map((j) =>
      columns.includes(j) ? (cells[columns.indexOf(j)] ?? "") : standIns[j],
    );
  });
  return { text: rows.map((row) => row.join("\t")).join("\n"), columns, count: rows.length };
}

/**
 * @param {import("./source.js").Source} source Its text is that of `completed`.
 * @param {ReturnType<typeof completed>} shape
 * @param {string[]} axisNames Columns that have these names go under them, in whichever order.
 * @returns {Promise<Pasted>}
 */
export async function readPasted(source, { columns, count }, axisNames) {
  /** @type {import("../protocol.js").TableChoices} */
  const reading = { ...AS_THEY_ARE, ...(count && { separator: "\t" }) };
  let offer = await source.read(reading);
  if (!offer.columns?.length) {
    // Cells such as 52,000 read both ways. They then count as they do when typed.
    reading.decimal = typedNumber("1,000") === 1 ? "," : ".";
    offer = await source.read(reading);
  }
  // Three columns go where they were pasted. Among more, the reader chooses.
  const [across, up, label, ...more] = offer.columns ?? [];
  const isInOrder = label && !more.length && across.numeric && up.numeric;
  if (isInOrder) {
    const isSwapped =
      columns.includes(1) && across.name === axisNames[1] && up.name === axisNames[0];
    const [first, second] = isSwapped ? [up, across] : [across, up];
    const names = { across: first.name, up: second.name, label: label.name };
    offer = await source.read({ ...reading, ...names });
  }
  if (count && !isInOrder) throw new Error("a pasted coordinate is not a number");
  if (offer.reason) throw new Error(offer.reason);
  if (offer.kind !== "table") throw new Error("the pasted text is not a table");
  if (offer.classes.some(({ kept }) => !kept)) {
    throw new Error("the rows have more than 10 classes. Use Import, and keep some of them");
  }
  const { points } = offer.edit;
  if (points.has_one_feature) throw new Error(`the rows need two numbers each. ${offer.notice}`);
  const hasHeader = Boolean(offer.choices.header);
  if (count && points.x.length + Number(hasHeader) !== count) {
    throw new Error(`the later cells would land in the wrong rows. ${offer.notice}`);
  }
  const note = isInOrder ? (offer.notice ?? "") : offer.account;
  return { points, columns, hasHeader, hasRoles: Boolean(offer.choices.split), note };
}
