/**
 * Where work is kept: each tab and each frame has its own, and the latest is kept for a new tab.
 */

import { Latest } from "./latest.js";
import { Shelf } from "./shelf.js";

/** @typedef {import("../types.js").Kept} Kept */

const KEY = "linclass-work-2";
/** Earlier releases kept one scene, in version 1 of the scene format. */
const FIRST_KEY = "linclass-work-1";

const navigation = /** @type {PerformanceNavigationTiming} */ (
  performance.getEntriesByType("navigation")[0]
);
export const isFramed = window.parent !== window;

/**
 * Frames share their tab's store. One is known by its place in the page and the address it was
 * given.
 */
function frameName() {
  const places = [];
  for (let frame = /** @type {Window} */ (window); frame.parent !== frame; frame = frame.parent) {
    places.push(
      Array.from({ length: frame.parent.length }, (_, i) => frame.parent[i]).indexOf(frame),
    );
  }
  const digest = [...navigation.name].reduce(
    (sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0,
    0,
  );
  return `:${places.join(".")}:${digest}`;
}

export class Keeping {
  /** @param {string} home The path of the first page, since several sites can share an origin. */
  constructor(home) {
    const key = home === "/" ? KEY : `${KEY}:${encodeURIComponent(home)}`;
    this.tab = new Shelf(() => sessionStorage, isFramed ? key + frameName() : key);
    this.latest = isFramed ? null : new Latest(() => localStorage, key);
    /** Whether the browser refused to store the work. */
    this.hasFailed = false;
  }

  /**
   * This tab's work from before the page was loaded.
   * @returns {Kept | null}
   */
  load() {
    const kept = this.tab.load() ?? (isFramed ? null : fromTheFirstRelease());
    if (kept) this.latest?.ownRoots.add(kept.root);
    // A frame's link is part of its key, so work that is found has followed it already.
    return kept && { ...kept, arrival: isFramed ? "reload" : navigation.type };
  }

  /**
   * @param {import("./history.js").History} history
   * @param {import("../types.js").Entry[]} pending
   * @param {import("../types.js").Update | null} state
   */
  save(history, pending, state) {
    this.hasFailed = !this.tab.save(history, pending);
    // Merely looking around must not replace the latest work.
    if (state?.touched) this.latest?.save(history, pending, state.hasWriting);
  }
}

/** @returns {Kept | null} */
function fromTheFirstRelease() {
  try {
    const { moment, pending } = JSON.parse(sessionStorage.getItem(FIRST_KEY));
    const edits = [
      { op: "open", content: { ...moment, version: 1 } },
      ...pending.filter(({ op }) => op !== "restore"),
    ];
    return moment && { root: "", records: {}, pending: edits.map((edit) => ({ edit })) };
  } catch {
    return null;
  }
}
