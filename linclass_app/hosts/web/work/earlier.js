/** A fold with the texts that another tab, visit or file has displaced, each to be had back. */

import { pushButton } from "../dom/dialog.js";
import { element, whenChanged } from "../dom/elements.js";

/** @typedef {{key: string, text: string, time: number, restore: () => void}} Earlier */

/** Versions from an earlier release count from 1, having no time of their own. */
const FIRST_REAL_TIME = 1e12;

/** @param {number} time */
export const timeInWords = (time) =>
  time < FIRST_REAL_TIME
    ? "from an earlier release"
    : new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** The list is made again at each key, so it holds only so many until more are asked for. */
const AT_A_TIME = 20;

export class EarlierVersions {
  summary = element("summary");
  list = element("div.lc-controls");
  node = element("details.lc-earlier", { hidden: "" }, this.summary, this.list);
  most = AT_A_TIME;

  /**
   * @param {(most: number) => Earlier[]} find The latest so many.
   * @returns {boolean} whether anything changed
   */
  show(find) {
    const versions = find(this.most + 1);
    return whenChanged(this.node, JSON.stringify([this.most, versions]), () => {
      this.node.hidden = !versions.length;
      this.summary.textContent = `Earlier version${versions.length > 1 ? "s" : ""}`;
      const older = pushButton("Show older ones", () => {
        this.most += AT_A_TIME;
        this.show(find);
      });
      const entries = versions.slice(0, this.most).map(entry);
      this.list.replaceChildren(...entries, versions.length > this.most ? older : "");
    });
  }
}

/** @param {Earlier} version */
function entry({ text, time, restore }) {
  const when = element("span.lc-note.lc-grow", {}, timeInWords(time));
  const row = element("div.lc-row", {}, when, pushButton("Use this one", restore));
  return element("div", {}, element("blockquote", {}, text), row);
}
