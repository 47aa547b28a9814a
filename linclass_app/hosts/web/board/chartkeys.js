/** A chart's handle and its clickable points, by keyboard. */

import { arrowStep, takeKeys } from "../dom/arrows.js";
import { element } from "../dom/elements.js";

/** @typedef {import("./picks.js").Pick} Pick */

/** A usual step of the handle, as a share of each axis. */
const STEP = 0.02;

/** @param {number} value */
const written = (value) => String(Number(value.toPrecision(3))).replace("-", "−");

export class ChartKeys {
  /** @type {Pick[]} */
  picks = [];
  picked = -1;
  ring = element("div.lc-ring.lc-chosen");
  /** @type {import("../protocol.js").Drag | null} */
  drag = null;

  /**
   * @param {import("../draw/plot.js").Plot} plot
   * @param {import("../types.js").Sender} sender
   */
  constructor(plot, sender) {
    this.plot = plot;
    this.sender = sender;
    plot.node.addEventListener("blur", () => (this.drop(), this.ring.remove()));
  }

  get knob() {
    return this.plot.traces.find(({ handle }) => handle);
  }

  /**
   * @param {Pick[][]} picks
   * @param {string} words
   */
  show(picks, words) {
    const { node } = this.plot;
    this.picks = picks.flat();
    node.ariaLabel = words;
    if (this.knob) {
      takeKeys(node, "Arrows move the marker · Enter drops it · Esc puts it back", (e) =>
        this.move(e),
      );
    } else if (this.picks.length) {
      takeKeys(node, "Arrows choose a point · Enter loads its sample", (e) => this.pick(e));
    } else {
      node.role = "img";
      for (const name of ["tabindex", "aria-description", "data-keys"]) node.removeAttribute(name);
    }
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    const [step, { knob, plot }] = [arrowStep(event), this];
    if (step) {
      const { x, y } = plot.shownAxes;
      const to = (this.drag?.to ?? [knob.x[0], knob.y[0]]).map((value, i) => {
        const [low, high] = [x, y][i].range;
        return Math.min(high, Math.max(low, value + step[i] * STEP * (high - low)));
      });
      this.sender.propose((this.drag = { op: "drag", handle: knob.handle, to }));
    } else if (event.key === "Enter") this.drop();
    else if (event.key === "Escape" && this.drag) this.sender.propose((this.drag = null));
    else return false;
    return true;
  }

  drop() {
    if (this.drag) this.sender.commit(this.drag);
    this.drag = null;
  }

  /** @param {KeyboardEvent} event */
  pick(event) {
    const [step, { picks, plot }] = [arrowStep(event), this];
    if (event.key === "Enter" && picks[this.picked]) this.sender.commit(picks[this.picked][2]);
    if (!step) return event.key === "Enter";
    this.picked = (this.picked + picks.length + Math.sign(step[0] - step[1])) % picks.length;
    const [x, y] = picks[this.picked];
    plot.pin(this.ring, [x, y]);
    this.sender.say(`${plot.axes.x.title} ${written(x)}, ${plot.axes.y.title} ${written(y)}.`);
    return true;
  }
}
