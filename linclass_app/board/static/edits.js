/** The part of each edit that must show at once. The server's scene/edits.py has the last word. */

/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Points} Points */

/** Edits that depend on the server's history, so that their result cannot be foreseen here. */
const OPAQUE = new Set(["undo", "redo", "lesson", "restore"]);

/** @param {Edit} edit */
export const isOpaque = (edit) => OPAQUE.has(edit.op);

/** @param {number[]} column @param {number[]} rows @param {(i: number) => number} value */
function replaced(column, rows, value) {
  const copy = column.slice();
  rows.forEach((row, i) => row < copy.length && (copy[row] = value(i)));
  return copy;
}

/** @param {Points} points @param {(row: number) => boolean} keep */
function only({ x, y, labels, roles }, keep) {
  const kept = (/** @type {number[]} */ column) => column.filter((_, row) => keep(row));
  return { x: kept(x), y: kept(y), labels: kept(labels), roles: kept(roles) };
}

/** @type {Record<string, (points: Points, edit: Edit) => Partial<Points>>} */
const ON_POINTS = {
  add: (points, { at, label, role }) => ({
    x: points.x.concat(at.map((/** @type {number[]} */ place) => place[0])),
    y: points.y.concat(at.map((/** @type {number[]} */ place) => place[1])),
    labels: points.labels.concat(at.map(() => label)),
    roles: points.roles.concat(at.map(() => role)),
    lifted: { base: points, moved: [] },
  }),
  move: (points, { rows, to }) => ({
    x: replaced(points.x, rows, (i) => to[i][0]),
    y: replaced(points.y, rows, (i) => to[i][1]),
    lifted: { base: points, moved: rows },
  }),
  erase: (points, { rows }) => {
    const erased = new Set(rows);
    return only(points, (row) => !erased.has(row));
  },
  relabel: (points, { rows, label }) => ({ labels: replaced(points.labels, rows, () => label) }),
  mark: (points, { rows, role }) => ({ roles: replaced(points.roles, rows, () => role) }),
  clear: (points) => only(points, () => false),
};

/** @param {Scene} scene @param {Edit} edit @returns {Scene} */
export function applyEdit(scene, edit) {
  if (edit.op === "view") return { ...scene, view: edit.view ?? scene.view };
  if (edit.op === "set") return { ...scene, settings: { ...scene.settings, ...edit.values } };
  const change = ON_POINTS[edit.op]?.(scene.points, edit);
  return change ? { ...scene, points: { ...scene.points, lifted: undefined, ...change } } : scene;
}
