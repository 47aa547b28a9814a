/** Tells an author which lessons will not fit the card when they are presented. */

import { loadKatex } from "../draw/tex.js";
import { element } from "../dom/elements.js";
import { fitFormulas } from "../draw/formulas.js";
import { overflows } from "../dom/overflow.js";

/** The stage on a 1920x1080 screen, out of sight. A squarer screen has more room for its type. */
const PROJECTOR = `--screen-width: 1920px; --screen-height: 1080px; position: fixed; top: 0;
  display: grid; width: 1880px; visibility: hidden`;

/**
 * Whether each card of the last trial was too long, so that typing measures only one again.
 * @type {Map<string, boolean>}
 */
let verdicts = new Map();

/**
 * @param {import("../protocol.js").PresentedCard[]} cards
 * @param {string[]} macros
 * @param {HTMLElement} stage The trial stands beside it, to have its font.
 * @returns {Promise<string[]>} a warning for each lesson that would scroll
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
  const earlier = verdicts;
  verdicts = new Map();
  const warnings = cards.flatMap(({ states, wordsOnly, panelLeads }, index) => {
    const key = JSON.stringify([cards[index], macros, fonts, innerWidth, innerHeight]);
    trial.classList.toggle("lc-words-only", wordsOnly);
    trial.classList.toggle("lc-panel-leads", panelLeads);
    const isTooLong =
      earlier.get(key) ??
      states.some((html) => {
        words.innerHTML = html;
        fitFormulas(words, 1);
        return [words, ...words.querySelectorAll(".katex-display, .lc-too-wide, pre, table")].some(
          (box) => (box === words ? overflows(box) : box.scrollWidth > box.clientWidth + 1),
        );
      });
    verdicts.set(key, isTooLong);
    const cure = wordsOnly ? "Split it in two" : "Shorten it, or make it words alone";
    return isTooLong ? [`Lesson ${index + 1} will not fit the card when presented. ${cure}.`] : [];
  });
  screen.remove();
  return warnings;
}
