/** A 2D plot. A canvas paints each change at once; Plotly takes over when things are at rest. */

import { element, whenChanged } from "../dom/elements.js";
import { paintAxes } from "./axes.js";
import { keptApart, keptInside } from "./labels.js";
import { placeLegend } from "./legend.js";
import { CROWD, paint } from "./paint.js";
import { CONFIG, Plotly, figure, plotlyLoaded } from "./plotly.js";
import { legendSample } from "./symbols.js";
import { theme } from "./theme.js";

/** @typedef {import("../types.js").Trace} Trace */
/** @typedef {import("../types.js").Axes} Axes */
/** @typedef {import("../protocol.js").Axis} Axis */
/** @typedef {import("../types.js").Pair} Pair */

const REST_MS = 400;

/**
 * While `busy`, no plot hands over to Plotly, whose redraw would stall the gesture. A printer does
 * not wait for one either.
 */
export const activity = { busy: false, isPrinting: false };

export class Plot {
  /** @param {{hover: boolean, onResize?: () => void, fixedAspect?: number}} options */
  constructor({ hover, onResize, fixedAspect = 0 }) {
    this.fixedAspect = fixedAspect;
    this.config = { ...CONFIG, staticPlot: !hover };
    this.graph = element("div.lc-graph");
    this.canvas = element("canvas");
    this.legend = element("div.lc-legend");
    this.node = element("div.lc-plot", {}, this.graph, this.canvas);
    /** @type {Trace[]} */
    this.traces = [];
    /** @type {Axes | null} */
    this.axes = null;
    this.width = this.height = this.timer = this.draws = 0;
    this.plottedAxes = "";
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width || !contentRect.height) return;
      this.width = Math.floor(contentRect.width);
      this.height = Math.floor(contentRect.height);
      this.redraw();
      onResize?.();
    });
    this.observer.observe(this.node);
    plotlyLoaded.then(() => this.redraw());
  }

  get margin() {
    const below = this.axes?.x.title ? 44 : 24;
    const [l, r, t, b] = [48, 6, 6, below].map((size) => Math.round(size * theme.scale));
    const width = this.width - l - r;
    const height = this.height - t - b;
    const aspect = this.fixedAspect;
    if (!aspect) return { l, r, t, b };
    const [wide, high] = [width - height * aspect, height - width / aspect].map((spare) =>
      Math.floor(Math.max(0, spare) / 2),
    );
    return { l: l + wide, r: r + wide, t, b: b + 2 * high };
  }

  /** The area inside the axes, in pixels. */
  get box() {
    const { l, r, t, b } = this.margin;
    return { left: l, top: t, width: this.width - l - r, height: this.height - t - b };
  }

  get isReady() {
    return Boolean(this.axes) && this.box.width > 10 && this.box.height > 10;
  }

  /** The axes as displayed: with equal scales, one is widened to fill the box. */
  get shownAxes() {
    const { x, y, equal } = /** @type {Axes} */ (this.axes);
    if (!equal) return { x, y };
    const { width, height } = this.box;
    const unit = Math.max((x.range[1] - x.range[0]) / width, (y.range[1] - y.range[0]) / height);
    /**
     * @param {Axis} axis
     * @param {number} pixels
     * @returns {Axis}
     */
    const widened = (axis, pixels) => {
      const middle = (axis.range[0] + axis.range[1]) / 2;
      return { ...axis, range: [middle - (unit * pixels) / 2, middle + (unit * pixels) / 2] };
    };
    return { x: widened(x, width), y: widened(y, height) };
  }

  get toPixels() {
    const axes = this.shownAxes;
    const { left, top, width, height } = this.box;
    /**
     * @param {Axis} axis
     * @param {number} start
     * @param {number} length
     */
    const along = ({ range, log }, start, length) => {
      const warp = log ? Math.log : Number;
      const low = warp(range[0]);
      const factor = length / (warp(range[1]) - warp(range[0]));
      return (/** @type {number} */ value) => start + (warp(value) - low) * factor;
    };
    const key = JSON.stringify([axes, this.width, this.height, theme, devicePixelRatio]);
    return { x: along(axes.x, left, width), y: along(axes.y, top + height, -height), key };
  }

  /**
   * @param {Pair} pixel
   * @returns {Pair}
   */
  toData([px, py]) {
    const { x, y } = this.shownAxes;
    const { left, top, width, height } = this.box;
    return [
      x.range[0] + ((px - left) / width) * (x.range[1] - x.range[0]),
      y.range[1] - ((py - top) / height) * (y.range[1] - y.range[0]),
    ];
  }

  /**
   * Puts an element on a place. If that is out of view, it waits at the edge, and is marked so.
   * @param {HTMLElement} mark
   * @param {Pair} place
   */
  pin(mark, [x, y]) {
    const { left, top, width, height } = this.box;
    const to = this.toPixels;
    const across = Math.min(Math.max(to.x(x), left), left + width);
    const down = Math.min(Math.max(to.y(y), top), top + height);
    mark.classList.toggle("lc-outside", Math.hypot(across - to.x(x), down - to.y(y)) > 1);
    Object.assign(mark.style, { left: `${across}px`, top: `${down}px` });
    if (mark.parentNode !== this.node) this.node.append(mark);
    return mark;
  }

  get placedTraces() {
    const inside = this.traces.map((trace) => keptInside(trace, this));
    return keptApart(inside, this);
  }

  /**
   * @param {Trace[]} traces
   * @param {Axes} axes
   */
  draw(traces, axes) {
    this.traces = traces;
    this.axes = axes;
    this.showLegend();
    this.redraw();
  }

  redraw() {
    if (!this.isReady) return;
    const to = this.toPixels;
    const { left, top, width, height } = this.box;
    const [wide, high] = [this.width, this.height].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (this.canvas.width !== wide || this.canvas.height !== high) {
      Object.assign(this.canvas, { width: wide, height: high });
      Object.assign(this.canvas.style, { width: `${this.width}px`, height: `${this.height}px` });
    }
    if (this.legend.parentNode === this.node && !activity.busy) placeLegend(this);
    const pen = this.canvas.getContext("2d");
    pen.clearRect(0, 0, wide, high);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    if (!Plotly) paintAxes(pen, this.figure([]).layout, this);
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
    paint(pen, this.placedTraces, to);
    pen.restore();
    this.node.classList.add("lc-live");
    this.draws++;

    if (!Plotly || activity.isPrinting) return;
    if (to.key !== this.plottedAxes) this.plot([]);
    this.plottedAxes = to.key;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), REST_MS);
  }

  /** @param {Trace[]} [traces] */
  figure(traces = this.placedTraces) {
    return figure(traces, this.shownAxes, this);
  }

  /** @param {Trace[]} traces */
  plot(traces) {
    return Plotly.react(this.graph, { ...this.figure(traces), config: this.config });
  }

  async settle() {
    if (activity.busy) {
      this.timer = setTimeout(() => this.settle(), REST_MS);
      return;
    }
    // Thousands of SVG markers take seconds to lay out, so a crowd stays on the canvas.
    const markers = this.traces.reduce(
      (sum, trace) => sum + (trace.marker ? trace.x.length : 0),
      0,
    );
    if (markers > CROWD || !this.node.isConnected) return;
    const draws = this.draws;
    await this.plot(this.placedTraces);
    await new Promise(requestAnimationFrame);
    if (draws === this.draws) this.node.classList.remove("lc-live");
  }

  showLegend() {
    const named = this.traces.filter((trace) => trace.legend);
    const entries = named.map((trace) => [trace.legend, legendSample(trace)]);
    whenChanged(this.legend, entries.join(), () => {
      this.legend.replaceChildren();
      for (const [name, picture] of entries) {
        const entry = this.legend.appendChild(element("span", {}, name));
        entry.insertAdjacentHTML("afterbegin", picture);
      }
    });
  }

  dispose() {
    this.axes = null;
    clearTimeout(this.timer);
    this.observer.disconnect();
    Plotly?.purge(this.graph);
  }
}
