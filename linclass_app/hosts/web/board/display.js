/** Shows a picture: the board, the player, the notes and the panels. It edits nothing. */

import { Board } from "./board.js";
import { element, setText } from "../dom/elements.js";
import { Link } from "./link.js";
import { Panels } from "./panels.js";
import { Player } from "./player.js";
import { activity } from "../draw/plot.js";
import { tweened } from "../draw/tween.js";
import { swatch } from "../draw/symbols.js";
import { readTheme, theme } from "../draw/theme.js";

/** @typedef {import("../protocol.js").Picture} Picture */
/** @typedef {import("../types.js").Scene} Scene */

const LONE_MS = 200;
/** A press waits this long for its picture, so that one paint shows the point and the boundary. */
const HOLD_MS = 25;

export class Display {
  /**
   * @param {import("../protocol.js").Palette} palette
   * @param {import("../types.js").Sender} sender For the panels' controls.
   * @param {() => void} onResize
   */
  constructor(palette, sender, onResize) {
    this.board = new Board(palette, () => {
      this.retheme();
      this.schedule();
      onResize();
    });
    this.panels = new Panels({ ...sender, say: (words) => this.onWords(words) });
    this.link = new Link(this);
    this.player = new Player(() => {
      this.isNew = this.panelIsStale = true;
      this.followStep();
      this.paint();
    });
    this.words = element("span");
    this.standing = element("span.lc-notice");
    this.status = element("p.lc-status", { role: "status" }, this.standing, this.words);
    this.output = element("pre.lc-output", {
      hidden: "",
      role: "log",
      tabindex: 0,
      "aria-label": "Output of your code",
    });
    this.progress = element("progress", { hidden: "", "aria-label": "Working" });
    this.board.chips.append(this.progress);
    this.main = element("div.lc-main", {}, this.board.node, this.player.node, this.status);
    this.live = element("p.lc-unseen.lc-live-words", { role: "status" });
    this.main.append(this.output, this.live);
    this.side = element("div.lc-side", {}, this.panels.node);
    this.node = element("div.lc-stage", {}, this.main, this.side);
    palette.symbols.forEach((symbol, label) => {
      const image = encodeURIComponent(swatch(symbol, palette.colours[label]));
      this.node.style.setProperty(`--marker-${label}`, `url("data:image/svg+xml,${image}")`);
    });

    /** @type {{picture: Picture, points: import("../types.js").Points, live: boolean} | null} */
    this.shown = null;
    /** @type {Scene | null} */
    this.scene = null;
    this.notice = { words: "", isNews: false, standing: "" };
    /** @type {import("../protocol.js").Frame | null} */
    this.stepAsked = null;
    /** @type {import("../protocol.js").Spoken} The last that came, since a drag's frames have none. */
    this.spoken = { layout: "", boundaries: "", outcome: "", turns: "", misclassified: [] };
    this.exerciseStatus = "";
    /** @type {(() => void)[]} */
    this.onPaint = [];
    this.request = this.hold = this.picturedAt = 0;
    this.isNew = this.panelIsStale = this.inGesture = false;
    /** Whether the engine has acknowledged every edit. */
    this.isCurrent = false;
    /** @type {(picture: Picture) => void} */
    this.onPicture = () => {};
    /** @type {(frame: import("../protocol.js").Frame) => void} Asks for the panel at that step. */
    this.onStep = () => {};
    /** @type {(words: string) => void} A panel's answer to a key. */
    this.onWords = (words) => this.say(words);
  }

  /**
   * @param {Picture} picture
   * @param {import("../types.js").Points} points Those that it was computed from.
   * @param {boolean} live Whether it is a gesture's quick preview.
   */
  showPicture(picture, points, live) {
    picture.notes ??= this.shown?.picture.notes ?? [];
    picture.output ??= this.shown?.picture.output ?? "";
    this.shown = { picture, points, live };
    this.spoken = picture.spoken ?? this.spoken;
    this.exerciseStatus = picture.exerciseStatus ?? this.exerciseStatus;
    this.panels.load(picture);
    this.onPicture(picture);
    this.player.load(picture.playback, picture.playbackId, picture.fromStart);
    this.stepAsked = null;
    this.followStep();
    this.isNew = true;
    this.panelIsStale ||= Boolean(picture.blocks) || !live;
    // In a drag the next frame is due anyway; a lone answer need not wait for one.
    if (live && performance.now() - this.picturedAt > LONE_MS) this.paint();
    else this.schedule();
    this.picturedAt = performance.now();
  }

