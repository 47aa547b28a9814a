/** Rings a point on the board together with its mark on a chart, whichever is pointed at. */

import { element } from "../dom/elements.js";
import { Spot } from "./pointer.js";

/** @typedef {import("../draw/plot.js").Plot} Plot */

const CAPTION_GAP = 16;

export class Link {
  /** @param {import("./display.js").Display} display */
  constructor(display) {
    this.display = display;
    /** @type {number | undefined} */
    this.row = undefined;
    /** How many points there were then. With another number, the row may be another point's. */
    this.count = 0;
    /** @type {HTMLElement[]} */
    this.rings = [];
    const { body } = display.panels;
    for (const name of ["pointermove", "pointerdown"]) {
      body.addEventListener(name, (/** @type {PointerEvent} */ e) => this.show(this.rowUnder(e)));
    }
    // A finger leaves as soon as it has tapped, so its rings stay until the next tap.
    for (const node of [body, display.board.grid]) {
      node.addEventListener(
        "pointerleave",
        (/** @type {PointerEvent} */ e) => e.pointerType === "touch" || this.show(undefined),
      );
    }
  }

  /** @returns {Plot[]} The open panel's charts whose markers stand for points. */
  get charts() {
    return this.display.panels.views
      .map(({ view }) => view.plot)
      .filter((/** @type {Plot=} */ plot) => plot?.isReady && plot.traces.some((t) => t.marks));
  }

  /** @param {PointerEvent} event */
  rowUnder(event) {
    const chart = this.charts.find(({ node }) => event.composedPath().includes(node));
    if (!chart) return undefined;
    const marks = marksOf(chart);
    return marks.rows[new Spot(chart, event, false).rowsNear(marks)[0]];
  }

  /** @param {Spot} spot On the board. */
  pointAt(spot) {
    if (this.charts.length) this.show(spot.rowsNear(this.display.scene.points)[0]);
  }

  /** @param {number | undefined} row */
  show(row) {
    if (row === this.row) return;
    this.row = row;
    this.count = this.display.scene.points.x.length;
    this.draw();
  }

  draw() {
    for (const ring of this.rings.splice(0)) ring.remove();
    const { points } = this.display.scene;
    if (points.x.length !== this.count) this.row = undefined;
    if (this.row === undefined) return;
    for (const chart of this.charts) {
      const { x, y, rows, captions } = marksOf(chart);
      const at = rows.indexOf(this.row);
      if (at >= 0) this.ring(chart, x[at], y[at]);
      if (captions[at]) this.caption(chart, y[at], captions[at]);
    }
    if (!this.rings.length) return;
    for (const plot of this.display.board.plots) {
      if (plot.isReady) this.ring(plot, points.x[this.row], points.y[this.row]);
    }
  }

  /**
   * Above the mark or below it, wherever there is more room.
   * @param {Plot} chart
   * @param {number} y
   * @param {string} words
   */
  caption(chart, y, words) {
    const down = chart.toPixels.y(y);
    const caption = element("div.lc-mark-caption", { role: "tooltip" }, words);
    caption.style.right = "0";
    if (down > chart.height / 2) caption.style.bottom = `${chart.height - down + CAPTION_GAP}px`;
    else caption.style.top = `${down + CAPTION_GAP}px`;
    this.rings.push(chart.node.appendChild(caption));
  }

  /**
   * @param {Plot} plot
   * @param {number} x
   * @param {number} y
   */
  ring(plot, x, y) {
    this.rings.push(plot.pin(element("div.lc-ring"), [x, y]));
  }
}

/** @param {Plot} chart */
function marksOf(chart) {
  const traces = chart.placedTraces.filter((trace) => trace.marks);
  return {
    x: traces.flatMap((trace) => trace.x),
    y: traces.flatMap((trace) => trace.y),
    rows: traces.flatMap((trace) => trace.marks),
    captions: traces.flatMap((trace) => trace.captions ?? trace.marks.map(() => "")),
  };
}
