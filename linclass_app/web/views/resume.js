/** In a new tab, the offer to go on with the work of the last one. */

import { pushButton } from "./dialog.js";
import { element, iconButton } from "./dom.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */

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
  const kept = editor.copy.isNewTab && editor.keeping.latest?.load();
  if (!kept) return;
  const resume = pushButton("Continue where you left off", () => {
    editor.copy.handOver({ ...kept, arrival: "resume" });
    editor.changed();
    offer.remove();
  });
  resume.classList.add("lc-primary");
  const dismiss = iconButton("close", "Not now", () => offer.remove());
  const offer = element(
    "div.lc-resume",
    { role: "group", "aria-label": "Earlier work" },
    resume,
    pushButton("Start over", () => startOver(editor)),
    dismiss,
  );
  editor.display.main.append(offer);
}
