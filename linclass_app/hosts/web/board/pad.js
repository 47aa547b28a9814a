/** A square to draw a digit in. It sends the strokes; the engine makes pixels of them. */

import { Controls } from "../controls/controls.js";
import { arrowStep, takeKeys } from "../dom/arrows.js";
import { element, setHtml } from "../dom/elements.js";

const MOST_STROKES = 20;
const MOST_PLACES = 400;
const SPACING = 0.015;
const PEN_STEP = 0.1;

export class PadView {
  /** @param {import("../types.js").Sender} sender */
  constructor(sender) {
    /** @type {number[][][]} */
    this.strokes = [];
    /** @type {number[][] | null} */
    this.current = null;
    this.paper = element("div.lc-paper", { "aria-label": "Drawing pad" });
    /** Where the keyboard's pen is. */
    this.pen = [0.5, 0.2];
    this.sender = sender;
    takeKeys(this.paper, "Arrows move the pen · Enter puts it down or lifts it", (e) =>
      this.write(e),
    );
    this.paper.onblur = () => this.finish();
    this.beside = element("div.lc-html");
    this.controls = new Controls(sender);
    this.node = element(
      "div.lc-pad",
      {},
      this.paper,
      element("div.lc-html.lc-switches", {}, this.beside, this.controls.node),
    );
    this.paper.onpointerdown = (/** @type {PointerEvent} */ event) => {
      this.paper.setPointerCapture(event.pointerId);
      this.current = [];
      this.extend(event);
    };
    this.paper.onpointermove = (/** @type {PointerEvent} */ event) =>
      event.buttons && this.extend(event);
    this.paper.onlostpointercapture = () => this.finish();
  }

  finish() {
    if (!this.current) return;
    this.strokes = [...this.strokes, this.current].slice(-MOST_STROKES);
    this.current = null;
    this.sender.commit({ op: "set", name: "strokes", value: this.strokes });
  }

  /** @param {KeyboardEvent} event */
  write(event) {
    const step = arrowStep(event);
    if (step) {
      const moved = [this.pen[0] + step[0] * PEN_STEP, this.pen[1] - step[1] * PEN_STEP];
      this.pen = moved.map((at) => Number(Math.min(1, Math.max(0, at)).toFixed(3)));
      if (this.current?.length < MOST_PLACES) this.current.push(this.pen);
    } else if (event.key !== "Enter") return false;
    else if (this.current) this.finish();
    else this.current = [this.pen];
    const [across, down] = this.pen.map((at) => Math.round(100 * at));
    this.sender.say(`Pen ${this.current ? "down" : "up"}, ${across}% across and ${down}% down.`);
    this.draw();
    return true;
  }

  /** @param {PointerEvent} event */
  extend({ clientX, clientY }) {
    if (!this.current || this.current.length === MOST_PLACES) return;
    const { left, top, width } = this.paper.getBoundingClientRect();
    const place = [clientX - left, clientY - top].map((at) =>
      Number(Math.min(1, Math.max(0, at / width)).toFixed(3)),
    );
    const last = this.current.at(-1);
    if (!last || Math.hypot(place[0] - last[0], place[1] - last[1]) > SPACING) {
      this.current.push(place);
    }
    this.draw();
  }

  /** @param {import("../protocol.js").PadBlock} block */
  show({ strokes, html, widgets }) {
    this.controls.show(widgets);
    this.strokes = strokes;
    setHtml(this.beside, html);
    this.draw();
  }

  draw() {
    const strokes = [...this.strokes, this.current ?? []].filter((stroke) => stroke.length);
    const path = strokes.map((stroke) => `M${stroke.join("L")}h0`).join("");
    const pen = `<circle cx="${this.pen[0]}" cy="${this.pen[1]}" r="0.05"/>`;
    setHtml(this.paper, `<svg viewBox="0 0 1 1"><path d="${path}"/>${pen}</svg>`);
  }

  dispose() {}
}