  /** Forgets what belonged to the last lesson: the cameras, the player's place and the open tabs. */
  startAfresh() {
    this.panels.startAfresh();
    this.panelIsStale = true;
    this.player.startAfresh();
  }

  /** A panel about the finished fit is dimmed at an earlier step, until it shows that step. */
  followStep() {
    const { frame, index, last } = this.player;
    const step = index === last || this.shown.picture.panelFollows ? null : frame;
    if (step === this.stepAsked) return;
    this.stepAsked = step;
    if (step) this.onStep(step);
    this.panels.awaitStep(Boolean(step));
  }

  /** @param {import("../protocol.js").Block[]} blocks */
  showStep(blocks) {
    if (!this.stepAsked) return;
    this.panels.showStep(blocks);
    this.panelIsStale = true;
    this.schedule();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} inGesture
   */
  showScene(scene, inGesture) {
    const begins = inGesture && !this.inGesture;
    this.scene = scene;
    this.inGesture = inGesture;
    this.node.classList.toggle("lc-panel-leads", scene.settings.board.panel_leads);
    this.panels.swap.ariaPressed = String(scene.settings.board.panel_leads);
    if (begins) this.hold = setTimeout(() => this.paint(), HOLD_MS);
    else if (!this.hold) this.schedule();
  }

  /**
   * Falling behind shows at once, but catching up waits for the paint.
   * @param {boolean} isCurrent
   */
  setCurrent(isCurrent) {
    this.isCurrent = isCurrent;
    if (!isCurrent) this.board.node.dataset.ready = "false";
  }

  retheme() {
    if (activity.isPrinting) return;
    const before = JSON.stringify(theme);
    readTheme(this.node);
    if (JSON.stringify(theme) === before) return;
    this.panels.dropViews(0);
    this.panelIsStale = true;
    this.schedule();
  }

  schedule() {
    this.request ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    cancelAnimationFrame(this.request);
    clearTimeout(this.hold);
    this.request = this.hold = 0;
    const { shown, scene, player } = this;
    if (!shown || !scene) return;
    const { picture, points, live } = shown;
    activity.busy = this.inGesture || player.playing;
    const traces = (player.frame?.board ?? []).map((trace) =>
      tweened(trace, player.phase, scene.view),
    );
    this.board.draw(picture, scene, points, {
      traces,
      isLast: player.isAtEnd,
      sizes: live ? null : player.frame?.sizes,
    });
    this.board.grid.ariaLabel = this.description;
    if (this.panelIsStale) this.panels.draw(player.frame?.marks ?? {}, live);
    this.link.draw();

    // The notes are about the finished fit.
    const { words, isNews, standing } = this.notice;
    setText(this.words, words || (player.isAtEnd ? picture.notes.join(" ") : ""));
    setText(this.standing, standing && !words ? `${standing} ` : "");
    // A long note scrolls.
    this.status.tabIndex = this.status.textContent ? 0 : -1;
    this.status.classList.toggle("lc-notice", Boolean(words));
    this.status.classList.toggle("lc-news", isNews);
    setText(this.output, picture.output);
    // It takes room from the board, which must not change under a gesture.
    if (!live) this.output.hidden = !picture.output;
    this.progress.hidden = live || picture.progress === null;
    if (!this.progress.hidden) this.progress.value = picture.progress;
    if (this.isNew && this.board.plots[0].isReady) {
      this.board.countFrame();
      this.isNew = false;
    }
    this.board.node.dataset.ready = String(this.isCurrent && !live && !this.isNew);
    this.panelIsStale = false;
    for (const listener of this.onPaint) listener();
  }

  get description() {
    const { player, spoken } = this;
    const { summary } = this.shown.picture;
    if (player.index === player.last) {
      return `The board. ${summary} ${spoken.layout} ${spoken.boundaries}`;
    }
    const step = `That is the finished fit, and an earlier step is on show. ${player.caption.textContent}`;
    return `The board. ${summary} ${step} ${spoken.layout}`;
  }

  /** @param {string} words For a screen reader, which says nothing if they are the same as before. */
  say(words) {
    this.live.textContent = words === this.live.textContent ? `${words}\u00a0` : words;
  }
}
