/** The keys of the whole stage. */

import { isPresenting, present } from "../dom/presenting.js";
import { playerShortcuts } from "../input/keys.js";
import { editingShortcuts } from "../input/editkeys.js";
import { qrShortcuts } from "../sharing/qr.js";
import { PRESENTING_KEYS, steppingKeys } from "./clicker.js";

/** @type {[string, string][]} */
export const POINTER_HINTS = [
  ["Wheel, pinch", "Zoom"],
  ["Shift + drag", "Pan, with any tool"],
  ["Alt + drag", "Move one outlier without its cluster"],
];

/**
 * @param {import("./stage.js").Stage} stage
 * @param {import("../input/toolbar.js").Toolbar} toolbar
 * @param {import("../input/gestures.js").Gestures} gestures
 * @returns {import("../input/keys.js").Shortcut[]}
 */
export function shortcutsOf({ editor, display, jobs }, toolbar, gestures) {
  return [
    ...qrShortcuts(editor),
    ...steppingKeys({ editor, display, jobs }),
    ...PRESENTING_KEYS,
    ...editingShortcuts(editor, toolbar, gestures),
    { keys: ["n"], does: "Add a class", act: () => toolbar.addClass.click() },
    {
      keys: ["escape"],
      shown: "Esc",
      does: "Abandon a drag, or stop presenting",
      act: () => (gestures.active ? gestures.cancel() : present(false)),
      when: () => Boolean(gestures.active) || isPresenting(),
    },
    ...playerShortcuts(display.player),
    {
      keys: ["pageup", "pagedown"],
      shown: "PageUp, PageDown",
      does: "Previous or next lesson. While presenting, a hidden answer shows first.",
      act: (key) =>
        editor.commit(
          key === "pageup"
            ? { op: "walk", by: -1 }
            : { op: "walk", by: 1, reveals: isPresenting() },
        ),
    },
    { keys: ["g"], does: "Go to a lesson in the outline", act: () => jobs.outline() },
    { keys: ["r"], does: "Reset the lesson", act: () => editor.commit({ op: "lesson" }) },
    { keys: ["?"], does: "This list", act: () => jobs.keys() },
  ];
}
