/** Keeps a display in step with an editor, and asks the engine for the pictures that this takes. */

import { Alert, openDialog, saveFile } from "../dom/dialog.js";
import { element } from "../dom/elements.js";
import { isGesture } from "../sync/edits.js";
import { Display } from "./display.js";
import { Pace } from "./pace.js";

/** @typedef {import("../protocol.js").Replies} Replies */

/** The engine draws this much past the window, so a small change of shape needs no new picture. */
const ASPECT_SLACK = 1.06;

export class Follower {
  /** Goes up with each update's picture, which makes earlier previews out of date. */
  epoch = 0;
  opening = "";

  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {import("../protocol.js").Palette} palette
   */
  constructor(editor, palette) {
    this.editor = editor;
    /** @type {import("../types.js").Sender} */
    const sender = {
      commit: (edit) => editor.commit(edit),
      propose: (edit) => editor.propose(edit),
      save: (name) => this.save(/** @type {import("../protocol.js").AskFile["name"]} */ (name)),
      list: (block) => this.list(block),
    };
    this.display = new Display(palette, sender, () => this.complete());
    this.display.onStep = (frame) => this.askForStep(frame.weights);
    this.panelPace = new Pace(() => editor.isAhead && this.askForPicture());
    editor.client.aspect = () => this.aspect;
    editor.onUpdate = () => this.showUpdate();
    editor.onEdit = () => this.askForPicture();
    editor.listeners.push(() => this.showScene());
  }

  get aspect() {
    return this.display.board.aspect ?? this.editor.state?.picture.aspect;
  }

  showUpdate() {
    const { editor, display } = this;
    display.player.node.hidden = !editor.state.hasPlayer;
    display.board.node.dataset.points = String(editor.client.acknowledgedPoints);
    display.panels.forward = editor.state.lesson.tabs;
    if (editor.opening !== this.opening) display.startAfresh();
    this.opening = editor.opening;
    if (editor.isAhead && display.shown) return this.askForPicture();
    this.epoch++;
    display.showPicture(editor.state.picture, editor.scene.points, false);
    this.complete();
  }

  showScene() {
    const { editor, display } = this;
    display.notice = editor.notice;
    display.setCurrent(editor.client.isIdle && !editor.proposal);
    display.showScene(editor.sceneWithProposal, Boolean(editor.proposal));
  }

  /** At rest, ask for what the picture lacks: the rest of long work, or the window's true shape. */
  complete() {
    const picture = this.display.shown?.picture;
    if (!picture || this.editor.isAhead || !this.editor.canAsk) return;
    const misfit =
      Math.max(picture.aspect / this.aspect, this.aspect / picture.aspect) > ASPECT_SLACK;
    if (misfit || picture.progress !== null) this.askForPicture();
  }

  askForPicture() {
    const { editor } = this;
    editor.preview.ask("picture", () => {
      if (!editor.canAsk) return null;
      const { epoch, aspect } = this;
      const { proposal, waitingEdit } = editor;
      const live = Boolean(proposal || (waitingEdit && isGesture(waitingEdit)));
      const panel = this.panelPace.begin(!proposal);
      const { points } = editor.sceneWithProposal;
      /** @param {Replies["picture"]} reply */
      const onAnswer = ({ picture }) => {
        if (picture && epoch === this.epoch) {
          this.display.showPicture(picture, points, live);
          if (!live) this.complete();
        }
        if (panel) this.panelPace.end();
      };
      return { request: editor.withWork({ ask: "picture", aspect, live, panel }), onAnswer };
    });
  }

  /** @param {number[][]} weights */
  askForStep(weights) {
    const { editor, display } = this;
    const { picture } = display.shown;
    /** @param {Replies["step"]} reply */
    const onAnswer = ({ blocks }) =>
      blocks && picture === display.shown.picture && display.showStep(blocks);
    const request = () => editor.withWork({ ask: "step", weights, aspect: this.aspect });
    editor.preview.ask("step", () => (editor.canAsk ? { request: request(), onAnswer } : null));
  }

  /** @param {number} block */
  list(block) {
    const [alert, tables] = [new Alert(), element("div.lc-html.lc-numbers", { tabindex: 0 })];
    openDialog("The chart's numbers", tables, alert.node);
    alert.during(async () => {
      tables.innerHTML = (await this.editor.request({ ask: "chart-table", block })).html;
    });
  }

  /** @param {import("../protocol.js").AskFile["name"]} name A file of protocol/requests.py. */
  async save(name) {
    try {
      saveFile((await this.editor.request({ ask: "file", name })).text, `linclass-${name}`);
    } catch (error) {
      this.editor.tell(`That did not work: ${error.message}.`);
    }
  }
}
