/** A goal to reach on the board. The engine's picture says how far it is. */

import { pushButton } from "../dom/dialog.js";
import { element, removeButton } from "../dom/elements.js";
import { explanationField, field, menu, numberOrText, setting } from "./fields.js";

/** @typedef {import("./fields.js").Table} Table */

const BOUNDS = { at_least: "at least", at_most: "at most", below: "below" };

/** @type {import("./kinds.js").Kind["fields"]} */
function fields(table, changed, { measures, methods }) {
  const rows = element("div.lc-controls");
  /** @param {Table[]} conditions */
  const replace = (conditions) => {
    setting(table, "conditions", changed)(conditions);
    rows.replaceChildren(...conditions.map(row));
  };
  /** @param {Table} condition */
  function row(condition) {
    const bounds = Object.entries(BOUNDS).map(([name, label]) =>
      field(label, condition[name], (text) =>
        setting(condition, name, changed)(text.trim() ? numberOrText(text) : null),
      ),
    );
    return element(
      "div.lc-condition",
      {},
      menu("Measure", measures, condition.measure, setting(condition, "measure", changed)),
      menu(
        "Of",
        { "": "The leading fit", ...methods },
        condition.method ?? "",
        setting(condition, "method", changed),
      ),
      ...bounds,
      removeButton("Remove the condition", () =>
        replace(table.conditions.filter((/** @type {Table} */ each) => each !== condition)),
      ),
    );
  }
  rows.append(...table.conditions.map(row));
  return [
    rows,
    pushButton("Add a condition", () =>
      replace([...table.conditions, { measure: "errors", at_most: 0 }]),
    ),
    explanationField(table, changed),
  ];
}

/** @type {import("./kinds.js").Kind} */
export const GOAL = {
  name: "goal",
  label: "A goal",
  prompt: "Goal",
  first: { text: "", conditions: [{ measure: "rotation", at_least: 20 }] },
  fields,
};
