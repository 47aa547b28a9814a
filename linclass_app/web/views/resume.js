/** In a new tab, the offer to go on with the work of the last one. */

import { pushButton } from "./dialog.js";
import { element, iconButton } from "./dom.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */

const OFFERS = ["Continue where you left off", "Earlier course and answers"];

/** @param {Editor} editor */
export function startOver(editor) {
  editor.keeping.latest?.erase();
  editor.commit({ op: "start-over" });
  document.querySelector(".lc-resume")?.remove();
}

/**
 * The offer holds the work itself, so it stands even after this tab's edits have replaced the kept
 * copy.
 * @param {Editor} editor
 */
export function offerToResume(editor) {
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
    pushButton("Start over", () => startOver(editor)),
    dismiss,
  );
  editor.display.main.append(offer);
}
