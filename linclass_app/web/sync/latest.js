/**
 * The work that is kept for a new tab. Any tab's edit replaces it, but a course or answers took
 * too long to write for that: work that holds them is first put aside.
 */

import { Shelf } from "./shelf.js";

export class Latest {
  /**
   * The roots of the work that this tab has had, which its own edits may simply replace.
   * @type {Set<string>}
   */
  ownRoots = new Set();

  /**
   * @param {() => Storage} store
   * @param {string} key
   */
  constructor(store, key) {
    this.shelf = new Shelf(store, key);
    this.aside = new Shelf(store, `${key}-aside`);
  }

  /**
   * @param {import("./history.js").History} history
   * @param {import("../types.js").Entry[]} pending
   * @param {boolean} hasWriting
   */
  save(history, pending, hasWriting) {
    for (const root of history.roots) this.ownRoots.add(root);
    if (this.ownRoots.has(this.aside.index?.root)) this.aside.erase();
    const there = this.shelf.index;
    if (there?.hasWriting && !this.ownRoots.has(there.root)) this.shelf.moveTo(this.aside);
    this.shelf.save(history, pending, hasWriting);
  }

  get hasWriting() {
    return Boolean(this.shelf.index?.hasWriting || this.aside.index);
  }

  erase() {
    this.shelf.erase();
    this.aside.erase();
  }
}
