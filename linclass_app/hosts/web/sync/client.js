/**
 * The browser's side of a session. It keeps the engine in step with the documents and with a log
 * of numbered edits, each of which is resent until the engine acknowledges it.
 *
 * A session is in one of three phases:
 * - "upgrading": work that an earlier release kept is being brought over;
 * - "opening": the engine is being handed the work, at the start or because it has forgotten it;
 * - "open": only changes travel.
 */

import { randomId } from "../store/database.js";
import { applyEdit, isOpaque } from "./edits.js";
import { History } from "./history.js";
import { nextBatch } from "./message.js";

/** @typedef {import("../protocol.js").Edit} Edit */
/** @typedef {import("../protocol.js").Entry} Entry */
/** @typedef {import("../protocol.js").Update} Update */
/** @typedef {import("../types.js").Kept} Kept */

/** A head start for the preview, which would otherwise wait behind the edit. */
const SEND_MS = 30;
const TYPING_MS = 300;
const LATE_MS = 1500;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

export class Client {
  /** @type {"upgrading" | "opening" | "open"} */
  #phase = "opening";
  #session = "";
  #history = new History();
  #acknowledged = 0;
  /** @type {Entry[]} */
  #pending = [];
  /** @type {Set<string>} The keys of the documents that the engine lacks. */
  #unsent = new Set();
  /** @type {Update | null} */
  #state = null;
  /** @type {import("../types.js").Scene | null} */
  #scene = null;
  /** @type {import("../types.js").Columns} Of the acknowledged points. */
  #columns = { x: [], y: [], labels: [], roles: [] };
  /** @type {Partial<Kept>} The work that the session began on. */
  #kept = {};
  /** Whether the state shows this session's work, and not that of one before it. */
  #isShown = false;
  /** @type {Set<Entry>} Waiting entries that the state shows already. */
  #foreseen = new Set();
  #isHandedOver = false;
  /** @type {string=} The course's draft that was open when the page had loaded. */
  #firstDraft = undefined;
  #isSending = false;
  #isLate = false;
  #failures = 0;
  #timer = 0;
  #sendAt = Infinity;
  /** @type {{resolve: (value?: unknown) => void, reject: (error: unknown) => void}[]} */
  #waiting = [];
  #send;
  #store;
  #page;
  /** @type {(update?: Update) => void} */
  onChange = () => {};
  /** @type {() => number | undefined} The shape of the board, once there is one. */
  aspect = () => undefined;

  /**
   * @param {(message: object) => Promise<any>} send It fails if the engine is not reached.
   * @param {import("../store/store.js").Store} store
   * @param {import("../types.js").Arrival} arrival
   */
  constructor(send, store, arrival) {
    this.#send = send;
    this.#store = store;
    this.#page = arrival.page;
    store.onErased = () => this.#begin(null);
    store.documents.listeners.add((keys) => {
      for (const key of keys) this.#unsent.add(key);
      this.#syncIn(TYPING_MS);
    });
    this.#begin(store.kept, arrival.edits(store.kept));
  }

  get phase() {
    return this.#phase;
  }

  get session() {
    return this.#session;
  }

  /** The engine's last update. */
  get state() {
    return this.#state;
  }

  /** The acknowledged scene with the log's edits applied. */
  get scene() {
    return this.#scene;
  }

  get acknowledgedPoints() {
    return this.#columns.x.length;
  }

