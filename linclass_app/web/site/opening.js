/** The site's Import dialog. It opens what the engine can read without pandas. */

import { Alert, openDialog } from "../views/dialog.js";
import { element } from "../views/dom.js";

const MAX_BYTES = 20 * 2 ** 20;
const TABLES =
  "Tables, such as CSV and xlsx, are read by the linclass app and not by this site. To bring " +
  "one here, run “linclass TABLE.csv” on your computer, choose Share, then Scene file, and open " +
  "that file above.";

/**
 * Unlike file.text(), this reads the UTF-16 that Windows editors can save.
 * @param {File} file
 */
function textOf(file) {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve, reject) =>
    Object.assign(reader, {
      onload: () => resolve(reader.result),
      onerror: () => reject(reader.error),
    }),
  );
}

/** @param {import("../sync/editor.js").Editor} editor */
export function openImport(editor) {
  const alert = new Alert();
  const input = element("input", { type: "file" });
  input.onchange = () =>
    alert.during(async () => {
      const [file] = input.files;
      if (file.size > MAX_BYTES) throw new Error(`${file.name} is larger than the limit of 20 MB`);
      if (/\.(csv|tsv|xlsx?|ods|dat|data)$/i.test(file.name)) {
        throw new Error(`${file.name} is a table: see below`);
      }
      const edit = { op: "open", content: await textOf(file), name: file.name };
      await editor.request({ ask: "check", edit });
      editor.commit(edit);
      dialog.close();
    });
  const field = element(
    "label.lc-field",
    {},
    element("span", {}, "A scene file or a course"),
    input,
  );
  const dialog = openDialog(
    editor.display.node,
    "Import",
    field,
    alert.node,
    element("p.lc-note", {}, TABLES),
  );
}
