/** All that linclass keeps in a browser, and what it does when there is no room. */

import { Database, nameOf } from "./database.js";
import { Documents } from "./documents.js";
import { Tabs } from "./tabs.js";
import { findVersion1 } from "./version1.js";

/** @typedef {import("../types.js").Kept} Kept */
/** @typedef {import("../protocol.js").Version} Version */

const NOTICE_MS = 20_000;
const NO_ROOM = {
  storage:
    "This browser's store is blocked here, so nothing is kept when the page closes. " +
    "To keep answers, press My work on the card, and save them as a file.",
  writing:
    "This browser's store is full or blocked, so what you write goes when the tab closes. " +
    "Press My work on the card, and save it as a file.",
  scenes:
    "This browser's store is full or blocked, so a reload would lose these scenes. " +
    "Save them with Share.",
  history: "This browser's store is nearly full, so a reload would lose the undo history.",
  dropped: "This browser's store was full, so the scenes of an earlier tab were dropped.",
};

/** @param {() => unknown} job */
async function succeeds(job) {
  try {
    await job();
    return true;
  } catch (error) {
    console.warn(error);
    return false;
  }
}

export class Store {
  database = new Database();
  documents = new Documents(this.database, (job) => this.keepWriting(job));
  /** @type {BroadcastChannel | null} Firefox has none where cookies are blocked. */
  tabsChannel = null;
  /** @type {Kept | null} */
  kept = null;
  /** @type {ReturnType<typeof findVersion1> | null} */
  version1 = null;
  /** When Start over was last pressed, in any tab. */
  erasedAt = 0;
  /** @type {Record<string, boolean>} */
  lacks = {};
  saves = 0;
  hasAskedToPersist = false;
  onChange = () => {};
  onErased = () => {};

  /** @param {import("../types.js").Place} place */
  constructor(place) {
    this.place = place;
    this.tabs = new Tabs(this.database, place.key);
    this.database.onLost = () => this.tabs.stored.clear();
  }

  /** Where the store is blocked, the work lives in memory, and the notice says so. */
  async open() {
    this.lacks.storage = !(await succeeds(async () => {
      [this.erasedAt = 0] = await this.database.read(({ notes }) => [notes.get("erased")]);
      await this.documents.refresh();
    }));
    await succeeds(async () => (this.kept = await this.tabs.load()));
    await succeeds(() => (this.version1 = findVersion1(this.place)));
    await succeeds(() => {
      this.tabsChannel = new BroadcastChannel("linclass");
      this.tabsChannel.onmessage = () => this.catchUp();
    });
    this.kept ??= this.version1?.own ?? null;
    this.tabs.note();
    succeeds(async () => (await this.tabs.dropTheOldest()) && this.tellOtherTabs());
    return this;
  }

  /** Takes up what other tabs have done. */
  catchUp() {
    return succeeds(() => this.refresh());
  }

  get notice() {
    return Object.entries(NO_ROOM).find(([what]) => this.lacks[what])?.[1] ?? "";
  }

  tellOtherTabs() {
    this.tabsChannel?.postMessage(null);
  }

  async refresh() {
    const [erasedAt = 0] = await this.database.read(({ notes }) => [notes.get("erased")]);
    if (erasedAt > this.erasedAt) this.forget(erasedAt);
    await Promise.all([this.documents.refresh(), this.tabs.check()]);
  }

