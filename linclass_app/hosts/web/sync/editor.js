/**
 * What the user has now: the acknowledged scene, plus the edits still in the log, plus the proposal
 * of the gesture under way. Everything that changes or asks about the work goes through it.
 */

import { mergeWork } from "../store/tries.js";
import { Client } from "./client.js";
import { applyEdit } from "./edits.js";
import { Preview } from "./preview.js";

/** @typedef {import("../protocol.js").Edit} Edit */
/** @typedef {import("../protocol.js").Replies} Replies */

const JOINED = "The saved answers and courses have joined those in this browser.";

export class Editor {
  /** @type {Edit | null} An edit that is shown and not yet made. */
  proposal = null;
  told = "";
  /** @type {(() => void)[]} Called after every change, once there is a state. */
  listeners = [];
  /** Called first when there is a new state. */
  onUpdate = () => {};
  /** Called first when an edit or a proposal has put the picture out of date. */
  onEdit = () => {};
  #lineage = "";
  #resets = 0;

  /**
   * @param {import("../types.js").Host} host
   * @param {import("../store/store.js").Store} store
   * @param {import("../types.js").Arrival} arrival
   */
  constructor(host, store, arrival) {
    this.host = host;
    this.store = store;
    this.client = new Client((message) => host.line.send(message), store, arrival);
    this.client.onChange = (update) => (update ? this.showState() : this.changed());
    store.onChange = () => this.changed();
    store.documents.listeners.add(() => this.changed());
    this.preview = new Preview(host.line, () => this.client.check());
  }

  get state() {
    return this.client.state;
  }

  get scene() {
    return this.client.scene;
  }

  get sceneWithProposal() {
    return this.proposal && this.scene ? applyEdit(this.scene, this.proposal) : this.scene;
  }

  /** The last edit that the engine has not acknowledged, if there is one. */
  get waitingEdit() {
    return /** @type {Edit | undefined} */ (this.client.log.entries.at(-1)?.edit);
  }

  /** Whether the user has done something that the last update does not hold. */
  get isAhead() {
    return Boolean(this.proposal || this.waitingEdit);
  }

  /** Whether the engine's answer would be about the points that are on the screen. */
  get canAsk() {
    return this.client.rowsAreKnown && this.client.isReachable;
  }

  /** It changes whenever a lesson opens or is reset. What belongs to a lesson starts afresh then. */
  get opening() {
    return `${this.state?.lesson.key} ${this.#resets}`;
  }

  /** What to tell the user now, and what stands for as long as the host or the store is so. */
  get notice() {
    const { client, state, host, store } = this;
    const words = (client.isLate && host.waiting) || this.told || state?.notice || "";
    const isNews = words === JOINED || (words === state?.notice && state.noticeIsNews);
    return { words, isNews, standing: store.notice || (host.notice ?? "") };
  }

  showState() {
    const lineage = this.state?.lineage ?? "";
    if (this.#lineage && lineage !== this.#lineage) this.proposal = null;
    this.#lineage = lineage;
    this.onUpdate();
    this.changed();
  }

  /**
   * Show an edit without making it; null withdraws it.
   * @param {Edit | null} edit
   */
  propose(edit) {
    this.proposal = edit;
    this.onEdit();
    this.changed();
  }

  /** @param {Edit} edit */
  commit(edit, notice = "") {
    const isPictured = edit === this.proposal;
    this.proposal = null;
    this.told = "";
    if (edit.op === "lesson") this.#resets++;
    this.client.add({ edit, notice });
    if (!isPictured) this.onEdit();
    this.changed();
  }

  /** @param {Edit[]} edits Forgets the work, and starts afresh with these. */
  restart(edits) {
    this.proposal = null;
    this.#resets++;
    this.client.restart(edits);
  }

  changed() {
    if (this.state) for (const listener of this.listeners) listener();
  }

  /**
   * A request, with the edits that the engine may not have yet.
   * @param {object} fields
   */
  withWork(fields) {
    return { session: this.client.session, ...this.client.log, proposal: this.proposal, ...fields };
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
