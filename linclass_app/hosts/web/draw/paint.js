/** Paints traces on a canvas as Plotly would draw them, fast enough to follow a hand. */

import { CORNERS } from "./symbols.js";
import { PAPER, colour, theme } from "./theme.js";

/** @typedef {import("../types.js").Trace} Trace */
/** @typedef {{x: (x: number) => number, y: (y: number) => number, key: string}} ToPixels */
/** @typedef {(pen: CanvasRenderingContext2D, trace: Trace, to: ToPixels) => void} Painter */

/** Markers past this many are painted once and copied from then on. */
export const CROWD = 1000;

/** @type {Painter} */
function tracePath(pen, { x, y }, to) {
  pen.beginPath();
  for (let i = 0; i < x.length; i++) {
    if (x[i] === null || y[i] === null) continue;
    if (i === 0 || x[i - 1] === null || y[i - 1] === null) pen.moveTo(to.x(x[i]), to.y(y[i]));
    else pen.lineTo(to.x(x[i]), to.y(y[i]));
  }
}

/** @type {Painter} */
function paintLine(pen, trace, to) {
  tracePath(pen, trace, to);
  pen.strokeStyle = colour(trace.line.color);
  pen.lineWidth = trace.line.width * theme.scale;
  pen.setLineDash(trace.line.dash.map((length) => length * theme.scale));
  pen.stroke();
  pen.setLineDash([]);
}

/** @type {Painter} */
function paintFill(pen, trace, to) {
  tracePath(pen, trace, to);
  pen.fillStyle = colour(trace.fillcolor);
  pen.fill();
}

/** @type {Painter} */
function paintEachMarker(pen, { x, y, marker }, to) {
  const corners = CORNERS[marker.symbol];
  pen.fillStyle = colour(marker.color);
  pen.strokeStyle = colour(marker.line.color);
  pen.lineWidth = marker.line.width * theme.scale;
  for (let i = 0; i < x.length; i++) {
    const px = to.x(x[i]);
    const py = to.y(y[i]);
    const r = ((marker.size[i] ?? marker.size) * theme.scale) / 2;
    if (marker.size <= 3) {
      pen.fillRect(px - r, py - r, 2 * r, 2 * r);
      continue;
    }
    pen.beginPath();
    if (corners) for (const [dx, dy] of corners) pen.lineTo(px + r * dx, py + r * dy);
    else pen.arc(px, py, r, 0, 2 * Math.PI);
    pen.closePath();
    pen.fill();
    if (marker.line.width) pen.stroke();
  }
}

/** @type {WeakMap<Trace, {key: string, canvas: HTMLCanvasElement}>} */
const crowds = new WeakMap();

/** @type {Painter} */
function paintMarkers(pen, trace, to) {
  if (trace.x.length < CROWD / 10 || !trace.still) return paintEachMarker(pen, trace, to);
  const { width, height } = pen.canvas;
  if (crowds.get(trace)?.key !== to.key) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const crowdPen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    crowdPen.setTransform(pen.getTransform());
    paintEachMarker(crowdPen, trace, to);
    crowds.set(trace, { key: to.key, canvas });
  }
  pen.save();
  pen.resetTransform();
  pen.drawImage(crowds.get(trace).canvas, 0, 0);
  pen.restore();
}

/** @type {Painter} */
function paintText(pen, trace, to) {
  const size = trace.textfont.size * theme.scale;
  const [vertical, horizontal] = trace.textposition.split(" ");
  const drop = size * { top: -0.25, middle: 0.25, bottom: 0.75 }[/** @type {"top"} */ (vertical)];
  pen.font = `600 ${size}px ${theme.font}`;
  pen.textAlign = horizontal === "left" ? "right" : horizontal === "right" ? "left" : "center";
  pen.fillStyle = colour(trace.textfont.color);
  pen.strokeStyle = colour(`${PAPER}/0.8`);
  pen.lineWidth = 3;
  trace.text.forEach((words, i) => {
    pen.strokeText(words, to.x(trace.x[i]), to.y(trace.y[i]) + drop);
    pen.fillText(words, to.x(trace.x[i]), to.y(trace.y[i]) + drop);
  });
}

/**
 * @param {Trace} trace
 * @returns {HTMLCanvasElement}
 */
export function rasterImage(trace) {
  if (!trace.image) {
    const [height, width] = trace.shape;
    const text = atob(trace.pixels);
    const pixels = new ImageData(width, height);
    const [first, across, down] = trace.lookup ?? [0, 1, width];
    for (let row = 0, at = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const from = 4 * Math.round(first + across * column + down * row);
        for (let byte = 0; byte < 4; byte++) pixels.data[at++] = text.charCodeAt(from + byte);
      }
    }
    trace.image = Object.assign(document.createElement("canvas"), { width, height });
    trace.image.getContext("2d").putImageData(pixels, 0, 0);
  }
  return trace.image;
}

/** @type {Painter} */
function paintRaster(pen, trace, to) {
  const [left, right, bottom, top] = trace.box;
  const x = to.x(left);
  const y = to.y(top);
  pen.drawImage(rasterImage(trace), x, y, to.x(right) - x, to.y(bottom) - y);
}

/** @type {Record<string, Painter>} */
const PAINTERS = {
  lines: paintLine,
  none: paintFill,
  markers: paintMarkers,
  text: paintText,
  raster: paintRaster,
};

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Trace[]} traces
 * @param {ToPixels} to
 */
export function paint(pen, traces, to) {
  pen.miterLimit = 2;
  for (const trace of traces) PAINTERS[trace.mode](pen, trace, to);
}
