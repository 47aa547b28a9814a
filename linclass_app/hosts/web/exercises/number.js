/** A question whose answer is a number. */

import { amend } from "../store/tries.js";
import { element, iconButton, setHtml, setText } from "../dom/elements.js";
import { typedNumber } from "../controls/inputs.js";
import { explanationField, field, numberOrText, setting } from "./fields.js";
import { TriesView } from "./tries.js";

class NumberView extends TriesView {
  prompt = element("div");
  // Not inputmode="decimal", whose keyboard has no minus sign on an iPhone.
  box = element("input", { "aria-label": "Your number", maxlength: 40, autocomplete: "off" });
  unit = element("span");
  button = element("button.lc-push", { onclick: () => this.check() }, "Check");
  again = iconButton("reset", "Ask again", () => {
    this.askAgain();
    this.box.focus();
  });
  problem = element("div.lc-note", { role: "alert" });
  verdict = element("div");
  node = element(
    "div.lc-question.lc-number-question",
    { role: "group", "aria-label": "Question for a number" },
    this.prompt,
    element("div.lc-answers", {}, this.box, this.unit, this.button, this.again),
    this.problem,
    this.verdict,
  );

  /** @param {import("../sync/editor.js").Editor} editor */
  constructor(editor) {
    super(editor, "number", "number");
    this.box.oninput = () => {
      setText(this.problem, "");
      amend(this.documents, this.key, { typed: this.box.value, revealed: false });
    };
    this.box.onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Enter" && !this.box.readOnly) this.check();
    };
  }

  check() {
    const typed = this.box.value.trim();
    const { unit } = this.exercise.asked;
    const value = typedNumber(unit && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed);
    if (Number.isFinite(value)) this.give(value);
    else setText(this.problem, "Type one number, such as 12, −0.5 or 1e-3.");
  }

  /** @param {import("../protocol.js").Card} card */
  show(card) {
    if (card.key !== this.card.key) setText(this.problem, "");
    this.card = card;
    const { exercise } = this;
    const { revealed = false } = this.tries;
    const stored = this.documents.get(this.key) ?? {};
    // What was checked for another question does not stand in the box of this one.
    const typed = stored.revealed && !revealed ? "" : String(stored.typed ?? "");
    this.node.hidden = !exercise;
    if (this.box.value !== typed) this.box.value = typed;
    this.box.readOnly = this.button.hidden = revealed;
    this.again.hidden = !revealed;
    return [
      setHtml(this.prompt, exercise?.text ?? ""),
      setText(this.unit, exercise?.asked.unit ?? ""),
      setHtml(this.verdict, (revealed && exercise?.verdict) || ""),
    ].includes(true);
  }
}

/** @type {import("./kinds.js").Kind["fields"]} */
function fields(table, changed) {
  const [answer, tolerance] = ["answer", "tolerance"].map((name) => setting(table, name, changed));
  return [
    field("Right number", table.answer, (text) => answer(numberOrText(text))),
    field("Tolerance, either way", table.tolerance, (text) =>
      tolerance(numberOrText(text.trim() || "0")),
    ),
    field("Unit, if any", table.unit, setting(table, "unit", changed)),
    explanationField(table, changed),
  ];
}

/** @type {import("./kinds.js").Kind} */
export const NUMBER = {
  name: "number",
  label: "A number to find",
  prompt: "What to find",
  first: { answer: 0, tolerance: 0 },
  fields,
  View: NumberView,
};
