/** Dialogs over the stage, and saving a file from one. */

import { element } from "./elements.js";

/**
 * It is built afresh each time, so nothing that was abandoned in it comes back.
 * @param {string} title
 * @param {...Node} parts
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...parts) {
  const close = element("button.lc-push", { onclick: () => dialog.close() }, "Close");
  const header = element("div.lc-row", {}, element("h2.lc-grow", {}, title), close);
  const dialog = element(
    "dialog.lc-dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    header,
    ...parts,
  );
  document.querySelector(".lc-stage").append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const pushButton = (label, onclick) =>
  element("button.lc-push", { onclick, type: "button" }, label);

/** Longer than the gap within a double click. */
const PAUSE_MS = 600;

/**
 * A button that confirms what cannot be undone. It appears under the pointer that asked for it, so
 * it rests for a moment, and takes neither the second half of a double click nor a key that is held.
 * @param {string} label
 * @param {() => unknown} job
 */
export function confirmButton(label, job) {
  const button = element("button.lc-push", { type: "button", "aria-disabled": "true" }, label);
  button.addEventListener("click", (/** @type {MouseEvent} */ { detail }) => {
    if (!button.ariaDisabled && detail < 2) job();
  });
  button.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat && event.key !== "Tab") event.preventDefault();
  });
  setTimeout(() => (button.ariaDisabled = null), PAUSE_MS);
  return button;
}

/**
 * A button whose press only brings up the question, which is the button that does the job.
 * @param {string} label
 * @param {string} question
 * @param {() => unknown} job
 */
export function carefulButton(label, question, job) {
  const button = pushButton(label, () => {
    const confirm = confirmButton(question, job);
    button.replaceWith(confirm);
    confirm.focus();
  });
  return button;
}

/**
 * A browser reports no change when the same file is chosen again, even if it was corrected since.
 * So the choice is emptied while the chooser is open.
 * @param {Record<string, string>} attributes
 * @param {(files: FileList) => void} take
 * @returns {HTMLInputElement}
 */
export function fileChooser(attributes, take) {
  const input = element("input", { type: "file", ...attributes });
  input.onchange = () => input.files.length && take(input.files);
  input.onclick = () => {
    const before = new DataTransfer();
    for (const file of input.files) before.items.add(file);
    input.value = "";
    input.oncancel = () => (input.files = before.files);
  };
  return input;
}

/** A line that says why something failed. */
export class Alert {
  node = element("p.lc-notice", { role: "alert" });

  /** @param {() => Promise<unknown>} job */
  async during(job) {
    this.node.textContent = "";
    try {
      await job();
    } catch (error) {
      this.node.textContent = `That did not work: ${error.message.replace(/\.$/, "")}.`;
    }
  }
}

/**
 * @param {Blob | string} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
