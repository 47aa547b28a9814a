/** A classifier to write. The editor in the Code tab takes the answer. */

import { field, menu, setting } from "./fields.js";

/** @type {import("./kinds.js").Kind["fields"]} */
function fields(table, changed, { checks }) {
  const starter = field("Starter code", table.starter, setting(table, "starter", changed), 6);
  Object.assign(starter.lastChild, { wrap: "off", spellcheck: false, className: "lc-starter" });
  const names = Object.fromEntries(checks.map((/** @type {string} */ c) => [c, c || "Nothing"]));
  return [
    starter,
    menu("Check it against", names, table.check ?? "", setting(table, "check", changed)),
  ];
}

/** @type {import("./kinds.js").Kind} */
export const CODE = {
  name: "code",
  label: "Code to write",
  prompt: "What the code should do",
  first: {},
  fields,
};
