/** Work in one of the browser's stores. Each record is written once, under a key of its own. */

/** @typedef {import("../types.js").Kept} Kept */
/** @typedef {import("../types.js").Entry} Entry */
/** @typedef {{root: string, pending: Entry[], hasWriting?: boolean}} Index */

/** Browsers allow about five million characters. */
const ROOM = 4_800_000;

export class Shelf {
  /**
   * @param {() => Storage} store Even reaching for it can be forbidden.
   * @param {string} key
   */
  constructor(store, key) {
    this.store = store;
    this.key = key;
  }

  get recordKeys() {
    const store = this.store();
    return Array.from({ length: store.length }, (_, i) => store.key(i)).filter((key) =>
      key.startsWith(`${this.key}/`),
    );
  }

  /** @returns {Index | null} */
  get index() {
    try {
      return JSON.parse(this.store().getItem(this.key));
    } catch {
      return null;
    }
  }

  /** @returns {Kept | null} */
  load() {
    const { index } = this;
    if (!index) return null;
    const records = this.recordKeys.map((key) => [
      key.slice(this.key.length + 1),
      this.store().getItem(key),
    ]);
    return { root: index.root, pending: index.pending, records: Object.fromEntries(records) };
  }

  /**
   * Keeps the first of the history's roots that fits, and says whether one did.
   * @param {import("./history.js").History} history
   * @param {Entry[]} pending
   * @param {boolean} [hasWriting]
   */
  save(history, pending, hasWriting) {
    const roots = history.roots.length ? history.roots : [""];
    const fits = roots.some((root) => this.put(history.texts(root), { root, pending, hasWriting }));
    if (!fits) this.erase();
    return fits;
  }

  /**
   * This one is emptied first, since the store may have no room for two copies.
   * @param {Shelf} other
   */
  moveTo(other) {
    const { index } = this;
    const { records } = this.load();
    this.erase();
    if (!other.put(records, index)) other.erase();
  }

  /**
   * False if the store is full or blocked.
   * @param {Record<string, string>} texts
   * @param {Index} index
   */
  put(texts, index) {
    const lengths = Object.values(texts).map((text) => text.length + 2 * this.key.length);
    if (lengths.reduce((sum, length) => sum + length, 0) > ROOM) return false;
    try {
      this.write(texts, JSON.stringify(index));
      return true;
    } catch {
      return false;
    }
  }

  /**
   * @param {Record<string, string>} texts
   * @param {string} index
   */
  write(texts, index) {
    const store = this.store();
    const there = new Set(this.recordKeys);
    for (const key of there) if (!(key.slice(this.key.length + 1) in texts)) store.removeItem(key);
    for (const [id, text] of Object.entries(texts)) {
      if (!there.has(`${this.key}/${id}`)) store.setItem(`${this.key}/${id}`, text);
    }
    store.setItem(this.key, index);
  }

  erase() {
    try {
      for (const key of [this.key, ...this.recordKeys]) this.store().removeItem(key);
    } catch {
      // A blocked store holds nothing.
    }
  }
}
