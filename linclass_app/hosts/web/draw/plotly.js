/** Loads Plotly, and turns traces and axes into its figures. */

import { textWidth } from "./labels.js";
import { rasterImage } from "./paint.js";
import { INK, MUTED, PAPER, colour, theme } from "./theme.js";

/** @typedef {import("../types.js").Trace} Trace */
/** @typedef {import("../protocol.js").Axis} Axis */

export const CONFIG = { displayModeBar: false, showSendToCloud: false, typesetMath: false };
const TICK_PIXELS = 16;
/** The most characters that fit between the upright axis and its title. */
const TICK_LENGTH = 5;

/**
 * Our own reference: Streamlit may later point window.Plotly at another version.
 * @type {any}
 */
export let Plotly = null;
/** @type {(value?: unknown) => void} */
let announce;
export const plotlyLoaded = new Promise((resolve) => (announce = resolve));

/** Take the Plotly that a script element has just run. */
export function adoptPlotly() {
  Plotly = /** @type {any} */ (window).Plotly;
  announce();
}

/**
 * Plotly reads tags and entities in any text.
 * @param {string} text
 */
export function plain(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/**
 * @param {any} part
 * @param {string} [key]
 * @returns {any} a copy with real colours and sizes
 */
export function themed(part, key = "") {
  if (key.endsWith("color") && typeof part === "string") return colour(part);
  if (key === "colorscale") return part.map((/** @type {any} */ [at, c]) => [at, colour(c)]);
  if (key === "dash") {
    return part.map((/** @type {number} */ n) => `${n * theme.scale}px`).join() || "solid";
  }
  if (key === "size" || key === "width") {
    return Array.isArray(part) ? part.map((size) => size * theme.scale) : part * theme.scale;
  }
  if (key === "text") return part.map(plain);
  if (part?.constructor !== Object) return part;
  return Object.fromEntries(
    Object.entries(part).map(([name, value]) => [name, themed(value, name)]),
  );
}

/** @param {Trace} trace */
function scatter({
  legend,
  series,
  passing,
  hatch,
  handle,
  spoken,
  rows,
  still,
  tween,
  captions,
  ...trace
}) {
  const result = { ...themed(trace), name: plain(legend ?? ""), showlegend: Boolean(legend) };
  const hasTip = !captions && (trace.mode === "lines" || trace.mode === "markers");
  result.hoverinfo = hasTip ? "x+y" : "skip";
  if (result.line) result.line.simplify = false;
  if (result.marker) result.marker.opacity = 1;
  if (result.textfont) {
    const halo = ["1px 1px", "-1px 1px", "1px -1px", "-1px -1px"].map(
      (at) => `${at} 1px ${colour(PAPER)}`,
    );
    Object.assign(result.textfont, { weight: 600, shadow: halo.join() });
  }
  return result;
}

/** @param {Trace} trace */
function image(trace) {
  const [left, right, bottom, top] = trace.box;
  const place = { xref: "x", yref: "y", x: left, y: top, sizex: right - left, sizey: top - bottom };
  return { source: rasterImage(trace).toDataURL(), ...place, sizing: "stretch", layer: "below" };
}

/**
 * How an axis writes numbers: with no SI prefix, and on hover to about a thousandth of its range.
 * @param {number[]} range
 */
function numberFormats([low, high]) {
  const largest = Math.log10(Math.max(Math.abs(low), Math.abs(high)));
  const step = Math.floor(Math.log10(Math.abs(high - low) || 1)) - 3;
  const digits = Math.max(0, Math.floor(largest) - step);
  return {
    exponentformat: largest > -3 && largest < 6 ? "none" : "power",
    hoverformat: step >= -20 && largest < 12 ? `.${Math.max(0, -step)}~f` : `.${digits}~e`,
  };
}

/**
 * @param {Axis} axis
 * @param {number} [room] The pixels that its title may take; a longer one gets smaller type.
 */
export function axisLayout({ title, range, log, ticks, labels }, room = Infinity) {
  const size = Math.max(10, Math.min(14 * theme.scale, (14 * room) / textWidth(title, 14)));
  return {
    title: { text: plain(title), standoff: 4, font: { size, color: colour(INK) } },
    type: log ? "log" : "linear",
    range: log ? range.map(Math.log10) : [...range],
    ...(log
      ? {
          dtick: Math.ceil(Math.log10(range[1] / range[0]) / 6),
          exponentformat: "power",
          hoverformat: ".4~g",
        }
      : numberFormats(range)),
    ...(ticks && { tickvals: ticks, ticktext: labels?.map(plain), zeroline: ticks.length > 0 }),
    gridcolor: colour(`${MUTED}/0.14`),
    zerolinecolor: colour(`${MUTED}/0.45`),
    linecolor: colour(`${MUTED}/0.45`),
  };
}

/**
 * The ticks of the upright axis. Long ones are turned along it, since its margin is fixed.
 * @param {Axis} axis
 * @param {number} pixels Its length.
 */
function uprightTicks({ range: [low, high], log, ticks, labels }, pixels) {
  if (ticks?.length === 2 && labels?.some((label) => label.length > TICK_LENGTH)) {
    return { tickangle: -90 };
  }
  const decimals = Math.max(0, -Math.floor(Math.log10(Math.abs(high - low) / 5 || 1)));
  const written = (/** @type {number} */ end) =>
    Math.trunc(end).toLocaleString("en").length + (decimals && decimals + 1);
  const length = Math.max(written(low), written(high));
  if (length > TICK_LENGTH && !log && !ticks) {
    const room = pixels / (8 * Math.min(length, 12) * theme.scale);
    return { tickangle: -90, nticks: Math.max(2, Math.floor(room)) };
  }
  // Left to itself, Plotly sets five or more ticks however little room there is.
  const room = pixels / (TICK_PIXELS * theme.scale);
  return room < 5 ? { nticks: Math.max(2, Math.floor(room) + 1) } : {};
}

export function baseLayout() {
  return {
    font: { family: theme.font, size: 12 * theme.scale, color: colour(MUTED) },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
  };
}

/**
 * @param {Trace[]} traces
 * @param {{x: Axis, y: Axis}} axes
 * @param {{width: number, height: number, margin: Record<string, number>}} size
 * @returns {{data: object[], layout: Record<string, any>}}
 */
export function figure(traces, axes, { width, height, margin }) {
  const frame = { fixedrange: true, showline: true, mirror: true, automargin: false, tickangle: 0 };
  const ticks = uprightTicks(axes.y, height - margin.t - margin.b);
  return {
    data: traces.filter((trace) => trace.mode !== "raster" && trace.x.length).map(scatter),
    layout: {
      ...baseLayout(),
      width,
      height,
      margin: { ...margin, autoexpand: false },
      xaxis: { ...axisLayout(axes.x, width - margin.l), ...frame },
      yaxis: { ...axisLayout(axes.y, height - margin.b), ...frame, ...ticks },
      images: traces.filter((trace) => trace.mode === "raster").map(image),
    },
  };
}
