/**
 * Keeps the display in step with the user. What is shown is the acknowledged scene, plus the
 * edits still in the log, plus the draft of the gesture under way.
 */

import { Display } from "../views/display.js";
import { saveFile } from "../views/dialog.js";
import { Copy } from "./copy.js";
import { applyEdit, isGesture } from "./edits.js";
import { Keeping } from "./keeping.js";
import { Pace } from "./pace.js";
import { Preview } from "./preview.js";

/** @typedef {import("../types.js").Edit} Edit */

/** The engine draws this much past the window, so a small change of shape needs no new picture. */
const ASPECT_SLACK = 1.06;
const UNSAVED =
  "This browser's store is full or blocked, so a reload would lose your work. Save it with Share.";

export class Editor {
  /** @type {Edit | null} */
  draft = null;
  /** Goes up with each update's picture, which makes earlier previews out of date. */
  epoch = 0;
  /**
   * Called after every change.
   * @type {(() => void)[]}
   */
  listeners = [];
  /**
   * Each commits what has been typed and not yet sent, before the page goes.
   * @type {Set<() => void>}
   */
  typing = new Set();

  /**
   * @param {import("../types.js").Host} host
   * @param {import("../types.js").Palette} palette
   */
  constructor(host, palette) {
    this.host = host;
    this.keeping = new Keeping(new URL(host.address("")).pathname);
    this.copy = new Copy(
      this.keeping,
      (message) => host.deliver({ ...message, aspect: this.aspect }),
      () => this.changed(),
    );
    this.log = this.copy.log;
    this.panelPace = new Pace(() => this.isAhead && this.askForPicture());
    this.display = new Display(palette, this, () => this.complete());
    this.preview = new Preview(() => this.reconnected());
    host.connect(this.preview);
    addEventListener("online", () => this.reconnected());
    addEventListener("pagehide", () => {
      for (const commitTyped of this.typing) commitTyped();
      if (this.log.pending.length) this.copy.save();
    });
  }

  get state() {
    return this.copy.state;
  }

  get scene() {
    return this.copy.scene;
  }

  get sceneWithDraft() {
    return this.draft ? applyEdit(this.scene, this.draft) : this.scene;
  }

  get aspect() {
    return this.display.board.aspect ?? this.state?.picture.aspect;
  }

  /** Whether the user has done something that the last update does not hold. */
  get isAhead() {
    return Boolean(this.draft) || this.log.pending.length > 0;
  }

  /** @param {import("../types.js").Update} update */
  receive(update) {
    const before = this.state;
    if (!this.copy.receive(update)) return this.changed();
    if (before && update.lineage !== before.lineage) this.draft = null;
    this.showState();
    this.complete();
  }

  showState() {
    const { state, display } = this;
    display.player.node.hidden = !state.hasPlayer;
    display.board.node.dataset.points = String(this.copy.columns.x.length);
    if (this.isAhead && display.shown) this.askForPicture();
    else {
      this.epoch++;
      display.showPicture(state.picture, this.scene.points, false);
    }
    this.changed();
  }

  /**
   * Show an edit without making it; null withdraws it.
   * @param {Edit | null} edit
   */
  propose(edit) {
    this.draft = edit;
    this.askForPicture();
    this.changed();
  }

  /** @param {Edit} edit */
  commit(edit) {
    const isPreviewed = edit === this.draft;
    this.draft = null;
    this.copy.add(edit);
    if (!isPreviewed) this.askForPicture();
    this.changed();
  }

  changed() {
    const { log, display, state } = this;
    display.notice =
      (log.isLate && this.host.waiting) || state?.notice || (this.keeping.hasFailed ? UNSAVED : "");
    display.setCurrent(Boolean(log.session) && !this.isAhead);
    if (!state) return;
    display.showScene(this.sceneWithDraft, Boolean(this.draft));
    for (const listener of this.listeners) listener();
  }

  reconnected() {
    if (this.log.isLate) this.log.send();
    if (this.isAhead) this.askForPicture();
    else this.complete();
  }

  /** At rest, ask for what the picture lacks: the rest of long work, or the window's true shape. */
  complete() {
    const picture = this.display.shown?.picture;
    if (!picture || this.isAhead || !this.log.session) return;
    const misfit =
      Math.max(picture.aspect / this.aspect, this.aspect / picture.aspect) > ASPECT_SLACK;
    if (!misfit && picture.progress === null) return;
    if (this.preview.isOpen) this.askForPicture();
    else this.log.send();
  }

  askForPicture() {
    this.preview.ask("picture", () => {
      if (!this.canAsk) return null;
      const { epoch, draft, aspect } = this;
      const last = this.log.pending.at(-1)?.edit;
      const live = Boolean(draft || (last && isGesture(last)));
      const panel = this.panelPace.begin(!draft);
      const { points } = this.sceneWithDraft;
      /** @param {any} answer */
      const onAnswer = ({ picture }) => {
        if (picture && epoch === this.epoch) {
          this.display.showPicture(picture, points, live);
          if (!live) this.complete();
        }
        if (panel) this.panelPace.end();
      };
      return { question: this.question({ ask: "picture", aspect, live, panel }), onAnswer };
    });
  }

  /** Whether the engine's answer would be about the points that are on the screen. */
  get canAsk() {
    return this.copy.rowsAreKnown && !this.log.isRestoring;
  }

  /**
   * A question about the work as the user has it now.
   * @param {object} fields
   */
  question(fields) {
    const { session, acknowledged, pending } = this.log;
    return { session, first: acknowledged + 1, entries: pending, draft: this.draft, ...fields };
  }

  /**
   * One of the files in work/questions.py.
   * @param {string} name
   */
  async save(name) {
    try {
      saveFile((await this.request({ ask: "file", name })).text, `linclass-${name}`);
    } catch (error) {
      this.display.notice = `That did not work: ${error.message}.`;
      this.display.schedule();
    }
  }

  /** @param {object} fields */
  async request(fields) {
    const answer = await this.host.request(() => this.question(fields));
    if (answer.error) throw new Error(answer.error);
    return answer;
  }
}
