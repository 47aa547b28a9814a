/** A lesson's text, line by line. Lines to come keep their room, and hide only when presenting. */

import { element } from "../dom/elements.js";

const BLOCKS = "p, ul, ol, li, blockquote, pre, table, hr, h1, h2, h3, h4, h5, h6, [data-display]";

/**
 * A paragraph, a list item or a display formula is a line. So are the words after a formula.
 * @param {Element} block
 * @returns {Element[]}
 */
function linesOf(block) {
  if (block.matches("pre, table, hr, lc-formula")) return [block];
  const lines = [];
  let words = null;
  for (const node of [...block.childNodes]) {
    if (node instanceof Element && node.matches(BLOCKS)) {
      lines.push(...linesOf(node));
      words = null;
    } else if (words) words.append(node);
    else if (node.textContent.trim()) {
      words = element("span");
      node.replaceWith(words);
      words.append(node);
      lines.push(words);
    }
  }
  // An item's bullet comes with its first line.
  return block.matches("li") ? [block, ...lines.slice(1)] : lines;
}

export class Lines {
  /** @type {Element[]} */
  all = [];
  shown = 1;

  /** @param {Element | null} text */
  use(text) {
    this.all = text ? linesOf(text) : [];
    this.showFirst(this.shown);
  }

  /** @param {number} count */
  showFirst(count) {
    this.shown = Math.max(1, Math.min(count, this.all.length));
    this.all.forEach((line, index) => line.classList.toggle("lc-to-come", index >= this.shown));
  }
}

/** Those of the lesson card. */
export const lines = new Lines();
