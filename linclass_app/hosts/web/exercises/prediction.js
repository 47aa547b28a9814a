/** A line to place before the fit is shown. The board takes the answer. */

import { explanationField } from "./fields.js";

/** @type {import("./kinds.js").Kind} */
export const PREDICTION = {
  name: "predict",
  label: "Predict first",
  prompt: "What to predict",
  first: {},
  fields: (table, changed) => [explanationField(table, changed)],
};
