/** The tab with the user's code: an editor on the site, and the open file in the app. */

import { keepFile } from "./code.js";
import { CodeBox } from "./codebox.js";
import { pushButton, saveFile } from "../dom/dialog.js";
import { element, setText } from "../dom/elements.js";
import { EarlierVersions } from "../work/earlier.js";

const FILE = "mine.py";

/** @param {import("../protocol.js").StoredWords} value */
const textOf = (value) => String(value?.text ?? "");

export class CodeView {
  box = new CodeBox(() => this.run());
  earlier = new EarlierVersions();
  status = element("p.lc-note.lc-grow", { role: "status" });
  error = element("pre.lc-error", { role: "alert" });
  printed = element("pre.lc-printed", { role: "log", "aria-label": "Printed", tabindex: 0 });
  runButton = pushButton("Run", () => this.run());
  keep = pushButton("Keep as my answer", () => keepFile(this.editor));
  starter = pushButton("Starter", () => this.replace(this.card.code.starter));
  download = pushButton("Download", () => saveFile(this.text, FILE));
  /** @type {import("../protocol.js").CodeBlock | null} */
  block = null;
  isRunning = false;

  /** @param {import("../sync/editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.documents = editor.store.documents;
    this.isEditable = Boolean(editor.host.runsCode);
    this.box.area.readOnly = !this.isEditable;
    this.box.area.oninput = () => this.write(this.box.area.value);
    this.runButton.classList.add("lc-primary");
    this.runButton.title = "Run (Ctrl + Enter or ⌘ + Enter)";
    this.starter.title = "Go back to the starter. Your code stays, as an earlier version.";
    this.download.title = `Save this code as ${FILE}`;
    const buttons = this.isEditable ? [this.runButton, this.starter] : [this.keep];
    const bar = element("div.lc-row", {}, ...buttons, this.download, this.status);
    const below = element(
      "div.lc-code-output",
      {},
      this.error,
      this.printed,
      this.isEditable ? this.earlier.node : "",
    );
    this.node = element("div.lc-code", {}, this.box.node, bar, below);
    editor.listeners.push(this.render);
  }

  get card() {
    return this.editor.state.lesson;
  }

  get key() {
    return `${this.card.answer.prefix}code`;
  }

  /** What came of this lesson's code, or of the app's file. */
  get report() {
    const { report } = this.block;
    return report && [null, this.card.answer.prefix].includes(report.lesson) ? report : null;
  }

  get text() {
    if (!this.isEditable && this.report) return this.report.source;
    const written = this.documents.get(this.key);
    return written ? textOf(written) : this.card.code.starter;
  }

  /** @param {string} text */
  write(text) {
    const { answer, code } = this.card;
    this.documents.write({ [this.key]: { lesson: answer.lesson, asked: code.asked, text } });
  }

  /** @param {string} text What it displaces stays, as an earlier version. */
  replace(text) {
    this.documents.startNewVersions();
    this.write(text);
  }

  async run() {
    if (this.isRunning) return;
    const { editor, text: source } = this;
    const lesson = this.card.answer.prefix;
    if (!this.documents.get(this.key)) this.write(source);
    this.isRunning = true;
    editor.tell("");
    try {
      const { methods, run } = await editor.request({ ask: "run", source, lesson });
      this.documents.replace({ [`${lesson}run`]: run });
      if (lesson === this.card.answer.prefix) editor.commit({ op: "ran", methods });
    } catch (error) {
      editor.tell(editor.told || `The code was not run: ${error.message}.`);
    }
    this.isRunning = false;
    this.render();
  }

  /** Whose line the board shows, and what to do next. */
  get words() {
    const { report, block, isEditable } = this;
    if (this.isRunning) return "Running…";
    if (!report && !isEditable) {
      return `The line is not yours yet. Download this, and run: linclass ${FILE}`;
    }
    if (!report) return `The line is not yours yet${block.lead && ` (${block.lead})`}. Press Run.`;
    if (report.source !== this.text) return "The code has changed since it ran. Press Run.";
    const other = block.lead && `The line is not yours (${block.lead}).`;
    const line = report.leads ? "Your code is on the board." : other;
    return isEditable ? line : `${line} Save ${report.filename} in your editor to refit.`;
  }

  /** @param {import("../protocol.js").CodeBlock} block */
  show(block) {
    this.block = block;
    this.render();
  }

  render = () => {
    if (!this.block || !this.card.code) return;
    const { report, text, key } = this;
    setText(this.status, this.words);
    setText(this.error, report?.error ?? "");
    setText(this.printed, report?.printed ?? "");
    const isKept = textOf(this.documents.get(key)) === text;
    setText(this.keep, isKept ? "Kept as my answer" : "Keep as my answer");
    this.keep.disabled = isKept;
    this.keep.hidden = !report;
    this.download.hidden = Boolean(report) && !this.isEditable;
    this.starter.disabled = text === this.card.code.starter;
    this.earlier.show((most) =>
      this.documents.earlier(key, most, textOf).map(({ value, time }) => ({
        key,
        text: textOf(value),
        time,
        restore: () => this.replace(textOf(value)),
      })),
    );
    this.box.show(text, report?.source === text ? report.line : null);
  };

  dispose() {
    this.editor.listeners = this.editor.listeners.filter((each) => each !== this.render);
  }
}
