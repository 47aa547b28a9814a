/** The board: one plot of the scene, or one for each method side by side. */

import { element, setText } from "../dom/elements.js";
import { Plot } from "../draw/plot.js";
import { heldOutKey, pointTraces } from "../draw/points.js";

/** @typedef {import("../types.js").Trace} Trace */
/** @typedef {import("../types.js").Points} Points */
/** @typedef {import("../types.js").Scene} Scene */

export class Board {
  /**
   * @param {import("../protocol.js").Palette} palette
   * @param {() => void} onResize
   */
  constructor(palette, onResize) {
    this.palette = palette;
    this.onResize = onResize;
    /** @type {Plot[]} */
    this.plots = [];
    this.grid = element("div.lc-plots", { role: "img" });
    this.chips = element("div.lc-chips");
    this.scaleChip = element("span.lc-chip", { hidden: "" }, "Axes on different scales");
    this.outsideChip = element("button.lc-chip", { hidden: "", tabindex: -1 });
    this.chips.append(this.outsideChip, this.scaleChip);
    const hooks = { "data-testid": "board", "data-frames": 0 };
    this.node = element("div.lc-board", hooks, this.grid, this.chips);
    /**
     * The last point sizes, kept while new ones are being worked out.
     * @type {number[]=}
     */
    this.sizes = undefined;
    /** With no server to draw more of the plane, the plots keep the shape that was drawn. */
    this.fixedAspect = 0;
  }

  get aspect() {
    if (!this.plots[0]?.isReady) return null;
    const { width, height } = this.plots[0].box;
    return Math.min(20, Math.max(0.05, width / height));
  }

  /**
   * @param {import("../protocol.js").Picture} picture
   * @param {Scene} scene As the user has it now, which can be ahead of the picture.
   * @param {Points} pictured The points that the picture was computed from.
   * @param {{traces: Trace[], isLast: boolean, sizes?: number[]}} step What the player adds.
   */
  draw(picture, scene, pictured, step) {
    this.keepPlots(picture.boards.length);
    const { points, view } = scene;
    this.grid.classList.toggle(
      "lc-wide",
      view.equal_scale && view.x[1] - view.x[0] > 1.2 * (view.y[1] - view.y[0]),
    );
    const [x, y] = [view.x, view.y].map((range, j) => ({
      title: points.axis_names[j],
      range,
      ...ticksOf(points, j),
    }));
    const axes = { x, y, equal: view.equal_scale };
    const source = points.x.length === pictured.x.length ? points : pictured;
    this.plots.forEach((plot, index) => {
      const traces = picture.boards[index].layers.flatMap((layer) => {
        if (layer.points) {
          const [under, over] = [true, false].map((is) =>
            step.traces.filter((t) => Boolean(t.tween) === is),
          );
          return [...under, ...this.pointLayer(step.sizes ? [step] : layer.traces, scene), ...over];
        }
        return layer.final && !step.isLast ? [] : (layer.traces ?? []);
      });
      plot.draw(
        traces.map((trace) => withCoordinates(trace, source)),
        axes,
      );
    });
    this.scaleChip.hidden = view.equal_scale || points.has_one_feature;
    this.announceOutside(points);
  }

  /**
   * @param {Pick<Trace, "sizes">[] | null} layer
   * @param {Scene} scene
   */
  pointLayer(layer, { points, settings }) {
    if (layer) this.sizes = layer[0]?.sizes;
    const sizes = this.sizes?.length === points.x.length ? this.sizes : undefined;
    const look = { palette: this.palette, sizes, outliersOn: settings.outliers.outliers_on };
    return [...pointTraces(points, look), ...heldOutKey(points)];
  }

  /** @param {number} count */
  keepPlots(count) {
    if (count === this.plots.length) return;
    for (const plot of this.plots.splice(count)) {
      plot.dispose();
      plot.node.remove();
    }
    while (this.plots.length < count) {
      const plot = new Plot({
        hover: false,
        onResize: this.onResize,
        fixedAspect: this.fixedAspect,
      });
      plot.node.append(plot.legend);
      this.grid.append(plot.node);
      this.plots.push(plot);
    }
    this.grid.dataset.count = count;
  }

  /** @param {Points} points */
  announceOutside({ x, y }) {
    if (!this.plots[0].isReady) return;
    const axes = this.plots[0].shownAxes;
    const [left, right] = axes.x.range;
    const [bottom, top] = axes.y.range;
    let outside = 0;
    for (let i = 0; i < x.length; i++) {
      if (x[i] < left || x[i] > right || y[i] < bottom || y[i] > top) outside++;
    }
    this.outsideChip.hidden = !outside;
    setText(
      this.outsideChip,
      `${outside.toLocaleString("en")} point${outside > 1 ? "s" : ""} out of view`,
    );
  }

  countFrame() {
    this.node.dataset.frames = String(Number(this.node.dataset.frames) + 1);
  }
}

/**
 * An axis of two words shows those, and a height that is only for the eye has no scale.
 * @param {Points} points
 * @param {number} j
 */
function ticksOf({ axis_sources, has_one_feature }, j) {
  if (j === 1 && has_one_feature) return { ticks: [], labels: [] };
  const { columns, shift, scale } = axis_sources?.[j] ?? {};
  if (columns?.length !== 1 || !columns[0].levels) return {};
  return { ticks: [0, 1].map((code) => (code - shift) / scale), labels: columns[0].levels };
}

/**
 * @param {Trace} trace
 * @param {Points} points
 * @returns {Trace}
 */
function withCoordinates(trace, points) {
  if (!trace.rows) return trace;
  /** @type {number[]} */
  const rows = trace.rows.filter((row) => row < points.x.length);
  const [x, y] = [points.x, points.y].map((column) => rows.map((row) => column[row]));
  return { ...trace, x, y };
}
