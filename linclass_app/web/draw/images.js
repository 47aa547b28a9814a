/** Pictures to take away, as SVG or PNG, with a legend. */

import { Board } from "../views/board.js";
import { textWidth } from "./labels.js";
import { Plotly, plotlyLoaded } from "./plotly.js";
import { PAPER, colour, onPaper, theme } from "./theme.js";

/** @typedef {import("./plot.js").Plot} Plot */

const PNG_WIDTH = 3000;
/** A legend entry's sample and its gaps, in pixels. */
const SAMPLE_WIDTH = 70;

/** @param {Plot} plot @param {import("../types.js").Trace[]} classes @returns {Promise<string>} */
async function plotAsSvg(plot, classes) {
  const samples = plot.traces.filter(({ legend }) => legend);
  /** @type {import("../types.js").Trace[]} */
  const key = [...classes, ...samples].map((trace) => ({ ...trace, x: [null], y: [null] }));
  const { data, layout } = plot.figure([...plot.placedTraces.map((trace) => ({ ...trace, legend: "" })), ...key]);
  const room = Math.ceil(SAMPLE_WIDTH * theme.scale + 1.15 * Math.max(0, ...key.map(({ legend }) => textWidth(legend, 12 * theme.scale))));
  const [width, height] = [layout.width + room, Math.max(layout.height, Math.ceil(21 * theme.scale * (key.length + 1)))];
  const margin = { ...layout.margin, r: layout.margin.r + room, b: layout.margin.b + height - layout.height };
  const legend = { x: 1.01, y: 1, traceorder: "normal" };
  const whole = { ...layout, width, margin, legend, showlegend: true, paper_bgcolor: colour(PAPER) };
  return Plotly.toImage({ data, layout: whole }, { format: "svg", width, height, imageDataOnly: true });
}

/** Plots that stand side by side go one below the other. @param {{board: Board, scene: import("../types.js").Scene}} shown */
async function boardAsSvg({ board, scene }) {
  const { colours, symbols } = board.palette;
  const classes = [...new Set(scene.points.labels)].sort().map((label) => ({
    mode: "markers",
    marker: { color: colours[label], symbol: symbols[label], size: 9 },
    legend: scene.points.class_names[label],
  }));
  const root = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  let [width, height] = [0, 0];
  for (const svg of await Promise.all(board.plots.map((plot) => plotAsSvg(plot, classes)))) {
    const part = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    part.setAttribute("y", String(height));
    [width, height] = [Math.max(width, Number(part.getAttribute("width"))), height + Number(part.getAttribute("height"))];
    root.append(part);
  }
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) root.setAttribute(name, String(value));
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}

/**
 * A board that is not on the screen, as SVG for paper.
 * @param {import("../types.js").Picture} picture @param {import("../types.js").Scene} scene @param {import("../types.js").Palette} palette
 */
export async function stillOf(picture, scene, palette) {
  await plotlyLoaded;
  const board = new Board(palette, () => {});
  board.draw(picture, scene, scene.points, { traces: [], isLast: true });
  for (const plot of board.plots) Object.assign(plot, { width: 54 + 400 * picture.aspect, height: 450 });
  const svg = await onPaper(() => boardAsSvg({ board, scene }));
  board.keepPlots(0);
  return svg.text();
}

/** @param {Blob} svg @returns {Promise<Blob>} */
async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @param {import("../views/display.js").Display} display @param {"svg" | "png"} format */
export async function boardImage(display, format) {
  await plotlyLoaded;
  const svg = await boardAsSvg(display);
  return format === "svg" ? svg : asPng(svg);
}
