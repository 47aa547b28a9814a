/** How the user came to this page, and the edits that this asks for. */

import { framePlace, isFramed, navigation } from "../dom/frame.js";

/** @typedef {import("../protocol.js").Edit} Edit */

/** @param {URL} url */
const sceneAfterHash = (url) => new URLSearchParams(url.hash.slice(1)).get("scene");

export class Arrival {
  /**
   * The link is taken off the address, so that a reload keeps later edits.
   * @param {string} page
   * @param {(page: string) => string} address
   */
  constructor(page, address) {
    this.page = page;
    const home = new URL(".", address("")).pathname;
    const url = new URL(location.href);
    const query = ["scene", "lesson"].filter((name) => url.searchParams.has(name));
    const link = Object.fromEntries(query.map((name) => [name, url.searchParams.get(name)]));
    if (sceneAfterHash(url) !== null) link.scene = sceneAfterHash(url);
    /** @type {(Edit & {scene?: string, lesson?: string}) | null} */
    this.link = Object.keys(link).length ? { op: "link", ...link } : null;
    // Frames share their tab's sessionStorage.
    const key = `linclass-tab:${isFramed ? `${framePlace()}:${url.href}` : home}`;
    /**
     * It marks this page's entries in the browser's history, for when Back or Forward loads one.
     * @type {{key: string, loadedAt: number}}
     */
    this.mark = history.state?.linclass ?? { key, loadedAt: Date.now() };
    /** @type {import("../types.js").Place} */
    this.place = {
      ...this.mark,
      home,
      frame: isFramed ? { place: framePlace(), address: navigation.name } : null,
    };
    this.wasMarked = Boolean(history.state?.linclass);
    // Streamlit makes and replaces entries too, and would leave them unmarked.
    for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
      const change = history[name].bind(history);
      history[name] = (state, title, url) => change({ ...state, linclass: this.mark }, title, url);
    }
    history.replaceState(history.state, "");
    this.takeLinkOff();
  }

  /**
   * A link to the open page that differs only after "#" does not load the page again.
   * @param {(edit: Edit) => void} follow
   */
  onLink(follow) {
    const look = (/** @type {string} */ address) => {
      const scene = sceneAfterHash(new URL(address));
      if (scene === null) return;
      this.takeLinkOff();
      follow({ op: "link", scene });
    };
    addEventListener("hashchange", ({ newURL }) => look(newURL));
    look(location.href);
  }

  takeLinkOff() {
    const url = new URL(location.href);
    for (const name of ["scene", "lesson"]) url.searchParams.delete(name);
    if (sceneAfterHash(url) !== null) url.hash = "";
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  }

  /**
   * @param {import("../types.js").Kept | null} kept The work from before this page was loaded.
   * @returns {Edit[]}
   */
  edits(kept) {
    const { page, link, mark } = this;
    /** @type {Edit[]} */
    const following = link ? [{ op: "visit", to: page }, link] : [];
    if (!kept) return following;
    // A frame's link is part of its key, so work that is found has followed it already.
    if (isFramed || navigation.type === "reload") return [];
    /** @type {Edit} */
    const visit = { op: "visit", to: page, by_address: navigation.type === "navigate" };
    if (navigation.type === "navigate") return link ? following : [visit];
    if (!this.wasMarked || mark.loadedAt === kept.loadedAt) return [visit];
    return mark.loadedAt < kept.loadedAt ? [{ op: "back" }, visit] : [visit, { op: "forward" }];
  }
}
