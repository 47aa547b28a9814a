/** The part of each edit that must show at once. The engine's result then replaces it. */

import { KEEPS_ROWS } from "../protocol.js";
import { OUTLIER, TRAINING } from "./roles.js";

/** @typedef {import("../protocol.js").Edit} Edit */
/** @typedef {import("../types.js").Scene} Scene */
/** @typedef {import("../types.js").Points} Points */

/**
 * @typedef {Extract<Edit, {op: "add" | "outliers" | "move" | "erase" | "relabel" | "mark" | "clear"}>} OnPoints
 */

/**
 * Whether only the engine knows which points there are afterwards.
 * @param {Edit} edit
 */
export const isOpaque = (edit) => !KEEPS_ROWS.has(edit.op);

/**
 * Whether the edit changes the points, the view or a handle, as a gesture does.
 * @param {Edit} edit
 */
export const isGesture = (edit) => APPLIED.has(edit.op) || edit.op === "drag";

/**
 * @param {number[]} column
 * @param {number[]} rows
 * @param {(i: number) => number} value
 */
function replaced(column, rows, value) {
  const copy = column.slice();
  rows.forEach((row, i) => row < copy.length && (copy[row] = value(i)));
  return copy;
}

/**
 * @param {Points} points
 * @param {(row: number) => boolean} keep
 */
function only({ x, y, labels, roles }, keep) {
  const kept = (/** @type {number[]} */ column) => column.filter((_, row) => keep(row));
  return { x: kept(x), y: kept(y), labels: kept(labels), roles: kept(roles) };
}

/** @type {{[E in OnPoints as E["op"]]: (points: Points, edit: E) => Partial<Points>}} */
const ON_POINTS = {
  add: (points, { at, label, role = TRAINING }) => ({
    x: [...points.x, ...at.map((place) => place[0])],
    y: [...points.y, ...at.map((place) => place[1])],
    labels: [...points.labels, ...at.map(() => label)],
    roles: [...points.roles, ...at.map(() => role)],
    lifted: { base: points, moved: [] },
  }),
  // The rest of the cluster comes with the engine's answer.
  outliers: (points, { x, y = 0.5, label }) =>
    ON_POINTS.add(points, { op: "add", at: [[x, y]], label, role: OUTLIER }),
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

/** Each needs an example in tests/web/edits.json, which the engine must agree with. */
export const APPLIED = new Set([...Object.keys(ON_POINTS), "view"]);

/**
 * @param {Scene} scene
 * @param {Edit} edit
 * @returns {Scene}
 */
export function applyEdit(scene, edit) {
  if (!APPLIED.has(edit.op)) return scene;
  if (edit.op === "view") return { ...scene, view: edit.view ?? scene.view };
  const change = ON_POINTS[/** @type {OnPoints} */ (edit).op](
    scene.points,
    /** @type {never} */ (edit),
  );
  return { ...scene, points: { ...scene.points, lifted: undefined, ...change } };
}
