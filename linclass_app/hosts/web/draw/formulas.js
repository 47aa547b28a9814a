/** Draws the <lc-formula> elements of prose/markdown.py, wherever they are put on the page. */

import { KATEX_STYLES, OWN_STYLES, Typesetter, isLoaded, loadKatex } from "./tex.js";
import { element } from "../dom/elements.js";

/** A wide formula shrinks to this share of its size. Past that, it scrolls. */
const SMALLEST_SCALE = 0.7;
/** Out of sight, and as wide as the text on a sheet of paper. */
const SHEET = "position: fixed; visibility: hidden; width: 42em; font-size: 11pt";

let typesetter = new Typesetter([]);

/**
 * KaTeX lets a line break after any operator. Pieces that lie inside a bracket are joined.
 * @param {Element} formula
 */
function keepBracketsWhole(formula) {
  let open = null;
  for (const piece of formula.querySelectorAll(".katex-display .katex-html > .katex-base")) {
    if (open) open.append(...piece.childNodes);
    if (open) piece.remove();
    const whole = open ?? piece;
    const [opened, closed] = [".mopen", ".mclose"].map(
      (kind) => whole.querySelectorAll(kind).length,
    );
    open = opened > closed ? whole : null;
  }
}

class Formula extends HTMLElement {
  async connectedCallback() {
    if (this.dataset.tex !== undefined) return;
    if (!isLoaded()) await loadKatex();
    this.draw();
  }

  /** It sends a "typeset" event up, since its size has changed. */
  draw() {
    const tex = (this.dataset.tex ??= this.textContent);
    const { html, fault } = typesetter.html(tex, this.hasAttribute("data-display"));
    const title = `This formula cannot be drawn: ${fault}.`;
    this.innerHTML = html ?? element("code", { title }, this.dataset.typed).outerHTML;
    keepBracketsWhole(this);
    this.dispatchEvent(new Event("typeset", { bubbles: true }));
  }
}

customElements.define("lc-formula", Formula);

/**
 * @param {ParentNode} root
 * @returns {Formula[]}
 */
export const formulasIn = (root) => /** @type {any} */ ([...root.querySelectorAll("lc-formula")]);

/** @param {string[]} preamble */
export function useMacros(preamble) {
  if (String(preamble) === String(typesetter.preamble)) return;
  typesetter = new Typesetter(preamble);
  if (isLoaded()) for (const formula of formulasIn(document)) formula.draw();
}

/**
 * @param {HTMLElement} root Formulas that cannot wrap are made to fit its width.
 * @param {number} [smallest]
 */
export function fitFormulas(root, smallest = SMALLEST_SCALE) {
  const { right } = root.getBoundingClientRect();
  for (const formula of formulasIn(root)) {
    formula.style.fontSize = "";
    formula.classList.remove("lc-too-wide");
    const isCut = !formula.closest("table") && formula.getBoundingClientRect().right > right;
    formula.classList.toggle("lc-too-wide", isCut);
    const box = formula.querySelector(".katex-display") ?? formula;
    if (box.clientWidth && box.scrollWidth > box.clientWidth + 1) {
      const scale = Math.max(smallest, box.clientWidth / box.scrollWidth - 0.02);
      formula.style.fontSize = `${scale}em`;
    }
  }
}

/** @param {URL} address */
async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error("the formulas' fonts could not be loaded");
  return response;
}

/**
 * @param {string} rule A @font-face.
 * @returns {Promise<string>} the same, with the font's file inside it
 */
async function withItsFont(rule) {
  const [, name] = rule.match(/url\((.*?)\)/);
  const bytes = await (await fetched(new URL(name, KATEX_STYLES))).arrayBuffer();
  const text = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return rule.replace(name, `data:font/woff2;base64,${btoa(text)}`);
}

/**
 * Paper cannot scroll, so a formula shrinks as far as it must.
 * @param {HTMLElement} root It is not on the page.
 * @returns {Promise<Set<string>>} the families of the fonts that its formulas use
 */
async function fitToPaper(root) {
  const sheet = element("div", { style: SHEET }, root);
  document.body.append(sheet);
  sheet.getBoundingClientRect(); // A layout starts the fonts' download.
  await document.fonts.ready;
  fitFormulas(sheet, 0);
  const spans = [...sheet.querySelectorAll(".katex-html span")];
  const families = spans.map((span) => getComputedStyle(span).fontFamily.match(/\w+/)[0]);
  sheet.remove();
  return new Set(families);
}

/**
 * Draws the formulas of a page that is to be saved.
 * @param {HTMLElement} root
 * @returns {Promise<string>} their style sheet, which holds the fonts that they use
 */
export async function drawForSaving(root) {
  const formulas = formulasIn(root);
  if (!formulas.length) return "";
  await loadKatex();
  for (const formula of formulas) formula.draw();
  const families = await fitToPaper(root);
  const sheets = [KATEX_STYLES, OWN_STYLES].map(async (each) => (await fetched(each)).text());
  const rules = (await Promise.all(sheets))
    .join("\n")
    .split("\n")
    .map((rule) => {
      const family = rule.match(/^@font-face.*?font-family:(\w+)/)?.[1];
      if (family && !families.has(family)) return "";
      return family && !rule.includes("url(data:") ? withItsFont(rule) : rule;
    });
  return (await Promise.all(rules)).join("\n");
}
