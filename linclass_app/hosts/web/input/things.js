/** What the keyboard can choose on the board: handles, then outliers and their clusters, then points. */

import { HELD_OUT, OUTLIER } from "../sync/roles.js";
import { clusterOf } from "./tools.js";

/** @typedef {import("../types.js").Pair} Pair */
/**
 * @typedef {object} Thing
 * @property {string} id It stays the same while the thing moves.
 * @property {Pair} at
 * @property {string} [handle]
 * @property {string} [name] Of a handle, if it has a label on the board.
 * @property {number[]} rows Empty for a handle.
 */

/** @type {Record<string, string>} By the first word of a handle's name. See scene/handles.py. */
const HANDLE_NAMES = {
  probe: "The probe",
  second_probe: "The second probe",
  guess: "An end of your line",
  line: "The handle that slides the line",
  turn: "The handle that turns the line",
  normal: "The tip of w",
  direction: "The tip of w",
  digit: "The ring on an image",
  centre: "The centre of a bump",
  cut: "The handle of the threshold",
};

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * @param {import("../types.js").Points} points
 * @param {number[]} rows
 * @returns {Thing}
 */
export function thingOf({ x, y }, rows) {
  const at = [x, y].map((column) => mean(rows.map((row) => column[row])));
  return { id: `${rows.length > 1 ? "cluster" : "point"} ${Math.min(...rows)}`, at, rows };
}

/**
 * @param {import("../draw/plot.js").Plot} plot
 * @param {import("../types.js").Scene} scene
 * @param {boolean} withPoints
 * @returns {Thing[]} The points run from left to right.
 */
export function thingsOn(plot, scene, withPoints) {
  const handles = plot.traces
    .filter(({ handle, mode, x }) => handle && mode === "markers" && x.length)
    .map(({ handle, spoken, x, y }) => ({
      id: handle,
      handle,
      name: spoken,
      at: [x[0], y[0]],
      rows: [],
    }));
  const { points } = scene;
  const rank = (/** @type {number} */ row) => Number(points.roles[row] !== OUTLIER);
  const rows = withPoints ? [...points.x.keys()] : [];
  rows.sort((a, b) => rank(a) - rank(b) || points.x[a] - points.x[b]);
  const clusters = [];
  const taken = new Set();
  for (const row of rows.filter((each) => points.roles[each] === OUTLIER)) {
    if (taken.has(row)) continue;
    const cluster = clusterOf(plot, scene, row);
    for (const member of cluster) taken.add(member);
    if (cluster.length > 1) clusters.push(thingOf(points, cluster));
  }
  return [...handles, ...clusters, ...rows.map((row) => thingOf(points, [row]))];
}

/**
 * The size of a usual step along each axis: a round number near a fiftieth of the board.
 * @param {import("../draw/plot.js").Plot} plot
 */
export function stepsOn({ shownAxes: { x, y }, axes }) {
  const spans = [x, y].map(({ range }) => range[1] - range[0]);
  if (axes.equal) spans.fill(Math.min(...spans));
  return spans.map((span) => {
    const power = 10 ** Math.floor(Math.log10(span / 50));
    return power * [5, 2, 1].find((lead) => lead * power <= span / 49);
  });
}

/**
 * A value with no more digits than a tenth of the step needs.
 * @param {number} value
 * @param {number} step
 */
export function tidy(value, step) {
  const power = Math.floor(Math.log10(step)) - 1;
  return Number(`${Math.round(value / 10 ** power)}e${power}`);
}

/**
 * @param {Thing} thing
 * @param {import("../types.js").Points} points
 * @param {number[]} steps
 */
export function inWords({ handle, name: label, rows, at }, points, steps) {
  const place = at
    .slice(0, points.has_one_feature ? 1 : 2)
    .map((value, i) => String(tidy(value, steps[i])).replace("-", "−"))
    .join(", ");
  if (handle) return `${label ?? HANDLE_NAMES[handle.split(":")[0]] ?? "A handle"}, at ${place}`;
  const [role, name] = [points.roles[rows[0]], points.class_names[points.labels[rows[0]]]];
  if (rows.length > 1) return `Cluster of ${rows.length} outliers at ${place}`;
  const kind = role === OUTLIER ? "Outlier" : role === HELD_OUT ? "Held-out point" : "Point";
  return `${kind} of class ${name} at ${place}`;
}
