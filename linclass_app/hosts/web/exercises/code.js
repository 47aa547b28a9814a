/** A classifier to write. The editor in the Code tab takes the answer. */

import { element } from "../dom/elements.js";
import { field, menu, setting } from "./fields.js";

/**
 * Stores the app's open file as the answer to the open lesson.
 * @param {import("../sync/editor.js").Editor} editor
 */
export async function keepFile(editor) {
  const { documents } = editor.store;
  try {
    const { prefix, code, run } = await editor.request({ ask: "file-as-answer" });
    documents.startNewVersions();
    documents.write({ [`${prefix}code`]: code });
    documents.replace({ [`${prefix}run`]: run });
    editor.commit({ op: "ran" });
  } catch (error) {
    editor.tell(`That did not work: ${error.message}.`);
  }
}

/** It shows nothing, and keeps a file as soon as the card has passed it. */
class PassingFile {
  node = element("span", { hidden: "" });
  kept = "";

  /** @param {import("../sync/editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /** @param {import("../protocol.js").Card} card */
  show({ exercises, answer }) {
    const due = exercises.code ? answer.prefix + exercises.code.toKeep : "";
    if (due && due !== this.kept) keepFile(this.editor);
    this.kept = due;
    return false;
  }
}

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
  View: PassingFile,
  fields,
};
