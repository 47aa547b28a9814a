/** What each tool does. A tool turns a press into a stroke, and the stroke into an edit. */

import { OUTLIER, TRAINING } from "../sync/roles.js";

/** @typedef {import("../protocol.js").Edit} Edit */
/** @typedef {import("../protocol.js").View} View */
/** @typedef {import("../board/pointer.js").Spot} Spot */
/** @typedef {{scene: import("../types.js").Scene, label: number}} Setting */
/**
 * @typedef {(spot: Spot, moved: boolean, ended: boolean) => Edit | null} Stroke The edit so far.
 */
/** @typedef {(start: Spot, setting: Setting) => Stroke} Tool */

const BRUSH_SPACING = 12;
const BRUSH_RADIUS = 22;
const ERASER_RADIUS = 16;
/** A share of the view's longer side, so that a cluster is the same on every screen. */
const CLUSTER_GAP = 0.08;

/**
 * @param {Spot} spot
 * @param {number} label
 * @param {import("../protocol.js").Role} role
 * @returns {Edit}
 */
function adding(spot, label, role) {
  return { op: "add", at: [spot.allowed(spot.place())], label, role };
}

/**
 * An outlier, with all that are linked to it by short gaps.
 * @param {import("../draw/plot.js").Plot} plot
 * @param {import("../types.js").Scene} scene
 * @param {number} row
 */
export function clusterOf(plot, { points, view }, row) {
  if (points.roles[row] !== OUTLIER) return [row];
  const to = plot.toPixels;
  const cluster = new Set([row]);
  const gap =
    CLUSTER_GAP * Math.max(to.x(view.x[1]) - to.x(view.x[0]), to.y(view.y[0]) - to.y(view.y[1]));
  const outliers = [...points.roles.keys()].filter((other) => points.roles[other] === OUTLIER);
  for (const member of cluster) {
    const x = to.x(points.x[member]);
    const y = to.y(points.y[member]);
    for (const other of outliers) {
      if (Math.hypot(to.x(points.x[other]) - x, to.y(points.y[other]) - y) < gap) {
        cluster.add(other);
      }
    }
    if (cluster.size === outliers.length) break;
  }
  return [...cluster];
}

/**
 * Dragging moves what is under the pointer; a press that stays put does `click`.
 * @param {Spot} start
 * @param {Setting} setting
 * @param {(spot: Spot, row?: number) => Edit | null} click
 * @returns {Stroke}
 */
function grabbing(start, setting, click) {
  const { points } = setting.scene;
  const [row] = start.rowsNear(points);
  const knob = start.handle("markers");
  const handle = knob ?? (row === undefined ? start.handle("lines") : undefined);
  if (!handle && row === undefined) return (spot) => click(spot);
  const rows = handle ? [] : start.alone ? [row] : clusterOf(start.plot, setting.scene, row);
  const from = start.plot.toData(start.pixel);
  return (spot, moved, ended) => {
    if (!moved) return ended && !knob ? click(start, row) : null;
    if (handle) return { op: "drag", handle, to: spot.place() };
    const [dx, dy] = spot.plot.toData(spot.pixel).map((value, i) => value - from[i]);
    return {
      op: "move",
      rows,
      to: rows.map((r) => spot.allowed(spot.rounded([points.x[r] + dx, points.y[r] + dy]))),
    };
  };
}

/**
 * @param {Spot} start
 * @param {Setting} setting
 * @param {(rows: number[]) => Edit} edit
 * @returns {Stroke}
 */
function sweeping(start, { scene }, edit) {
  const rows = new Set();
  let last = start;
  return (spot, moved) => {
    const near = spot.rowsNear(scene.points, Math.max(ERASER_RADIUS, spot.reach), last);
    for (const row of moved ? near : near.slice(0, 1)) rows.add(row);
    last = spot;
    return rows.size ? edit([...rows]) : null;
  };
}

/**
 * The view in which the place `anchor` lies under `pixel`, `factor` times as wide as `view`.
 * @param {import("../draw/plot.js").Plot} plot
 * @param {View} view
 * @param {number[]} anchor
 * @param {number[]} pixel
 * @param {number} factor
 * @returns {Edit | null}
 */
export function looking(plot, view, anchor, pixel, factor) {
  const { left, top, width, height } = plot.box;
  const spans = [view.x, view.y].map(([low, high]) => (high - low) * factor);
  const units = [spans[0] / width, spans[1] / height];
  if (view.equal_scale) units.fill(Math.max(...units));
  const offsets = [left + width / 2 - pixel[0], pixel[1] - top - height / 2];
  const [x, y] = spans.map((span, i) =>
    [-0.5, 0.5].map((side) => anchor[i] + offsets[i] * units[i] + side * span),
  );
  const fits = [x, y].every(
    ([low, high]) => high - low > 1e-12 * Math.abs(low) + 1e-29 && Math.max(-low, high) < 1e20,
  );
  return fits ? { op: "view", view: { ...view, x, y } } : null;
}

/** @type {Record<string, {name: string, key: string, start: Tool}>} */
export const TOOLS = {
  point: {
    name: "Add and move points",
    key: "A",
    start: (start, setting) =>
      grabbing(start, setting, (spot) => adding(spot, setting.label, TRAINING)),
  },
  move: {
    name: "Move points",
    key: "",
    start: (start, setting) => grabbing(start, setting, () => null),
  },
  outlier: {
    name: "Add outliers, or mark a point as one",
    key: "O",
    start: (start, setting) =>
      grabbing(start, setting, (spot, row) => {
        const { points, settings } = setting.scene;
        if (row !== undefined) {
          return {
            op: "mark",
            rows: [row],
            role: points.roles[row] === OUTLIER ? TRAINING : OUTLIER,
          };
        }
        const [x, y] = spot.place();
        return settings.outliers.cluster_size > 1
          ? { op: "outliers", x, y, label: setting.label }
          : adding(spot, setting.label, OUTLIER);
      }),
  },
  brush: {
    name: "Brush",
    key: "B",
    start: (start, { label }) => {
      let at = [start.allowed(start.place())];
      let last = start;
      return (spot) => {
        if (spot.distanceTo(last) >= BRUSH_SPACING) {
          const radius = BRUSH_RADIUS * Math.sqrt(Math.random());
          const angle = 2 * Math.PI * Math.random();
          at = [
            ...at,
            spot.allowed(spot.place(radius * Math.cos(angle), radius * Math.sin(angle))),
          ];
          last = spot;
        }
        return { op: "add", at, label, role: TRAINING };
      };
    },
  },
  erase: {
    name: "Erase",
    key: "E",
    start: (start, setting) => sweeping(start, setting, (rows) => ({ op: "erase", rows })),
  },
  relabel: {
    name: "Change points to the chosen class",
    key: "L",
    start: (start, setting) =>
      sweeping(start, setting, (rows) => ({ op: "relabel", rows, label: setting.label })),
  },
  pan: {
    name: "Pan",
    key: "H",
    start: (start, { scene }) => {
      const handle = start.handle("markers");
      if (handle) return (spot, moved) => (moved ? { op: "drag", handle, to: spot.place() } : null);
      const anchor = start.plot.toData(start.pixel);
      return (spot, moved) =>
        moved ? looking(spot.plot, scene.view, anchor, spot.pixel, 1) : null;
    },
  },
};
