/** In a new tab, the offer to go on with the work of the last one. */

import { carefulButton, pushButton } from "./dialog.js";
import { element, iconButton } from "./dom.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */

const OFFERS = ["Continue where you left off", "Earlier course and answers"];

/**
 * @param {Editor} editor
 * @param {() => void} [afterwards]
 */
export function startOverButton(editor, afterwards) {
  const { latest } = editor.keeping;
  const hasWriting = editor.state?.hasWriting || latest?.hasWriting;
  return carefulButton("Start over", hasWriting ? "Erase the course and answers too?" : "", () => {
    latest?.erase();
    editor.commit({ op: "start-over" });
    document.querySelector(".lc-resume")?.remove();
    afterwards?.();
  });
}

/**
 * The offer holds the work itself, so it stands even after this tab's edits have replaced the kept
 * copy.
 * @param {Editor} editor
 * @param {HTMLElement} card
 */
export function offerToResume(editor, card) {
  const latest = editor.copy.isNewTab && editor.keeping.latest;
  if (!latest) return;
  const works = [latest.shelf.load(), latest.aside.load()].filter(Boolean);
  if (!works.length) return;
  const buttons = works.map((kept, index) =>
    pushButton(OFFERS[index], () => {
      latest.ownRoots.add(kept.root);
      editor.copy.handOver({ ...kept, arrival: "resume" });
      editor.changed();
      offer.remove();
    }),
  );
  buttons[0].classList.add("lc-primary");
  const dismiss = iconButton("close", "Not now", () => offer.remove());
  const offer = element(
    "div.lc-resume",
    { role: "group", "aria-label": "Earlier work" },
    ...buttons,
    startOverButton(editor),
    dismiss,
  );
  card.append(offer);
}
