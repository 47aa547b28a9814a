/** Which point of which curve a click on a chart means. */

/** @typedef {import("../protocol.js").Edit} Edit */
/** @typedef {import("../types.js").Pair} Pair */
/** @typedef {[number, number, Edit]} Pick A point of a curve, and the edit that it sends. */

/**
 * @param {Pair} point
 * @param {Pair} start
 * @param {Pair} end
 */
function distanceToSegment([x, y], [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(x0 + share * dx - x, y0 + share * dy - y);
}

/**
 * The edit of the curve nearest the pointer, at its point that is nearest along the first axis.
 * @param {Pick[][]} curves
 * @param {{x: (value: number) => number, y: (value: number) => number}} toPixels
 * @param {Pair} pointer In pixels.
 * @returns {Edit | undefined}
 */
export function picked(curves, toPixels, pointer) {
  const candidates = curves.flatMap((curve) => {
    /** @type {Pair[]} */
    const path = curve.map(([x, y]) => [toPixels.x(x), toPixels.y(y)]);
    const gaps = path.map((start, i) => distanceToSegment(pointer, start, path[i + 1] ?? start));
    const gap = Math.min(...gaps);
    return curve.map(([, , edit], i) => ({ edit, gap, across: Math.abs(path[i][0] - pointer[0]) }));
  });
  return candidates.sort((a, b) => a.gap - b.gap || a.across - b.across)[0]?.edit;
}
