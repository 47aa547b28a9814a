/** Where a pointer is on a plot, and what is under it. */

import { theme } from "../draw/theme.js";

/** @typedef {import("../types.js").Pair} Pair */
/** @typedef {import("../types.js").Points} Points */
/** @typedef {import("../draw/plot.js").Plot} Plot */

export class Spot {
  /**
   * @param {Plot} plot
   * @param {MouseEvent} event
   * @param {boolean} wholeNumbers
   */
  constructor(plot, event, wholeNumbers) {
    const { left, top } = plot.node.getBoundingClientRect();
    this.plot = plot;
    this.wholeNumbers = wholeNumbers;
    /** @type {Pair} */
    this.pixel = [event.clientX - left, event.clientY - top];
    this.isTouch = event instanceof PointerEvent && event.pointerType === "touch";
    this.reach = (this.isTouch ? 20 : 10) * theme.scale;
    this.alone = event.altKey;
  }

  get isInside() {
    const { left, top, width, height } = this.plot.box;
    const [x, y] = this.pixel;
    return x >= left && x <= left + width && y >= top && y <= top + height;
  }

  /** @param {Spot} other */
  distanceTo(other) {
    return Math.hypot(this.pixel[0] - other.pixel[0], this.pixel[1] - other.pixel[1]);
  }

  /**
   * The place here or some pixels away, with no more digits than a pixel is worth.
   * @returns {Pair}
   */
  place(dx = 0, dy = 0) {
    return this.rounded(this.plot.toData([this.pixel[0] + dx, this.pixel[1] + dy]));
  }

  /**
   * @param {number[]} place
   * @returns {Pair}
   */
  rounded(place) {
    const { x, y } = this.plot.shownAxes;
    const [first, second] = [x, y].map(({ range }, i) => {
      const power = Math.floor(Math.log10((range[1] - range[0]) / 600));
      return Number(`${Math.round(place[i] / 10 ** power)}e${power}`);
    });
    return [first, second];
  }

  /**
   * A place as a point may have it.
   * @param {Pair} place
   * @returns {number[]}
   */
  allowed(place) {
    return this.wholeNumbers ? place.map((value) => Math.max(0, Math.round(value))) : place;
  }

  /**
   * The rows within `radius` pixels of the way from `from` to here, nearest first.
   * @param {Pick<Points, "x" | "y">} points
   */
  rowsNear({ x, y }, radius = this.reach, from = this) {
    const to = this.plot.toPixels;
    const found = [];
    for (let row = 0; row < x.length; row++) {
      const distance = distanceToSegment([to.x(x[row]), to.y(y[row])], from.pixel, this.pixel);
      if (distance <= radius) found.push([distance, row]);
    }
    return found.sort((a, b) => a[0] - b[0]).map(([, row]) => row);
  }

  /**
   * @param {"markers" | "lines"} mode
   * @returns {string | undefined} the handle's name
   */
  handle(mode) {
    const to = this.plot.toPixels;
    return this.plot.traces.findLast(({ handle, mode: own, x, y }) => {
      if (!handle || own !== mode || !x.length) return false;
      const [first, last] = [0, -1].map(
        (i) => /** @type {Pair} */ ([to.x(x.at(i)), to.y(y.at(i))]),
      );
      return (
        distanceToSegment(this.pixel, first, last) <= this.reach * (mode === "lines" ? 0.8 : 1.4)
      );
    })?.handle;
  }
}

/**
 * @param {Pair} point
 * @param {Pair} start
 * @param {Pair} end
 */
function distanceToSegment([x, y], [x0, y0], [x1, y1]) {
  const dx = x1 - x0;
  const dy = y1 - y0;
  const along = Math.min(
    1,
    Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0),
  );
  return Math.sqrt((x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2);
}
