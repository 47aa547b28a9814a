/** Work in one of the browser's stores. Each record is written once, under a key of its own. */

/** @typedef {import("../types.js").Kept} Kept */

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

  /** @returns {Kept | null} */
  load() {
    try {
      const store = this.store();
      const index = JSON.parse(store.getItem(this.key));
      const records = this.recordKeys.map((key) => [
        key.slice(this.key.length + 1),
        store.getItem(key),
      ]);
      return (
        index && { root: index.root, pending: index.pending, records: Object.fromEntries(records) }
      );
    } catch {
      return null;
    }
  }

  /**
   * Keeps the first of the history's roots that fits, and says whether one did.
   * @param {import("./history.js").History} history
   * @param {import("../types.js").Entry[]} pending
   */
  save(history, pending) {
    for (const root of history.roots.length ? history.roots : [""]) {
      const texts = history.texts(root);
      if (
        Object.values(texts).reduce((sum, text) => sum + text.length + 2 * this.key.length, 0) >
        ROOM
      ) {
        continue;
      }
      try {
        this.write(texts, JSON.stringify({ root, pending }));
        return true;
      } catch {
        // Full or blocked: the next root is smaller.
      }
    }
    this.erase();
    return false;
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
