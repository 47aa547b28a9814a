/** Each tab's scenes and undo history. The last several tabs are kept after they close. */

import { keysUnder, randomId } from "./database.js";

/** @typedef {import("../types.js").Kept} Kept */
/** @typedef {import("../types.js").TabEntry} TabEntry */

const MOST_OFFERED = 8;
/** Frames, and tabs in which nothing was changed, are kept only for a reload. */
const MOST_OTHERS = 40;

export class Tabs {
  id = randomId();
  /** Whether this tab still offers to continue from another. */
  isOffering = true;
  /**
   * The ids of the records that the database is known to hold for this tab.
   * @type {Set<string>}
   */
  stored = new Set();
  /**
   * Those that it may hold.
   * @type {Set<string>}
   */
  sent = new Set();
  /**
   * Those that the last save needs.
   * @type {Set<string>}
   */
  needed = new Set();

  /**
   * @param {import("./database.js").Database} database
   * @param {string} key Where sessionStorage notes which of the tabs this is.
   */
  constructor(database, key) {
    this.database = database;
    this.key = key;
  }

  /**
   * This tab's work from before the page was loaded.
   * @returns {Promise<Kept | null>}
   */
  async load() {
    const before = JSON.parse(sessionStorage.getItem(this.key) ?? "null");
    const kept = before && (await this.read(before.id));
    this.isOffering = before?.isOffering ?? true;
    // A duplicate of an open tab starts from the same note, and must not write in its place.
    if (kept && before.hasLeft) {
      this.id = before.id;
      this.stored = new Set(Object.keys(kept.records));
      this.sent = new Set(this.stored);
    }
    return kept;
  }

  note(hasLeft = false) {
    const { id, isOffering } = this;
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ id, isOffering, hasLeft }));
    } catch {
      // After a reload the work is then offered, as a closed tab's is.
    }
  }

  /** Leave the work so far as if it were a closed tab's. */
  renew() {
    this.id = randomId();
    this.stored = new Set();
    this.sent = new Set();
    this.note();
  }

  /**
   * @param {string} id
   * @returns {Promise<Kept | null>}
   */
  async read(id) {
    const [entry, keys, texts] = await this.database.read(({ tabs, records }) => [
      tabs.get(id),
      records.getAllKeys(keysUnder(id)),
      records.getAll(keysUnder(id)),
    ]);
    const pairs = keys.map((/** @type {string[]} */ key, /** @type {number} */ i) => [
      key[1],
      texts[i],
    ]);
    return entry ? { ...entry, records: Object.fromEntries(pairs) } : null;
  }

  /**
   * Latest first.
   * @returns {Promise<(TabEntry & {id: string})[]>}
   */
  async list() {
    const [entries] = await this.database.read(({ tabs }) => [tabs.getAll()]);
    return entries.sort(
      (/** @type {TabEntry} */ a, /** @type {TabEntry} */ b) => (b.time ?? 0) - (a.time ?? 0),
    );
  }

  /**
   * Each record is written once.
   * @param {Kept} kept
   */
  async save({ records, ...entry }) {
    const { id, stored, sent } = this;
    const needed = (this.needed = new Set(Object.keys(records)));
    const spare = [...sent].filter((name) => !needed.has(name));
    const fresh = [...needed].filter((name) => !stored.has(name));
    for (const name of spare) stored.delete(name);
    for (const name of fresh) sent.add(name);
    await this.database.write((tables) => {
      for (const name of spare) tables.records.delete([id, name]);
      for (const name of fresh) tables.records.put(records[name], [id, name]);
      tables.tabs.put({ ...entry, id }, id);
    });
    for (const name of spare) if (!this.needed.has(name)) sent.delete(name);
    for (const name of fresh) if (this.needed.has(name)) stored.add(name);
  }

  /**
   * Keep work as that of a tab which has closed.
   * @param {Kept} kept
   */
  add(kept) {
    return new Tabs(this.database, "").save(kept);
  }

  /** @param {string[]} ids */
  async drop(ids) {
    if (ids.includes(this.id)) this.stored.clear();
    await this.database.write(({ tabs, records }) => {
      for (const id of ids) {
        tabs.delete(id);
        records.delete(keysUnder(id));
      }
    });
  }

  /** Returns whether there were too many. */
  async dropTheOldest() {
    const others = (await this.list()).filter(({ id }) => id !== this.id);
    const spare = [
      ...others.filter(({ isOffered }) => isOffered).slice(MOST_OFFERED),
      ...others.filter(({ isOffered }) => !isOffered).slice(MOST_OTHERS),
    ];
    if (spare.length) await this.drop(spare.map(({ id }) => id));
    return spare.length > 0;
  }

  /** Another tab may have dropped this one's work, in which case the next save writes it all. */
  async check() {
    const [count] = await this.database.read(({ tabs }) => [tabs.count(this.id)]);
    if (!count) this.stored.clear();
  }
}
