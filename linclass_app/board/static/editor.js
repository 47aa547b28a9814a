/**
 * Keeps the display in step with the user. What is shown is the acknowledged scene, plus the
 * edits still in the log, plus the draft of the gesture under way.
 */

import { Display } from "./display.js";
import { applyEdit, isOpaque } from "./edits.js";
import { Log } from "./log.js";
import { Pace } from "./pace.js";
import { Preview } from "./preview.js";

/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {import("./types.js").Scene} Scene */

/** The server draws this much past the window, so a small change of shape needs no new picture. */
const ASPECT_SLACK = 1.06;
const OFFLINE = "Waiting for the server. Your edits are kept, and sent when it answers.";
const UNSAVED = "This browser cannot store the scene, so a reload would lose it. Save it with Share.";

export class Editor {
  /** @param {any} data What ui/page.py sends. @param {URL} previewUrl */
  constructor(data, previewUrl) {
    this.data = data;
    /** @type {Scene} The acknowledged scene with the log's edits applied. */
    this.scene = data.moment.scene;
    /** @type {Edit | null} */
    this.draft = null;
    /** Goes up with each picture from Streamlit, which makes earlier previews out of date. */
    this.epoch = 0;
    this.panelPace = new Pace(() => this.edits.length && this.askForPicture());
    /** @type {(message: object) => void} Sets the component's state. */
    this.deliver = () => {};
    /** @type {() => void} */
    this.onChange = () => {};
    this.display = new Display(data.palette, {
      onSet: (values) => this.commit({ op: "set", values }),
      onResize: () => this.complete(),
    });
    this.log = new Log((message) => this.deliver({ ...message, aspect: this.aspect }), () => this.changed());
    this.preview = new Preview(previewUrl, () => (this.edits.length ? this.askForPicture() : this.complete()));
  }

  get aspect() {
    return (this.display.board.plots.length && this.display.board.aspect) || this.data.picture.aspect;
  }

  get edits() {
    return this.draft ? [...this.log.pending, this.draft] : this.log.pending;
  }

  /** Until an undo or the like is answered, row numbers here may not be the server's. */
  get rowsAreKnown() {
    return !this.log.pending.some(isOpaque);
  }

  /** @param {any} data */
  receive(data) {
    const before = this.scene.points;
    this.data = data;
    this.log.receive(data);
    this.scene = this.log.pending.reduce(applyEdit, data.moment.scene);
    if (this.draft?.rows && this.scene.points.x.length !== before.x.length) this.draft = null;
    this.display.player.node.hidden = !data.layout.playback;
    this.display.board.node.dataset.points = data.moment.scene.points.x.length;
    this.changed();
    if (this.edits.length) return this.askForPicture();
    this.epoch++;
    this.display.showPicture(data.picture, this.scene.points, false);
    this.complete();
  }

  /** Show a gesture's edit without making it; null withdraws it. @param {Edit | null} edit */
  propose(edit) {
    this.draft = edit;
    this.askForPicture();
    this.changed();
  }

  /** @param {Edit} edit */
  commit(edit) {
    const isPreviewed = edit === this.draft;
    this.draft = null;
    this.scene = applyEdit(this.scene, edit);
    this.log.add(edit);
    if (!isPreviewed) this.askForPicture();
    this.changed();
  }

  get sceneWithDraft() {
    return this.draft ? applyEdit(this.scene, this.draft) : this.scene;
  }

  changed() {
    const { log, display } = this;
    display.notice = log.isLate ? OFFLINE : this.data.notice || (log.isUnsaved ? UNSAVED : "");
    // A new session's opening scene is not the user's: keep theirs up until it is restored.
    if (log.pending[0]?.op === "restore") display.schedule();
    else display.showScene(this.sceneWithDraft, Boolean(this.draft));
    this.onChange();
  }

  /** At rest, ask for what the picture lacks: the rest of long work, or the window's true shape. */
  complete() {
    const picture = this.display.shown?.picture;
    if (!picture || this.edits.length) return;
    const misfit = Math.max(picture.aspect / this.aspect, this.aspect / picture.aspect) > ASPECT_SLACK;
    if (!misfit && picture.progress === null) return;
    if (this.preview.isOpen) this.askForPicture();
    else this.log.send();
  }

  askForPicture() {
    this.preview.ask("picture", () => {
      const { epoch, draft, aspect } = this;
      const live = this.edits.length > 0 && this.edits.at(-1)?.op !== "set";
      const panel = this.panelPace.begin(!draft);
      const { points } = this.sceneWithDraft;
      return this.question({ aspect, live, panel }, ({ picture }) => {
        if (picture && epoch === this.epoch) {
          this.display.showPicture(picture, points, live);
          if (!live) this.complete();
        }
        if (panel) this.panelPace.end();
      });
    });
  }

  /** @param {object} fields @param {(reply: any) => void} onReply */
  question(fields, onReply) {
    if (!this.rowsAreKnown) return null;
    const request = { edits: this.edits, layout: this.data.layout, ...fields };
    return { scene: this.data.moment.scene, request, onReply };
  }
}
