/** Tells an author which lessons will not fit the card when they are presented. */

import { loadKatex } from "../draw/tex.js";
import { element } from "../dom/elements.js";
import { fitFormulas } from "../draw/formulas.js";
import { overflows } from "../dom/overflow.js";

/** The stage on a 1920x1080 screen, out of sight. A squarer screen has more room for its type. */
const PROJECTOR = `--screen-width: 1920px; --screen-height: 1080px; position: fixed; top: 0;
  display: grid; width: 1880px; visibility: hidden`;

/**
 * What was wrong with each card of the last trial, so that typing measures only one again.
 * @type {Map<string, string[]>}
 */
let trials = new Map();

const MISFITS = ["will not fit the card", "will push the panel out"];
/** In pixels of that screen, the least in which a panel shows its tabs and a line or two. */
const LEAST_PANEL = 130;

/**
 * @param {HTMLElement} words
 * @param {string} html
 * @param {boolean} hasNoPanel Beside or under the card.
 * @returns {string} One of the misfits, or nothing.
 */
function misfitOf(words, html, hasNoPanel) {
  words.innerHTML = html;
  fitFormulas(words, 1);
  const wide = [...words.querySelectorAll(".katex-display, .lc-too-wide, pre, table")];
  if (overflows(words) || wide.some((box) => box.scrollWidth > box.clientWidth + 1)) {
    return MISFITS[0];
  }
  const card = words.parentElement;
  return !hasNoPanel && card.parentElement.offsetHeight - card.offsetHeight < LEAST_PANEL
    ? MISFITS[1]
    : "";
}

/**
 * @param {import("../protocol.js").PresentedCard[]} cards
 * @param {string[]} macros
 * @param {HTMLElement} stage The trial stands beside it, to have its font.
 * @returns {Promise<string[]>} a warning for each lesson that would scroll, or leave its panel no room
 */
export async function lessonsTooLong(cards, macros, stage) {
  if (cards.some(({ states }) => states.join().includes("<lc-formula"))) await loadKatex();
  const words = element("div.lc-words");
  const card = element("div.lc-lesson", {}, element("div.lc-row"), words);
  const trial = element("div.lc-stage", { style: PROJECTOR }, element("div.lc-main"));
  trial.append(element("div.lc-side", {}, card));
  const screen = element("div.lc-presenting", {}, trial);
  stage.after(screen);
  const fonts = [...document.fonts].filter(({ status }) => status === "loaded").length;
  const earlier = trials;
  trials = new Map();
  const warnings = cards.flatMap(({ states, wordsOnly, panelLeads }, index) => {
    const key = JSON.stringify([cards[index], macros, fonts, innerWidth, innerHeight]);
    trial.classList.toggle("lc-words-only", wordsOnly);
    trial.classList.toggle("lc-panel-leads", panelLeads);
    const misfits =
      earlier.get(key) ?? states.map((html) => misfitOf(words, html, wordsOnly || panelLeads));
    trials.set(key, misfits);
    const cure = wordsOnly ? "Split it in two" : "Shorten it, or make it words alone";
    const misfit = MISFITS.find((each) => misfits.includes(each));
    return misfit ? [`Lesson ${index + 1} ${misfit} when presented. ${cure}.`] : [];
  });
  screen.remove();
  return warnings;
}
