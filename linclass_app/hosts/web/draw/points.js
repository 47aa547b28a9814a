/** The scene's points as marker traces. They are drawn here so that they never lag the hand. */

import { HELD_OUT, OUTLIER } from "../sync/roles.js";
import { CROWD } from "./paint.js";
import { INK, MUTED, PAPER } from "./theme.js";

/** @typedef {import("../types.js").Trace} Trace */
/** @typedef {import("../types.js").Points} Points */
/**
 * @typedef {{palette: import("../protocol.js").Palette, sizes?: number[], outliersOn: boolean}} Look
 */

/** More points than this are too small to be hollow. */
const MOST_HOLLOW = 2000;

/**
 * @param {Points} points
 * @param {number[]} rows
 * @param {Look} look
 * @returns {Trace[]}
 */
function build(points, rows, { palette, sizes, outliersOn }) {
  const count = points.x.length;
  const size = count > 10000 ? 2 : count > MOST_HOLLOW ? 3 : count > 500 ? 6 : count > 40 ? 9 : 12;
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  for (const row of rows) {
    const key = points.roles[row] * 10 + points.labels[row];
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups]
    .sort(([a], [b]) => a - b)
    .map(([key, group]) => {
      const role = Math.floor(key / 10);
      const hue = palette.colours[key % 10];
      const symbol = palette.symbols[key % 10];
      const marker = {
        symbol,
        color: size > 3 ? hue : `${hue}/0.55`,
        size: sizes
          ? group.map((row) => sizes[row])
          : size + (symbol.startsWith("tri") && size > 3 ? 2 : 0),
        line: { color: `${PAPER}/0.85`, width: size > 6 ? 0.8 : 0 },
      };
      if (role === HELD_OUT && size > 3) {
        Object.assign(marker, { color: `${PAPER}/0.7`, line: { color: hue, width: 1.5 } });
      } else if (role === OUTLIER) {
        const opacity = outliersOn ? 1 : 0.25;
        Object.assign(marker, {
          color: `${hue}/${opacity}`,
          line: { color: `${INK}/${opacity}`, width: 1.8 },
        });
      }
      const [x, y] = [points.x, points.y].map((column) => group.map((row) => column[row]));
      return { mode: "markers", x, y, marker };
    });
}

/**
 * The legend's entry for hollow points, if any are drawn so.
 * @param {Points} points
 * @returns {Trace[]}
 */
export function heldOutKey({ roles }) {
  if (roles.length > MOST_HOLLOW || !roles.includes(HELD_OUT)) return [];
  const line = { color: MUTED, width: 1.5 };
  const marker = { symbol: "square", color: `${PAPER}/0.7`, size: 8, line };
  return [{ mode: "markers", x: [], y: [], marker, legend: "hollow: held out, not fitted" }];
}

/** @type {WeakMap<Points, {moved: number[], outliersOn: boolean, traces: Trace[]}>} */
const resting = new WeakMap();
/** @type {number[]} */
const NONE = [];

/**
 * @param {Points} points
 * @param {Look} look
 * @returns {Trace[]}
 */
export function pointTraces(points, look) {
  if (points.x.length <= CROWD || look.sizes) return build(points, [...points.x.keys()], look);

  // In a crowd, the points that a gesture leaves alone keep their traces, and so their bitmaps.
  const { base, moved } = points.lifted ?? { base: points, moved: NONE };
  let kept = resting.get(base);
  if (!kept || kept.moved.join() !== moved.join() || kept.outliersOn !== look.outliersOn) {
    const lifted = new Set(moved);
    const traces = build(
      base,
      [...base.x.keys()].filter((row) => !lifted.has(row)),
      look,
    );
    kept = {
      moved,
      outliersOn: look.outliersOn,
      traces: traces.map((t) => ({ ...t, still: true })),
    };
    resting.set(base, kept);
  }
  const added = Array.from(
    { length: points.x.length - base.x.length },
    (_, i) => base.x.length + i,
  );
  return [...kept.traces, ...build(points, [...moved, ...added], look)];
}
