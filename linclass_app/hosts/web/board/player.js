/** Plays a history that the server sent once. */

import { element, icon, iconButton, setHtml } from "../dom/elements.js";

/** @typedef {import("../protocol.js").Playback} Playback */

const SPEEDS = [1, 2, 5, 15, 60];
const TWEEN_MS = 350;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  /** @param {() => void} onFrame */
  constructor(onFrame) {
    this.onFrame = onFrame;
    /** @type {Playback | null} */
    this.playback = null;
    /** @type {string | null} */
    this.id = null;
    this.index = this.request = 0;
    /** How far the line has tweened into the current step, from 0 to 1. */
    this.phase = 1;
    this.playing = this.speedChosen = false;

    this.playButton = iconButton("play", "Play", () => this.toggle(), "Space");
    this.scrubber = element("input", { type: "range", min: 0, "aria-label": "Step" });
    this.scrubber.oninput = () => this.goTo(Number(this.scrubber.value));
    const speeds = SPEEDS.map((speed) => element("option", { value: speed }, `${speed} / s`));
    this.speed = element("select", { "aria-label": "Steps a second" }, ...speeds);
    this.speed.onchange = () => (this.speedChosen = true);
    this.position = element("span.lc-position");
    this.caption = element("div.lc-caption");
    this.controls = element(
      "fieldset.lc-row",
      { "aria-label": "Player" },
      iconButton("first", "Jump to start", () => this.goTo(0), "Home"),
      iconButton("previous", "Step back", () => this.step(-1), "←"),
      this.playButton,
      iconButton("next", "Step forward", () => this.step(1), "→"),
      iconButton("last", "Jump to end", () => this.goTo(this.last), "End"),
      this.scrubber,
      this.position,
      this.speed,
    );
    this.node = element("div.lc-player", { hidden: "" }, this.controls, this.caption);
  }

  get last() {
    return (this.playback?.frames.length ?? 1) - 1;
  }

  get frame() {
    return this.playback?.frames[this.index];
  }

  get isAtEnd() {
    return this.index === this.last && this.phase === 1;
  }

  /**
   * A new playback opens on its result, unless it is a lesson's. The same one keeps its place, even
   * through a gesture, whose pictures come without frames.
   * @param {Playback | null} playback
   * @param {string | null} id
   * @param {boolean} [fromStart]
   */
  load(playback, id, fromStart) {
    const same = id === this.id && Boolean(this.playback);
    this.id = id;
    this.playback = playback ?? (same ? this.playback : null);
    this.index = Math.min(this.index, this.last);
    if (!same) {
      this.halt();
      this.index = fromStart ? 0 : this.last;
      if (playback && !this.speedChosen) this.speed.value = this.last > 40 ? 15 : 2;
    }
    this.showState();
  }

  startAfresh() {
    this.playback = null;
    this.speedChosen = false;
  }

  /** @param {number} index */
  goTo(index) {
    this.halt();
    this.index = index;
    this.changed();
  }

  /**
   * Forward from the end starts again.
   * @param {1 | -1} direction
   */
  step(direction) {
    const wraps = direction > 0 && this.index === this.last;
    this.goTo(wraps ? 0 : Math.max(0, this.index + direction));
    if (direction > 0 && !wraps && !calm.matches) this.animate(0);
  }

  toggle() {
    if (this.playing || !this.last) return this.goTo(this.index);
    this.goTo(this.index === this.last ? 1 : this.index + 1);
    this.playing = true;
    this.animate(0);
  }

  /**
   * @param {number} progress Through the current step.
   * @param {number} [then]
   */
  animate(progress, then = performance.now()) {
    this.phase = calm.matches ? 1 : progress;
    this.changed();
    this.request = requestAnimationFrame((now) => {
      const duration = this.playing ? 1000 / this.speed.value : TWEEN_MS;
      const next = progress + Math.max(0, now - then) / duration;
      if (next < 1) return this.animate(next, now);
      if (!this.playing || this.index === this.last) return this.goTo(this.index);
      this.index++;
      this.animate(next % 1, now);
    });
  }

  halt() {
    cancelAnimationFrame(this.request);
    this.playing = false;
    this.phase = 1;
  }

  changed() {
    this.showState();
    this.onFrame();
  }

  showState() {
    this.controls.disabled = !this.playback;
    Object.assign(this.scrubber, { max: this.last, value: this.index });
    setHtml(this.playButton, icon(this.playing ? "pause" : "play"));
    this.playButton.setAttribute("aria-label", this.playing ? "Pause" : "Play");
    setHtml(this.position, this.playback?.thinned ? "some steps are left out" : "");
    setHtml(this.caption, this.frame?.caption ?? "");
  }
}
