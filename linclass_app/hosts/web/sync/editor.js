/**
 * Keeps the display in step with the user. What is shown is the acknowledged scene, plus the
 * edits still in the log, plus the draft of the gesture under way.
 */

import { mergeWork } from "../store/tries.js";
import { Display } from "../views/display.js";
import { saveFile } from "../views/dialog.js";
import { Client } from "./client.js";
import { applyEdit, isGesture } from "./edits.js";
import { Pace } from "./pace.js";
import { Preview } from "./preview.js";

/** @typedef {import("../protocol.js").Edit} Edit */
/** @typedef {import("../protocol.js").Replies} Replies */

/** The engine draws this much past the window, so a small change of shape needs no new picture. */
const ASPECT_SLACK = 1.06;

const JOINED = "The saved answers and courses have joined those in this browser.";

export class Editor {
  /** @type {Edit | null} */
  draft = null;
  /** Goes up with each update's picture, which makes earlier previews out of date. */
  epoch = 0;
  told = "";
  /**
   * Called after every change.
   * @type {(() => void)[]}
   */
  listeners = [];

  /**
   * @param {import("../types.js").Host} host
   * @param {import("../protocol.js").Palette} palette
   * @param {import("../store/store.js").Store} store
   * @param {import("./address.js").Arrival} arrival
   */
  constructor(host, palette, store, arrival) {
    this.host = host;
    this.store = store;
    this.arrival = arrival;
    this.client = new Client((message) => host.line.send(message), store, arrival);
    this.client.aspect = () => this.aspect;
    this.client.onChange = (update) => (update ? this.showState() : this.changed());
    store.onChange = () => this.changed();
    store.documents.listeners.add(() => this.changed());
    this.panelPace = new Pace(() => this.isAhead && this.askForPicture());
    this.display = new Display(palette, this, () => this.complete());
    this.display.onStep = (frame) => this.askForStep(frame.weights);
    this.preview = new Preview(host.line, () => this.client.check());
    addEventListener("online", () => this.client.check());
    // A page that Back takes from the browser's cache holds work that may have moved on since.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  get state() {
    return this.client.state;
  }

  get scene() {
    return this.client.scene;
  }

  get sceneWithDraft() {
    return this.draft ? applyEdit(this.scene, this.draft) : this.scene;
  }

  get aspect() {
    return this.display.board.aspect ?? this.state?.picture.aspect;
  }

  /** Whether the user has done something that the last update does not hold. */
  get isAhead() {
    return Boolean(this.draft) || this.client.pending.length > 0;
  }

  showState() {
    const { state, display } = this;
    if (this.lineage && state.lineage !== this.lineage) this.draft = null;
    this.lineage = state.lineage;
    display.player.node.hidden = !state.hasPlayer;
    display.board.node.dataset.points = String(this.client.columns.x.length);
    if (this.isAhead && display.shown) this.askForPicture();
    else {
      this.epoch++;
      display.showPicture(state.picture, this.scene.points, false);
    }
    this.changed();
    this.complete();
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
  commit(edit, notice = "") {
    const isPreviewed = edit === this.draft;
    this.draft = null;
    this.told = "";
    this.client.add({ edit, notice });
    if (!isPreviewed) this.askForPicture();
    this.changed();
  }

  changed() {
    const { client, display, state, host } = this;
    const waiting = client.isLate && host.waiting;
    display.notice =
      waiting || this.told || state?.notice || this.store.notice || (host.notice ?? "");
    display.noticeIsNews =
      display.notice === JOINED || (display.notice === state?.notice && state.noticeIsNews);
    display.setCurrent(client.isIdle && !this.draft);
    if (!state) return;
    display.showScene(this.sceneWithDraft, Boolean(this.draft));
    for (const listener of this.listeners) listener();
  }

  /** At rest, ask for what the picture lacks: the rest of long work, or the window's true shape. */
  complete() {
    const picture = this.display.shown?.picture;
    if (!picture || this.isAhead || !this.canAsk) return;
    const misfit =
      Math.max(picture.aspect / this.aspect, this.aspect / picture.aspect) > ASPECT_SLACK;
    if (misfit || picture.progress !== null) this.askForPicture();
  }

  askForPicture() {
    this.preview.ask("picture", () => {
      if (!this.canAsk) return null;
      const { epoch, draft, aspect } = this;
      const last = this.client.pending.at(-1)?.edit;
      const live = Boolean(draft || (last && isGesture(last)));
      const panel = this.panelPace.begin(!draft);
      const { points } = this.sceneWithDraft;
      /** @param {Replies["picture"]} reply */
      const onAnswer = ({ picture }) => {
        if (picture && epoch === this.epoch) {
          this.display.showPicture(picture, points, live);
          if (!live) this.complete();
        }
        if (panel) this.panelPace.end();
      };
      return { request: this.withWork({ ask: "picture", aspect, live, panel }), onAnswer };
    });
  }

  /** @param {number[][]} weights */
  askForStep(weights) {
    const { display } = this;
    const { picture } = display.shown;
    /** @param {Replies["step"]} reply */
    const onAnswer = ({ blocks }) =>
      blocks && picture === display.shown.picture && display.showStep(blocks);
    const request = () => this.withWork({ ask: "step", weights, aspect: this.aspect });
    this.preview.ask("step", () => (this.canAsk ? { request: request(), onAnswer } : null));
  }

  /** Whether the engine's answer would be about the points that are on the screen. */
  get canAsk() {
    return this.client.rowsAreKnown && this.client.phase === "open" && !this.client.failures;
  }

  /**
   * A request, with the edits that the engine may not have yet.
   * @param {object} fields
   */
  withWork(fields) {
    const { session, acknowledged, pending } = this.client;
    return { session, first: acknowledged + 1, entries: pending, draft: this.draft, ...fields };
  }

  /**
   * One of the files in protocol/requests.py.
   * @param {import("../protocol.js").AskFile["name"]} name
   */
  async save(name) {
    try {
      saveFile((await this.request({ ask: "file", name })).text, `linclass-${name}`);
    } catch (error) {
      this.tell(`That did not work: ${error.message}.`);
    }
  }

  /** @param {import("../protocol.js").Version[]} documents */
  takeSavedWork(documents) {
    mergeWork(this.store.documents, documents);
    this.tell(JOINED);
  }

  /** @param {string} words They stay until the next edit. */
  tell(words) {
    this.told = words;
    this.changed();
  }

  /**
   * @template {keyof Replies} Ask
   * @param {{ask: Ask} & Partial<Extract<import("../protocol.js").Message, {ask: Ask}>>} fields
   * @returns {Promise<Replies[Ask]>}
   */
  request(fields) {
    return this.client.request(fields);
  }
}
