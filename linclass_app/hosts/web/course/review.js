/** Tells a course's author about formulas that cannot be drawn and goals that cannot be met. */

import { Typesetter, loadKatex } from "../draw/tex.js";
import { element } from "../dom/elements.js";
import { formulasIn } from "../draw/formulas.js";

const QUOTED_LENGTH = 40;

/** @param {string} text */
const shortened = (text) =>
  text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;

/**
 * @param {import("../protocol.js").Review} review
 * @returns {Promise<string[]>} a sentence or two for each thing to mend
 */
export async function thingsToMend({ warnings, macros, texts }) {
  const typesetter = new Typesetter(macros);
  const found = [...warnings];
  for (const { place, html } of texts) {
    for (const formula of formulasIn(Object.assign(element("div"), { innerHTML: html }))) {
      await loadKatex();
      const { fault } = typesetter.html(formula.textContent, formula.hasAttribute("data-display"));
      const typed = shortened(formula.dataset.typed);
      if (fault) {
        found.push(`${place}: ${typed} is shown as typed, because it cannot be drawn: ${fault}.`);
      }
    }
  }
  return found;
}

/**
 * Gives a notice whenever a course with something to mend is opened.
 * @param {import("../sync/editor.js").Editor} editor
 */
export function reviewOpenedCourses(editor) {
  let reviewed = "";
  editor.listeners.push(async () => {
    const course = editor.state.draft || editor.state.hosted;
    if (course === reviewed) return;
    reviewed = course;
    if (!course) return;
    // If the engine is away, the Course dialog still has the list.
    const review = await editor.request({ ask: "review" }).catch(() => null);
    const [first, ...rest] = review ? await thingsToMend(review) : [];
    if (!first || course !== reviewed) return;
    editor.tell(rest.length ? `${first} Course lists ${rest.length} more to mend.` : first);
  });
}
