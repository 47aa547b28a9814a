/** The keys that work only while presenting. */

import { isPresenting, present } from "../dom/presenting.js";
import { lines } from "../lessons/lines.js";

const { classList } = document.documentElement;

/**
 * In a lesson that asks for it, the clicker steps the player before it goes on.
 * @param {import("./stage.js").Stage} stage
 * @returns {import("../input/keys.js").Shortcut[]}
 */
export function steppingKeys({ editor, display: { player } }) {
  const steps = () => isPresenting() && editor.state?.lesson.clickerSteps && !editor.isAhead;
  return [
    {
      keys: ["pagedown"],
      shown: "PageDown",
      does: "While presenting some lessons: the player's next step",
      act: () => player.step(1),
      when: () => steps() && player.index < player.last && lines.shown >= lines.all.length,
    },
    {
      keys: ["pageup"],
      shown: "PageUp",
      does: "While presenting some lessons: a step back",
      act: () => player.step(-1),
      when: () => steps() && player.index > 0,
    },
  ];
}

/** @type {import("../input/keys.js").Shortcut[]} */
export const PRESENTING_KEYS = [
  {
    keys: ["pagedown"],
    shown: "PageDown",
    does: "While presenting line by line: the next line",
    act: () => lines.showFirst(lines.shown + 1),
    when: () => isPresenting() && lines.shown < lines.all.length,
  },
  {
    keys: ["pageup"],
    shown: "PageUp",
    does: "While presenting line by line: take a line back",
    act: () => lines.showFirst(lines.shown - 1),
    when: () => isPresenting() && lines.shown > 1,
  },
  {
    keys: ["b", "."],
    shown: "B, full stop",
    does: "While presenting: blank the screen",
    act: () => classList.toggle("lc-blank"),
    when: isPresenting,
  },
  // Some clickers send it to start a slide show.
  {
    keys: ["f5"],
    does: "While presenting: nothing, in place of a reload",
    act: () => classList.remove("lc-blank"),
    when: isPresenting,
  },
  { keys: ["p"], does: "Present, or stop presenting", act: () => present() },
  {
    keys: ["c"],
    does: "While presenting: show the menu and controls",
    act: () => classList.toggle("lc-with-controls"),
    when: isPresenting,
  },
  {
    keys: ["w"],
    does: "While presenting: the board alone",
    act: () => classList.toggle("lc-board-only"),
    when: isPresenting,
  },
];