  /**
   * Scenes make room for writing, and in the end this tab's own do.
   * @param {() => Promise<void>} job
   */
  async keepWriting(job) {
    const isKept = await this.withRoom(job, true);
    this.report({ writing: !isKept, storage: this.lacks.storage && !isKept });
    if (!isKept) return false;
    this.tellOtherTabs();
    if (!this.hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    return (this.hasAskedToPersist = true);
  }

  /** @param {(withHistory: boolean) => Kept} work As it is now. */
  async keepScenes(work) {
    const turn = ++this.saves;
    const save = async (/** @type {boolean} */ withHistory) => {
      if (turn === this.saves) await this.tabs.save(work(withHistory));
    };
    const isWhole = await this.withRoom(() => save(true), false);
    const isKept = isWhole || (await this.withRoom(() => save(false), false));
    if (turn === this.saves) this.report({ history: !isWhole, scenes: !isKept });
    return isKept;
  }

  /**
   * While the store is full, drops the scenes of the oldest tab and tries again.
   * @param {() => Promise<void>} job
   * @param {boolean} mayDropOwn
   * @returns {Promise<boolean>}
   */
  async withRoom(job, mayDropOwn) {
    try {
      await job();
      return true;
    } catch (error) {
      const isFull = nameOf(error) === "QuotaExceededError";
      const hasRoom = isFull && (await this.dropATab(mayDropOwn).catch(() => false));
      return hasRoom && this.withRoom(job, mayDropOwn);
    }
  }

  /** @param {boolean} mayDropOwn */
  async dropATab(mayDropOwn) {
    const { tabs } = this;
    const all = await tabs.list();
    const oldest = all.findLast(({ id }) => id !== tabs.id) ?? (mayDropOwn && all[0]);
    if (!oldest) return false;
    await tabs.drop([oldest.id]);
    this.tellOtherTabs();
    if (oldest.id === tabs.id) this.report({ scenes: true });
    else if (oldest.isOffered) {
      this.report({ dropped: true });
      setTimeout(() => this.report({ dropped: false }), NOTICE_MS);
    }
    return true;
  }

  /** @param {Record<string, boolean>} lacks */
  report(lacks) {
    const before = this.notice;
    Object.assign(this.lacks, lacks);
    if (this.notice !== before) this.onChange();
  }

  /**
   * Brings over work of version 1, which stays where it is until all of it is stored anew.
   * @param {(kept: Kept) => Promise<Version[] | undefined>} documentsIn
   * @param {() => Promise<boolean>} keepOwnScenes
   */
  async upgrade(documentsIn, keepOwnScenes) {
    if (!this.version1) return;
    const { own, closed, clear } = this.version1;
    let isWhole = true;
    let time = 0;
    for (const kept of own ? [...closed, own] : closed) {
      const note = `upgraded ${kept.root} ${JSON.stringify(kept.pending).length}`;
      const [isDone] = await this.database.read(({ notes }) => [notes.get(note)]).catch(() => []);
      const versions = isDone ? [] : await documentsIn(kept);
      // Each one's versions count as later than those before it.
      const later = (versions ?? []).map((each) => ({ ...each, time: each.time + time }));
      time = later.at(-1)?.time ?? time;
      const isMerged = versions && (!later.length || (await this.documents.merge(later)));
      const isKept = await this.withRoom(async () => {
        if (isDone || !isMerged) return;
        if (kept !== own) await this.tabs.add({ ...kept, isOffered: true, time: ++time });
        await this.database.write(({ notes }) => notes.put(true, note));
      }, false);
      isWhole &&= Boolean(isMerged) && isKept;
    }
    if (isWhole && (await keepOwnScenes())) clear();
    this.version1 = null;
  }

  get hasVersion1() {
    return Boolean(this.version1?.own || this.version1?.closed.length);
  }

  /** Start over: in every store, and in every tab. */
  async erase() {
    const now = Date.now();
    this.forget(now);
    await this.database.write((tables) => {
      for (const table of Object.values(tables)) table.clear();
      tables.notes.put(now, "erased");
    });
    this.tellOtherTabs();
  }

  /** @param {number} erasedAt */
  forget(erasedAt) {
    this.erasedAt = erasedAt;
    this.saves++;
    this.kept = this.version1 = null;
    this.lacks = {};
    this.tabs.drop([this.tabs.id]).catch(() => {});
    for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
      try {
        const keys = Object.keys(globalThis[name]).filter((key) => key.startsWith("linclass"));
        for (const key of keys) globalThis[name].removeItem(key);
      } catch {
        // A blocked store holds nothing.
      }
    }
    this.tabs.renew();
    this.documents.forget();
    this.onErased();
  }
}

/** A figure's store. It holds the work in memory, and reads and writes nothing in the browser. */
export class NoStore extends Store {
  constructor() {
    super({ key: "", home: "", frame: null, loadedAt: 0 });
  }

  async keepWriting() {
    return true;
  }

  async keepScenes() {
    return true;
  }
}
