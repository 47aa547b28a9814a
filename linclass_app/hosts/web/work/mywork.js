/** Takes all of a person's writing away as one file, brings such a file in, or erases it all. */

import { allDrafts } from "../store/draft.js";
import { MAX_BYTES, Source, accept } from "../importing/source.js";
import {
  Alert,
  confirmButton,
  fileChooser,
  openDialog,
  pushButton,
  saveFile,
} from "../dom/dialog.js";
import { element } from "../dom/elements.js";
import { openImport } from "../importing/importing.js";

/** @typedef {import("../sync/editor.js").Editor} Editor */

const WHERE =
  "Your answers and courses are kept in this browser alone, and a browser can forget them: " +
  "Safari does after a week without a visit. The file opens in any browser, with Import or here.";
const ERASING =
  "This erases every answer, course and scene that linclass keeps in this browser, in all tabs. " +
  "It cannot be undone.";

/**
 * The format is that of files/saved_work.py. Work that is too large for one file to open takes
 * several, each of which opens by itself.
 * @param {Editor} editor
 */
function saveMyWork({ store }) {
  /** @type {string[][]} */
  const files = [[]];
  let size = 0;
  for (const line of store.documents.all.map((version) => JSON.stringify(version))) {
    const bytes = new Blob([line]).size + 2;
    if (size + bytes > 0.99 * MAX_BYTES) {
      files.push([]);
      size = 0;
    }
    files.at(-1).push(line);
    size += bytes;
  }
  files.forEach((lines, index) =>
    saveFile(
      `{"format":"linclass-work","version":1,"documents":[\n${lines.join(",\n")}\n]}\n`,
      `linclass-my-work${index ? `-${index + 1}` : ""}.json`,
    ),
  );
}

/** @param {Editor} editor */
export const saveButton = (editor) => pushButton("Save my work", () => saveMyWork(editor));

/**
 * @param {Editor} editor
 * @param {() => void} [first] Closes the dialog that the button is in.
 */
export function startOverButton(editor, first) {
  return pushButton("Start over", () => {
    first?.();
    const alert = new Alert();
    const erase = confirmButton("Erase everything", () =>
      alert.during(async () => {
        await editor.store.erase();
        dialog.close();
      }),
    );
    erase.classList.add("lc-primary");
    const actions = element(
      "div.lc-row.lc-wrap",
      {},
      saveButton(editor),
      element("span.lc-grow"),
      erase,
    );
    const dialog = openDialog("Start over?", element("p", {}, ERASING), actions, alert.node);
  });
}

/** @param {Editor} editor */
function contents({ store: { documents } }) {
  const parts = documents.keys("answer/").filter((key) => !/\/(scene|run)$/.test(key));
  const lessons = new Set(parts.map((key) => key.replace(/[^/]*$/, ""))).size;
  const courses = allDrafts(documents).length;
  /** @type {(count: number, thing: string) => string} */
  const counted = (count, thing) => `${count || "no"} ${thing}${count === 1 ? "" : "s"}`;
  return `This browser holds answers to ${counted(lessons, "lesson")}, and ${counted(courses, "course")}.`;
}

/** @param {Editor} editor */
export function openMyWork(editor) {
  const alert = new Alert();
  const status = element("span.lc-note.lc-grow", { role: "status" });
  const chooser = fileChooser({ hidden: "" }, ([file]) =>
    alert.during(async () => {
      const source = new Source(editor, { name: file.name, file });
      status.textContent = source.waiting;
      const offer = await source.read().finally(() => (status.textContent = ""));
      if (!dialog.open) return;
      if (offer.kind === "table") openImport(editor, chooser.files);
      else if (offer.reason) throw new Error(offer.reason);
      else accept(editor, offer);
      dialog.close();
    }),
  );
  const save = saveButton(editor);
  save.classList.add("lc-primary");
  const actions = element(
    "div.lc-row.lc-wrap",
    {},
    save,
    pushButton("Open saved work", () => chooser.click()),
    chooser,
    status,
    startOverButton(editor, () => dialog.close()),
  );
  const words = [element("p", {}, contents(editor)), element("p", {}, WHERE)];
  const dialog = openDialog("My work", ...words, actions, alert.node);
}