  /** The edits that the engine has not acknowledged, as a request carries them. */
  get log() {
    return { first: this.#acknowledged + 1, entries: [...this.#pending] };
  }

  /** Those of them that the picture does not show either. */
  get unpictured() {
    return this.#pending.filter((entry) => !this.#foreseen.has(entry)).map(({ edit }) => edit);
  }

  /** Whether the engine has been silent for longer than it should. */
  get isLate() {
    return this.#isLate;
  }

  /** Whether the session is open, and the last message was answered. */
  get isReachable() {
    return this.#phase === "open" && !this.#failures;
  }

  /** The page is going. */
  leave() {
    if (!this.#store.tabs.stored.size) this.#save();
    this.#store.tabs.note(true);
  }

  /**
   * Start a session on kept work, or afresh.
   * @param {Kept | null} kept
   * @param {Edit[]} edits
   */
  #begin(kept, edits = []) {
    if (this.#session) this.#send({ ask: "close", session: this.#session }).catch(() => {});
    this.#session = randomId();
    this.#page = kept?.page ?? this.#state?.page ?? this.#page;
    this.#kept = kept ?? {};
    this.#history = new History();
    if (kept?.root) this.#history.restore(kept.root, kept.records);
    this.#pending = [...(kept?.pending ?? []), ...edits.map((edit) => ({ edit }))];
    this.#acknowledged = 0;
    this.#isShown = false;
    this.reopen();
    this.#save();
    this.onChange();
  }

  /** @param {Edit[]} edits Forgets the work, and starts afresh with these. */
  restart(edits) {
    this.#begin(null, edits);
  }

  /** The engine has no session of ours, so it is handed everything. */
  reopen() {
    this.#phase = this.#store.hasVersion1 ? "upgrading" : "opening";
    this.#isHandedOver = false;
    this.#syncIn(0);
  }

  /** After a fault on the line, find out whether the engine still has the session. */
  check() {
    this.#syncIn(0);
  }

  /** @param {string} id Of a tab that was kept. This one's work is kept beside it. */
  async resume(id) {
    const kept = await this.#store.tabs.read(id);
    if (!kept) throw new Error("that work is no longer kept");
    // A course that was written or opened in this tab stays open.
    const draft = this.#state?.draft !== this.#firstDraft && this.#state?.draft;
    this.#store.tabs.renew();
    this.#begin(kept, draft ? [{ op: "use-draft", value: draft }] : []);
    if (await this.#save()) await this.#store.tabs.drop([id]);
    this.#store.tellOtherTabs();
  }

  /** Until an undo or the like is answered, row numbers here may not be the engine's. */
  get rowsAreKnown() {
    const isKnown = (/** @type {Entry} */ entry) =>
      this.#foreseen.has(entry) || !isOpaque(entry.edit);
    return this.#isShown && this.#pending.every(isKnown);
  }

  get isIdle() {
    return (
      this.#phase === "open" && !this.#isSending && !this.#pending.length && !this.#unsent.size
    );
  }

  /** @param {Entry} entry */
  add(entry) {
    // After an edit that is still on its way, the next is made on whatever that one gives.
    const { page, lineage } = (this.rowsAreKnown && this.#state) || { page: "", lineage: "" };
    this.#pending.push({ ...entry, page, on: "rows" in entry.edit ? lineage : "" });
    if (this.#scene) this.#scene = applyEdit(this.#scene, entry.edit);
    this.#save();
    this.#syncIn(SEND_MS);
  }

  /** @param {number} milliseconds */
  #syncIn(milliseconds) {
    if (performance.now() + milliseconds >= this.#sendAt) return;
    clearTimeout(this.#timer);
    this.#sendAt = performance.now() + milliseconds;
    this.#timer = setTimeout(() => this.#sync(), milliseconds);
  }

  /** One message is on its way at a time, and it holds all that has gathered. */
  async #sync() {
    this.#sendAt = Infinity;
    if (this.#isSending) return;
    this.#isSending = true;
    const lateness = setTimeout(() => {
      this.#isLate = true;
      this.onChange();
    }, LATE_MS);
    /** @type {Update | undefined} */
    let update;
    try {
      update = await (this.#phase === "upgrading" ? this.#upgrade() : this.#exchange());
      this.#failures = 0;
    } catch (error) {
      // One failure can be a line that was just lost, or a worker that restarts.
      if (++this.#failures > 1) for (const { reject } of this.#waiting.splice(0)) reject(error);
    }
    clearTimeout(lateness);
    this.#isSending = false;
    this.#isLate = this.#failures > 1;
    if (this.#failures) {
      this.#syncIn(Math.min(FIRST_RETRY_MS * 2 ** (this.#failures - 1), LAST_RETRY_MS));
    } else if (!this.isIdle) {
      this.#syncIn(this.#pending.length || this.#phase !== "open" ? 0 : TYPING_MS);
    }
    this.onChange(update);
    if (this.isIdle) for (const { resolve } of this.#waiting.splice(0)) resolve();
  }

  async #upgrade() {
    /** @param {Kept} kept */
    const documentsIn = async ({ root, records, pending }) => {
      const edits = pending.map(({ edit }) => edit);
      return (await this.#send({ ask: "upgrade", root, records, edits })).documents;
    };
    await this.#store.upgrade(documentsIn, () => this.#save());
    this.reopen();
    return undefined;
  }

  /** @returns {Promise<Update | undefined>} */
  async #exchange() {
    const [history, session, { documents }] = [this.#history, this.#session, this.#store];
    const { root } = history;
    const open = this.#isHandedOver
      ? null
      : { page: this.#page, root, records: history.texts(root) };
    if (open) this.#unsent = new Set(documents.keys());
    const message = nextBatch(open, this.#unsent, documents, this.#pending);
    for (const key of Object.keys(message.documents)) this.#unsent.delete(key);
    const where = { session, first: this.#acknowledged + 1, has: history.roots.join(" ") };
    const reply = await this.#send({
      ask: "sync",
      ...where,
      aspect: this.aspect(),
      ...message,
    }).catch((error) => ({ error: error.message }));
    if (session !== this.#session) return undefined;
    if (reply.error) {
      for (const key of Object.keys(message.documents)) this.#unsent.add(key);
      throw new Error(reply.error);
    }
    if (reply.forgotten) this.reopen();
    else this.#isHandedOver = true;
    return reply.forgotten || message.more ? undefined : this.#accept(reply);
  }

  /** @param {Update} update */
  #accept(update) {
    if (!this.#history.adopt(update.roots, update.records)) {
      this.#history.roots = this.#history.roots.slice(0, 1);
      this.reopen();
      return undefined;
    }
    this.#phase = "open";
    this.#firstDraft ??= update.draft;
    this.#pending.splice(0, update.acknowledged - this.#acknowledged);
    this.#acknowledged = update.acknowledged;
    const written = Object.keys(update.written);
    if (written.length) this.#store.documents.replace(update.written);
    for (const key of written) this.#unsent.delete(key);
    this.#show(update);
    this.#save();
    return update;
  }

  /**
   * Before the engine has answered, show an update that was made earlier.
   * @param {Update} update
   * @param {boolean} isAfterTheLink Whether it shows the lesson that the address asks for.
   */
  showMeanwhile(update, isAfterTheLink) {
    this.#history.add(update.records);
    if (!this.#history.below(update.chunks)) return false;
    if (isAfterTheLink) this.#foreseen = new Set(this.#pending.slice(this.#kept.pending?.length));
    this.#show(update);
    return true;
  }

  /** @param {Update} update Its chunks must be among the history's records. */
  #show(update) {
    const isSame = String(update.chunks) === String(this.#state?.chunks);
    this.#columns = isSame ? this.#columns : this.#history.columns(update.chunks);
    this.#state = update;
    this.#isShown = true;
    /** @type {import("../types.js").Scene} */
    const acknowledged = { ...update.scene, points: { ...update.scene.points, ...this.#columns } };
    this.#scene = this.#pending.reduce((scene, { edit }) => applyEdit(scene, edit), acknowledged);
  }

  /** Stores the scenes and the log. A tab in which nothing has happened leaves nothing behind. */
  async #save() {
    const [history, kept, pending] = [this.#history, this.#kept, this.#pending];
    if (!this.#acknowledged && !pending.length && !kept.root) return true;
    const state = this.#isShown && history.roots.length > 1 ? this.#state : null;
    const isTouched =
      (state ? state.touched : kept.isOffered) || pending.some(({ edit }) => "at" in edit);
    const { frame, loadedAt } = this.#store.place;
    return this.#store.keepScenes((withHistory) => {
      const root = history.roots.at(withHistory ? 0 : -1) ?? "";
      return {
        root,
        records: history.texts(root),
        pending: [...pending],
        page: state?.page ?? this.#page,
        title: state?.pageTitle ?? kept.title,
        hosted: state?.hosted ?? kept.hosted,
        isOffered: Boolean(isTouched) && !frame,
        time: Date.now(),
        loadedAt,
      };
    });
  }

  /**
   * Ask about the work once the engine has all of it.
   * @param {{ask: string} & Record<string, unknown>} request
   * @returns {Promise<any>}
   */
  async request(request, tries = 3) {
    if (!this.isIdle) {
      this.#syncIn(0);
      await new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
    }
    const reply = await this.#send({ ...request, session: this.#session }).catch((error) => {
      // Code runs once for each press of Run, and it may be what ended the worker.
      if (tries === 1 || request.ask === "run") throw error;
      return { forgotten: true };
    });
    if (reply.error) throw new Error(reply.error);
    if (!reply.forgotten) return reply;
    if (tries === 1) throw new Error("the server keeps forgetting this tab");
    this.reopen();
    return this.request(request, tries - 1);
  }
}
