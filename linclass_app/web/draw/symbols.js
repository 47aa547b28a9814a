/** Marker outlines for a radius of 1, in Plotly's proportions so that the two renderers agree. */

/** @typedef {import("../types.js").Pair} Pair */

const SIDE = 2 / Math.sqrt(3);

/** @param {Pair[]} corners @param {number} degrees @returns {Pair[]} */
function turned(corners, degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  return corners.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

/** @param {Pair[]} corners @param {number} times */
function around(corners, times) {
  return Array.from({ length: times }, (_, i) => turned(corners, (360 * i) / times)).flat();
}

/** @type {Pair[]} */
const triangle = [[-SIDE, 0.5], [SIDE, 0.5], [0, -1]];
const cross = around([[1.2, -0.4], [1.2, 0.4], [0.4, 0.4]], 4);

/** @type {Record<string, Pair[]>} A circle has no corners. */
export const CORNERS = {
  "triangle-up": triangle,
  "triangle-right": turned(triangle, 90),
  "triangle-down": turned(triangle, 180),
  "triangle-left": turned(triangle, 270),
  square: around([[1, 1]], 4),
  diamond: around([[1.3, 0]], 4),
  cross,
  x: turned(cross, 45),
  pentagon: around([[0, -1]], 5),
};

/** @param {string} symbol @param {string} fill @param {string} [edge] @returns {string} SVG */
export function swatch(symbol, fill, edge = "none") {
  const shape = CORNERS[symbol] ? `polygon points="${CORNERS[symbol].join(" ")}"` : 'circle r="1"';
  const paint = `fill="${fill}" stroke="${edge}" stroke-width=".25"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" class="lc-swatch" viewBox="-1.4 -1.4 2.8 2.8" aria-hidden="true"><${shape} ${paint}/></svg>`;
}
