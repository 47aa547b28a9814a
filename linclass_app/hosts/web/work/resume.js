/** In a new tab, the offer to go on with the scenes of an earlier one. */

import { isFramed } from "../dom/frame.js";
import { pushButton } from "../dom/dialog.js";
import { element, iconButton } from "../dom/elements.js";
import { timeInWords } from "./earlier.js";
import { startOverButton } from "./mywork.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */
/** @typedef {import("../types.js").TabEntry} TabEntry */

/** The offer stands, through reloads too, until it is taken or put away. */
export class Offer {
  node = element("div.lc-resume", { role: "group", "aria-label": "Earlier work", hidden: "" });
  /** @type {unknown} */
  shownFor = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /** The list is read again only when the session or the host's course is another. */
  async show() {
    const { client, store, state } = this.editor;
    const situation = [client.session, client.phase === "upgrading", state.hosted].join();
    if (situation === this.shownFor) return;
    this.shownFor = situation;
    const isWanted = store.tabs.isOffering && !isFramed;
    const all = isWanted ? await store.tabs.list().catch(() => []) : [];
    const others = all.filter(({ id, isOffered }) => isOffered && id !== store.tabs.id);
    const isOfThisCourse = (/** @type {TabEntry} */ { hosted }) =>
      (hosted ?? state.hosted) === state.hosted;
    others.sort((a, b) => Number(isOfThisCourse(b)) - Number(isOfThisCourse(a)));
    this.node.hidden = !others.length;
    this.node.replaceChildren(...(others.length ? this.parts(others) : []));
  }

  /** @param {TabEntry[]} tabs */
  parts([latest, ...older]) {
    const resume = pushButton("Continue where you left off", () => this.take(latest.id));
    resume.classList.add("lc-primary");
    const options = older.map(({ id, title, time }) =>
      element("option", { value: id }, `${title ?? "Scenes"}, ${timeInWords(time)}`),
    );
    const menu = element(
      "select",
      { "aria-label": "Earlier tabs", onchange: () => this.take(menu.value) },
      element("option", {}, "Earlier tabs"),
      ...options,
    );
    const dismiss = iconButton("close", "Not now", () => this.putAway());
    return [resume, ...(older.length ? [menu] : []), startOverButton(this.editor), dismiss];
  }

  /** @param {string} id */
  take(id) {
    this.putAway();
    this.editor.client
      .resume(id)
      .catch((error) => this.editor.tell(`That did not work: ${error.message}.`));
  }

  putAway() {
    const { tabs } = this.editor.store;
    tabs.isOffering = false;
    tabs.note();
    this.node.hidden = true;
  }
}
