/** A question with choices. */

import { element, iconButton, whenChanged } from "../dom/elements.js";
import { explanationField, field, followed, menu } from "./fields.js";
import { TriesView } from "./tries.js";

/** @type {Record<string, string>} */
const MARKS = { right: "✓ ", wrong: "✗ " };

class ChoiceView extends TriesView {
  node = element("div.lc-question", { role: "group", "aria-label": "Question" });

  /** @param {import("../sync/editor.js").Editor} editor */
  constructor(editor) {
    super(editor, "question", "choice");
  }

  /** @param {import("../protocol.js").Card} card */
  show(card) {
    this.card = card;
    const { exercise } = this;
    const { last, revealed } = this.tries;
    this.node.hidden = !exercise;
    return whenChanged(this.node, JSON.stringify([card.answer, exercise, last, revealed]), () => {
      if (!exercise) return this.node.replaceChildren();
      const buttons = exercise.choices.map(({ value, html, state }) => {
        const button = element("button.lc-push", {
          "data-state": state,
          "aria-pressed": Boolean(revealed) && value === last,
          onclick: () => this.give(value),
        });
        const disabled = Boolean(revealed || exercise.revealed);
        return Object.assign(button, { innerHTML: (MARKS[state] ?? "") + html, disabled });
      });
      const again = revealed ? [iconButton("reset", "Ask again", () => this.askAgain())] : [];
      const [text, explanation] = [exercise.text, exercise.verdict].map((innerHTML) =>
        Object.assign(element("div"), { innerHTML }),
      );
      const answers = element("div.lc-answers", {}, ...buttons, ...again);
      this.node.replaceChildren(text, answers, explanation);
    });
  }
}

/**
 * The right answer follows its line as that is retyped, and never passes to another choice.
 * @type {import("./kinds.js").Kind["fields"]}
 */
function fields(table, changed) {
  /** @type {string[]} */
  let lines = table.choices;
  let rightLine = lines.indexOf(table.answer);
  const answer = element("div");
  const showAnswer = () =>
    answer.replaceChildren(
      menu("Right answer", table.choices, table.answer, (choice) => {
        rightLine = lines.indexOf((table.answer = choice));
        changed();
      }),
    );
  /** @param {string} text */
  function onType(text) {
    const before = lines;
    lines = text.split("\n").map((line) => line.trim());
    rightLine = followed(rightLine, before, lines);
    table.choices = lines.filter(Boolean);
    table.answer = rightLine < 0 ? "" : lines[rightLine];
    showAnswer();
    changed();
  }
  showAnswer();
  const choices = field("Choices, one to a line", lines.join("\n"), onType, 3);
  return [choices, answer, explanationField(table, changed)];
}

/** @type {import("./kinds.js").Kind} */
export const CHOICE = {
  name: "question",
  label: "A question with choices",
  prompt: "Question",
  first: { choices: ["Yes", "No"], answer: "Yes" },
  fields,
  View: ChoiceView,
};
