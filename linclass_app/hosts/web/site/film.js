/** Plays the drag that publish/film.py fitted, there and back, until a touch or Python's start. */

import { applyEdit } from "../sync/edits.js";

/** @typedef {import("../protocol.js").Picture} Picture */

const STEP_MS = 50;
const RETURN_MS = 16;
const REST_MS = 900;
/** A press this near the moving point takes it over. */
const REACH_PX = 20;
const TOUCHES = ["pointerdown", "keydown", "wheel", "click", "input", "hashchange"];

export class Film {
  /** @type {{to: number[], picture: Picture}[]} */
  frames = [];
  row = 0;
  /** 0 is the lesson's own picture, and step n is frame n − 1. */
  step = 0;
  direction = 1;
  timer = 0;
  isOver = false;
  /** @type {(() => void) | null} Set once the film is on its last way home. */
  onHome = null;

  /** @param {import("../stage/stage.js").Stage} stage */
  constructor({ editor, display }) {
    this.display = display;
    this.editor = editor;
    for (const name of TOUCHES) {
      addEventListener(name, (event) => this.stop(event), { capture: true, passive: true });
    }
    editor.listeners.push(() => this.step && this.show());
  }

  /** @param {URL} address */
  async play(address) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const { body } = await fetch(address);
    const film = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
    if (this.isOver) return;
    this.row = film.row;
    this.frames = film.frames;
    // The hint's arrow stays, and its ring goes with the point.
    this.display.shown.picture.boards.forEach(({ layers }, index) => {
      const hint = layers.find((layer) => layer.traces?.[0]?.passing);
      const [ring, ...arrow] = hint.traces;
      const layer = { ...hint, traces: [{ ...ring, rows: [this.row] }, ...arrow] };
      for (const { picture } of this.frames) picture.boards[index].layers.push(layer);
    });
    this.home = this.display.shown.picture;
    this.timer = setTimeout(() => this.advance(), REST_MS / 2);
  }

  advance() {
    if (this.onHome) this.step = Math.max(0, this.step - 2);
    else this.step += this.direction;
    this.show();
    if (this.onHome && !this.step) return this.stop();
    const turns = this.step === 0 || this.step === this.frames.length;
    if (turns) this.direction *= -1;
    const wait = this.onHome ? RETURN_MS : turns ? REST_MS : STEP_MS;
    this.timer = setTimeout(() => this.advance(), wait);
  }

  /** @returns {import("../protocol.js").Edit} */
  get move() {
    return { op: "move", rows: [this.row], to: [this.frames[this.step - 1].to] };
  }

  show() {
    const [{ scene }, display] = [this.editor, this.display];
    const shown = this.step ? applyEdit(scene, this.move) : scene;
    display.showScene(shown, false);
    display.showPicture(this.frames[this.step - 1]?.picture ?? this.home, shown.points, false);
  }

  /** Brings the point home quickly, so that the engine's first picture is the one on the screen. */
  async finish() {
    if (!this.step || document.hidden) return this.stop();
    await new Promise((resolve) => {
      const earlier = this.onHome;
      this.onHome = () => resolve(earlier?.());
      clearTimeout(this.timer);
      this.advance();
    });
  }

  /** @param {Event} [event] */
  stop(event) {
    if (this.isOver) return;
    this.isOver = true;
    clearTimeout(this.timer);
    if (this.step) {
      const taken = event?.type === "pointerdown" && this.isOnThePoint(event) && this.move;
      this.step = 0;
      this.show();
      if (taken) this.editor.commit(taken);
    }
    this.onHome?.();
  }

  /** @param {any} event */
  isOnThePoint({ target, clientX, clientY }) {
    const plot = this.display.board.plots.find(({ node }) => node.contains(target));
    if (!plot) return false;
    const { left, top } = plot.node.getBoundingClientRect();
    const [x, y] = this.frames[this.step - 1].to;
    const { toPixels } = plot;
    return Math.hypot(left + toPixels.x(x) - clientX, top + toPixels.y(y) - clientY) < REACH_PX;
  }
}
