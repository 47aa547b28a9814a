/** Mouse, pen and touch on the board. */

import { Spot } from "../board/pointer.js";
import { TOOLS, looking } from "./tools.js";

/** @typedef {import("../protocol.js").Edit} Edit */

/** A press that wanders less than this many pixels is a click. */
const SLOP = 4;
const TAP_SLOP = 10;
const WHEEL_REST_MS = 250;
/** A press that closes one of these, the site's or Streamlit's, does nothing else. */
const OPEN_MENUS =
  "[popover]:popover-open, [aria-haspopup][aria-expanded=true], [role=combobox][aria-expanded=true]";

export class Gestures {
  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {import("../board/display.js").Display} display
   * @param {{tool: string, label: number}} choice
   * @param {import("./readout.js").Readout} readout
   */
  constructor(editor, display, choice, readout) {
    this.editor = editor;
    this.display = display;
    this.choice = choice;
    this.readout = readout;
    /** @type {Map<number, Spot>} */
    this.fingers = new Map();
    /** @type {{start: Spot, slop: number, moved: boolean, stroke: import("./tools.js").Stroke} | null} */
    this.active = null;
    this.wheelTimer = 0;
    /** If not, the wheel scrolls the page. */
    this.zoomsByWheel = true;
    const surface = (this.surface = display.board.grid);
    /**
     * What the pointer did while the points on the board were not known.
     * @type {(() => void)[]}
     */
    this.waiting = [];
    this.closesMenu = this.isResuming = this.mayScroll = false;
    addEventListener(
      "pointerdown",
      () => (this.closesMenu = Boolean(document.querySelector(OPEN_MENUS))),
      true,
    );
    surface.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
      this.mayScroll = this.closesMenu || (event.isPrimary && this.isIdleFinger(this.spot(event)));
      if (this.closesMenu) return;
      surface.setPointerCapture(event.pointerId);
      const press = () => this.press(event);
      if (this.waiting.length || !editor.client.rowsAreKnown) this.waiting.push(press);
      else press();
    });
    surface.addEventListener("pointermove", (/** @type {PointerEvent} */ e) =>
      this.inTurn(() => this.move(e)),
    );
    surface.addEventListener("pointerup", (/** @type {PointerEvent} */ e) =>
      this.inTurn(() => this.release(e)),
    );
    surface.addEventListener("pointercancel", () => this.inTurn(() => this.cancel()));
    for (const name of ["touchstart", "touchmove"]) {
      surface.addEventListener(
        name,
        (/** @type {TouchEvent} */ e) => !this.mayScroll && e.cancelable && e.preventDefault(),
        { passive: false },
      );
    }
    surface.addEventListener("pointerleave", () => readout.hide());
    surface.addEventListener("wheel", (/** @type {WheelEvent} */ e) => this.wheel(e), {
      passive: false,
    });
  }

  /** @param {() => void} step */
  inTurn(step) {
    if (this.waiting.length) this.waiting.push(step);
    else step();
  }

  /**
   * A gesture that began just after an undo or the like goes on with the points that it brought.
   */
  resume() {
    const [{ client }, display] = [this.editor, this.display];
    if (!this.waiting.length || this.isResuming) return;
    // After a long wait for an engine that had started, the user was not aiming at those points.
    if (client.isLate && client.phase === "open") this.waiting = [];
    this.isResuming = true;
    if (client.rowsAreKnown) display.paint();
    while (this.waiting.length && client.rowsAreKnown) this.waiting.shift()();
    this.isResuming = false;
  }

  /**
   * @param {MouseEvent} event
   * @returns {Spot | null}
   */
  spot(event) {
    const { plots } = this.display.board;
    const plot =
      this.active?.start.plot ??
      plots.find(({ node }) => {
        const { left, right, top, bottom } = node.getBoundingClientRect();
        return (
          event.clientX >= left &&
          event.clientX <= right &&
          event.clientY >= top &&
          event.clientY <= bottom
        );
      });
    return plot?.isReady
      ? new Spot(plot, event, this.editor.scene.settings.board.whole_numbers)
      : null;
  }

  /** Whether the tool moves what it is pressed on, and else adds a point. */
  get grabs() {
    return ["point", "move", "outlier"].includes(this.choice.tool);
  }

  /** @param {Spot} spot */
  canGrab(spot) {
    const { points } = this.editor.scene;
    return (
      this.grabs &&
      Boolean(spot.handle("markers") || spot.handle("lines") || spot.rowsNear(points).length)
    );
  }

  /**
   * A finger with nothing to drag scrolls the page, and edits only if it taps.
   * @param {Spot | null} spot
   */
  isIdleFinger(spot) {
    return !spot?.isInside || (spot.isTouch && this.grabs && !this.canGrab(spot));
  }

  /** @param {PointerEvent} event */
  press(event) {
    const start = this.spot(event);
    if (!start?.isInside || event.button > 1 || this.fingers.size > 1) return;
    this.finishZoom();
    this.fingers.set(event.pointerId, start);
    this.display.link.pointAt(start);
    this.readout.hide();
    const { scene } = this.editor;
    const tool = TOOLS[event.button === 1 || event.shiftKey ? "pan" : this.choice.tool];
    const stroke =
      this.fingers.size > 1 ? this.pinch() : tool.start(start, { scene, label: this.choice.label });
    this.active = { start, slop: SLOP, moved: false, stroke };
    if (this.fingers.size === 1 && this.isIdleFinger(start)) {
      this.active.slop = TAP_SLOP;
      this.active.stroke = (_spot, _moved, ended) => (ended ? stroke(start, false, true) : null);
    }
    this.propose(this.active.stroke(start, false, false));
  }

  /** @returns {import("./tools.js").Stroke} */
  pinch() {
    const measure = () => {
      const [a, b] = this.fingers.values();
      const middle = /** @type {[number, number]} */ (
        [0, 1].map((i) => (a.pixel[i] + b.pixel[i]) / 2)
      );
      return { plot: a.plot, middle, gap: Math.max(1, a.distanceTo(b)) };
    };
    const first = measure();
    const { view } = this.editor.scene;
    const anchor = first.plot.toData(first.middle);
    return () => {
      const now = measure();
      return looking(now.plot, view, anchor, now.middle, first.gap / now.gap);
    };
  }

  /** @param {PointerEvent} event */
  move(event) {
    const spot = this.spot(event);
    const { active } = this;
    if (!spot) return;
    if (!active) return this.hover(spot);
    if (!this.fingers.has(event.pointerId)) return;
    this.fingers.set(event.pointerId, spot);
    active.moved ||= spot.distanceTo(active.start) > active.slop;
    if (active.moved) this.propose(active.stroke(spot, true, false));
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { active, editor } = this;
    const last = this.fingers.get(event.pointerId);
    if (!active || !last) return;
    const edit = active.moved
      ? editor.proposal
      : (editor.proposal ?? active.stroke(last, false, true));
    this.active = null;
    this.fingers.clear();
    if (edit) editor.commit(edit);
  }

  cancel() {
    this.active = null;
    this.fingers.clear();
    this.propose(null);
  }

  /** @param {Edit | null} edit */
  propose(edit) {
    if (edit || this.editor.proposal) this.editor.propose(edit);
  }

  /** @param {Spot} spot */
  hover(spot) {
    const isGrabbing = this.canGrab(spot) || this.choice.tool === "pan";
    this.surface.style.cursor = isGrabbing
      ? "grab"
      : this.choice.tool === "move"
        ? ""
        : "crosshair";
    this.display.link.pointAt(spot);
    if (spot.isInside) this.readout.show(spot);
    else this.readout.hide();
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    const spot = this.spot(event);
    // At 400% zoom the board fills the window, and the wheel is the way past it.
    const stageScrolls = getComputedStyle(this.display.node).overflowY === "auto";
    if (!spot?.isInside || this.active || !this.zoomsByWheel || stageScrolls) return;
    event.preventDefault();
    this.readout.hide();
    this.zoom(Math.exp(Math.max(-60, Math.min(60, event.deltaY)) / 400), spot.plot, spot.pixel);
  }

  /**
   * A run of zooms is one edit.
   * @param {number} factor
   * @param {import("../types.js").Pair} [pixel]
   */
  zoom(factor, plot = this.display.board.plots[0], pixel = undefined) {
    if (this.active) return;
    const { left, top, width, height } = plot.box;
    pixel ??= [left + width / 2, top + height / 2];
    const edit = looking(
      plot,
      this.editor.sceneWithProposal.view,
      plot.toData(pixel),
      pixel,
      factor,
    );
    if (edit) this.editor.propose(edit);
    clearTimeout(this.wheelTimer);
    this.wheelTimer = setTimeout(() => this.finishZoom(), WHEEL_REST_MS);
  }

  finishZoom() {
    clearTimeout(this.wheelTimer);
    if (!this.active && this.editor.proposal) this.editor.commit(this.editor.proposal);
  }
}
