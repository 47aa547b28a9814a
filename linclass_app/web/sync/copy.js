/**
 * The browser's side of a session: the kept work, the log, and the last update that was accepted.
 */

import { applyEdit, isOpaque } from "./edits.js";
import { History } from "./history.js";
import { Log } from "./log.js";

/** @typedef {import("../types.js").Edit} Edit */
/** @typedef {import("../types.js").Update} Update */

/**
 * An update with more characters of records than this is confirmed at once, so as not to come
 * twice.
 */
const LARGE = 50_000;

export class Copy {
  history = new History();
  /** @type {Update | null} */
  state = null;
  /**
   * The acknowledged scene with the log's edits applied.
   * @type {import("../types.js").Scene | null}
   */
  scene = null;

  /**
   * @param {Pick<import("./keeping.js").Keeping, "load" | "save">} keeping
   * @param {(message: object) => void} deliver
   * @param {() => void} onLate
   */
  constructor(keeping, deliver, onLate) {
    this.keeping = keeping;
    this.log = new Log((message) => {
      deliver({ ...message, has: this.history.roots.join(" ") });
      this.save();
    }, onLate);
    const kept = keeping.load();
    this.isNewTab = !kept;
    if (kept) this.handOver(kept);
  }

  /** Until an undo or the like is answered, row numbers here may not be the engine's. */
  get rowsAreKnown() {
    return (
      Boolean(this.state) &&
      !this.log.pending.some(({ edit, kept }) =>
        edit ? isOpaque(edit) : kept.arrival === "resume",
      )
    );
  }

  /**
   * Put other work in place of the session's.
   * @param {import("../types.js").Kept} kept
   */
  handOver(kept) {
    if (kept.root && !this.state) this.history.adopt([kept.root], kept.records);
    this.log.add({ kept });
  }

  /**
   * Until an engine has followed a link, it is kept with the work, so that a reload does not lose
   * it.
   * @param {import("../types.js").Entry} link
   */
  keepLink(link) {
    const kept = this.log.pending[0]?.kept;
    if (kept?.arrival === "navigate") {
      Object.assign(kept, { arrival: "reload", pending: [...kept.pending, link] });
    }
  }

  /** @param {Edit} edit */
  add(edit) {
    // After an edit that is still on its way, the next is made on whatever that one gives.
    const place = this.rowsAreKnown ? { page: this.state.page, on: this.state.lineage } : {};
    this.log.add({ edit, ...place });
    if (this.scene) this.scene = applyEdit(this.scene, edit);
  }

  /**
   * @param {Update} update
   * @returns {boolean} whether it is the user's work, and so to be shown
   */
  receive(update) {
    const { log, history } = this;
    if (update.session === log.session) log.acknowledge(update.acknowledged);
    else {
      const kept =
        log.session && history.root
          ? { root: history.root, records: history.texts(history.root), pending: [] }
          : null;
      log.restart(update.session, update.acknowledged, kept);
    }
    if (log.isRestoring) return false;
    const isWhole = history.adopt(update.roots, update.records);
    const size = Object.values(update.records).reduce((sum, text) => sum + text.length, 0);
    if (!isWhole || size > LARGE) log.send();
    if (!isWhole) return false;
    this.show(update);
    this.save();
    return true;
  }

  /**
   * Before any session has answered, show an update that was made earlier.
   * @param {Update} update
   */
  showMeanwhile(update) {
    const { history } = this;
    if (this.isNewTab) history.adopt(update.roots, update.records);
    else history.add(update.records);
    const isWhole = Boolean(history.below(update.chunks));
    if (isWhole) this.show(update);
    return isWhole;
  }

  /** @param {Update} update Its chunks must be among the history's records. */
  show(update) {
    const isSame = String(update.chunks) === String(this.state?.chunks);
    this.columns = isSame ? this.columns : this.history.columns(update.chunks);
    this.state = update;
    const acknowledged = { ...update.scene, points: { ...update.scene.points, ...this.columns } };
    this.scene = this.log.edits.reduce((scene, { edit }) => applyEdit(scene, edit), acknowledged);
  }

  save() {
    const { log, state } = this;
    if (log.pending.some(({ kept }) => kept?.arrival === "resume")) return;
    this.keeping.save(this.history, log.edits, state);
  }
}
