/** Pictures to take away, as SVG or PNG, with a legend. */

import { ChartView, HtmlView, SpaceView } from "../board/blocks.js";
import { Board } from "../board/board.js";
import { withLegend } from "./key.js";
import { letteringOf } from "./lettering.js";
import { Plot } from "../draw/plot.js";
import { Plotly, plotlyLoaded } from "../draw/plotly.js";
import { SVG_NAMESPACE } from "../draw/svg.js";
import { PAPER, colour, onPaper, theme } from "../draw/theme.js";

/** @typedef {import("../types.js").Trace} Trace */
/** @typedef {import("../types.js").Scene} Scene */
/** @typedef {import("../protocol.js").Palette} Palette */

const PNG_WIDTH = 3000;
/** The page's own font does not travel with a file. */
const FONT = "Helvetica, Arial, sans-serif";
/** At the width of a page, type of the usual size then prints at about nine points. */
const CHART = { width: 480, height: 320 };
const SPACE = { width: 640, height: 520 };

/**
 * @param {{data: object[], layout: Record<string, any>}} figure
 * @param {Trace[]} key
 */
function figureAsSvg({ data, layout }, key) {
  const size = { width: layout.width, height: layout.height };
  const picture = Plotly.toImage({ data, layout }, { format: "svg", ...size, imageDataOnly: true });
  return withLegend(picture, size, key);
}

/**
 * @param {Plot} plot
 * @param {Trace[]} classes
 */
async function plotAsSvg(plot, classes) {
  const named = plot.traces
    .filter(({ legend, series, line }) => (legend || series) && line?.width !== 0)
    .map((trace) => ({ ...trace, legend: trace.legend || trace.series }));
  const lasting = plot.placedTraces.filter(({ passing }) => !passing);
  return figureAsSvg(plot.figure(lasting), [...classes, ...named]);
}

/**
 * One below the other.
 * @param {(string | Promise<string>)[]} parts
 */
async function stacked(parts) {
  const root = document.createElementNS(SVG_NAMESPACE, "svg");
  root.innerHTML = `<rect width="100%" height="100%" fill="${colour(PAPER)}"/>`;
  let width = 0;
  let height = 0;
  for (const svg of await Promise.all(parts)) {
    const part = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    part.setAttribute("y", String(height));
    width = Math.max(width, Number(part.getAttribute("width")));
    height = height + Number(part.getAttribute("height"));
    root.append(part);
  }
  for (const [name, value] of Object.entries({
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  })) {
    root.setAttribute(name, String(value));
  }
  return new XMLSerializer().serializeToString(root);
}

/**
 * @param {Scene} scene
 * @param {Palette} palette
 * @returns {Trace[]}
 */
function classKey({ points }, { colours, symbols }) {
  return [...new Set(points.labels)].sort().map((label) => ({
    mode: "markers",
    marker: { color: colours[label], symbol: symbols[label], line: { color: PAPER } },
    legend: points.class_names[label],
  }));
}

/**
 * @param {Board} board
 * @param {Scene} scene
 */
const boardAsSvg = (board, scene) =>
  stacked(board.plots.map((plot) => plotAsSvg(plot, classKey(scene, board.palette))));

/**
 * A board that is not on the screen.
 * @param {import("../protocol.js").Picture} picture
 * @param {Scene} scene
 * @param {Palette} palette
 */
export async function stillOf(picture, scene, palette) {
  await plotlyLoaded;
  const board = new Board(palette, () => {});
  board.draw(picture, scene, scene.points, { traces: [], isLast: true });
  for (const plot of board.plots) {
    Object.assign(plot, { width: 54 + 400 * picture.aspect, height: 450 });
  }
  return onPaper(() => boardAsSvg(board, scene)).finally(() => board.keepPlots(0));
}

/**
 * @param {{kind: string, view: any}} shown
 * @param {Trace[]} classes
 * @returns {string | Promise<string>}
 */
function blockAsSvg({ kind, view }, classes) {
  /** @param {Trace[]} traces */
  const classesIn = (traces) =>
    classes.filter(({ marker }) => JSON.stringify(traces).includes(marker.color));
  if (kind === "space") {
    return figureAsSvg(view.figure(SPACE.width, SPACE.height), classesIn(view.block.traces));
  }
  if (kind !== "chart") return letteringOf(view.node, SPACE.width);
  const plot = Object.assign(new Plot({ hover: false }), CHART, {
    traces: view.plot.traces,
    axes: view.plot.axes,
  });
  const unnamed = classesIn(plot.traces).filter(
    ({ legend }) => !plot.traces.some((trace) => (trace.legend || trace.series) === legend),
  );
  return plotAsSvg(plot, unnamed).finally(() => plot.dispose());
}

/**
 * The charts, tables and words of a panel that is not on the screen, each as an SVG.
 * @param {import("../protocol.js").Picture} picture
 * @param {Scene} scene
 * @param {import("../sync/editor.js").Editor} editor
 */
export async function panelStills({ blocks }, scene, editor) {
  await plotlyLoaded;
  /** @type {Record<string, any>} */
  const views = { html: HtmlView, chart: ChartView, space: SpaceView };
  // The stage's styles lay out the tables.
  const holder = Object.assign(document.createElement("div"), { hidden: true });
  document.querySelector(".lc-stage").append(holder);
  const stills = [];
  try {
    for (const block of (blocks ?? []).filter(({ kind }) => kind in views)) {
      const shown = { kind: block.kind, view: new views[block.kind](editor) };
      if (block.kind === "html") holder.append(shown.view.node);
      shown.view.show(block, { live: false, panel: "" });
      if (block.kind !== "html" || shown.view.node.textContent.trim()) {
        const classes = classKey(scene, editor.state.palette);
        stills.push(await onPaper(() => stacked([blockAsSvg(shown, classes)])));
      }
      shown.view.dispose();
    }
  } finally {
    holder.remove();
  }
  return stills;
}

/**
 * @param {string} svg
 * @param {"svg" | "png"} format
 * @returns {Promise<Blob>}
 */
async function asFile(svg, format) {
  const file = new Blob([svg], { type: "image/svg+xml" });
  if (format === "svg") return file;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode();
  const canvas = new OffscreenCanvas(
    PNG_WIDTH,
    Math.round((PNG_WIDTH * image.height) / image.width),
  );
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/**
 * @param {import("../board/display.js").Display} display
 * @param {"svg" | "png"} format
 */
export async function boardImage({ board, scene }, format) {
  await plotlyLoaded;
  const { font } = theme;
  theme.font = FONT;
  const svg = boardAsSvg(board, scene);
  theme.font = font;
  return asFile(await svg, format);
}

/**
 * @param {import("../board/display.js").Display} display
 * @param {{kind: string, view: any}[]} views Of the open panel.
 * @param {"svg" | "png"} format
 */
export async function panelImage({ board, scene }, views, format) {
  await plotlyLoaded;
  return asFile(
    await onPaper(() =>
      stacked(views.map((view) => blockAsSvg(view, classKey(scene, board.palette)))),
    ),
    format,
  );
}
