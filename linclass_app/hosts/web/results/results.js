/** Class results. The dialog holds the marks, so they go when it closes and nobody else has them. */

import { isPresenting, present } from "../dom/presenting.js";
import { Alert, openDialog, pushButton, saveFile } from "../dom/dialog.js";
import { element, iconButton } from "../dom/elements.js";
import { Reader, chosen, dropped } from "./files.js";
import { filesScreen, lessonScreen } from "./screens.js";

/** @typedef {import("./files.js").Found} Found */

/** A batch is sent once it has this many files or characters. */
const BATCH = { files: 20, length: 4_000_000 };
/** @type {Record<string, number>} */
const SCROLLS = { PageDown: 1, ArrowDown: 1, PageUp: -1, ArrowUp: -1 };
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowLeft: -1 };

class ClassResults {
  alert = new Alert();
  screen = element("div.lc-results-screen", { tabindex: -1 });
  progress = element("progress", { "aria-label": "Files read", hidden: "" });
  place = element("span");
  /** @type {import("../protocol.js").Marked[]} */
  marked = [];
  /** @type {import("../protocol.js").Results | null} */
  results = null;
  /** @type {import("../draw/plot.js").Plot[]} */
  plots = [];
  /** The files' screen is 0, and the lessons follow. */
  index = 0;
  queue = Promise.resolve();

  /** @param {import("../sync/editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    const input = element("input", {
      type: "file",
      multiple: "",
      hidden: "",
      "aria-label": "Hand-ins",
      onchange: () => {
        this.add([...input.files].map((file) => chosen(file)));
        input.value = "";
      },
    });
    this.chooser = element(
      "div.lc-results-drop",
      {},
      pushButton("Choose files", () => input.click()),
      element(
        "span",
        {},
        "or drop the hand-ins here: files, a folder, or your course platform's zip.",
      ),
      this.progress,
    );
    this.previous = iconButton("previous", "Previous screen", () => this.step(-1), "Page Up");
    this.next = iconButton("next", "Next screen", () => this.step(1), "Page Down");
    this.answer = this.toggle("Show the answer", "lc-with-answer");
    this.names = this.toggle("Show names", "lc-with-names");
    this.save = pushButton("Save the marks", () => this.saveMarks("xlsx"));
    this.save.title = "Save a workbook for Excel or another spreadsheet";
    this.saveCsv = pushButton("CSV", () => this.saveMarks("csv"));
    this.saveCsv.title = "Save the marks as CSV";
    this.present = pushButton("", () => {
      present();
      if (isPresenting() && !this.index) this.show(1);
    });
    this.present.append(
      element("span.lc-starts", {}, "Present"),
      element("span.lc-stops", {}, "Stop presenting"),
    );
    this.dialog = openDialog("Class results", this.alert.node, this.screen, input);
    this.dialog.classList.add("lc-results");
    this.dialog
      .querySelector("h2")
      .after(
        this.previous,
        this.place,
        this.next,
        this.answer,
        this.names,
        this.save,
        this.saveCsv,
        this.present,
      );
    this.listen();
    this.inTurn(() => this.ask(this.marked));
  }

  listen() {
    const { dialog } = this;
    dialog.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in SCROLLS) this.scrollOrStep(SCROLLS[event.key]);
      else if (event.key in STEPS) this.step(STEPS[event.key]);
      else if (event.key === "Escape" && isPresenting()) present(false);
      else if (event.key.toLowerCase() === "a") this.answer.click();
      // Some clickers send F5, and a reload would lose the marks.
      else if (event.key !== "F5" || !isPresenting()) return;
      event.preventDefault();
    });
    for (const type of ["dragenter", "dragover", "drop"]) {
      dialog.addEventListener(type, (/** @type {DragEvent} */ event) => {
        event.preventDefault();
        event.stopPropagation();
        if (type === "drop") this.add(dropped(event.dataTransfer));
      });
    }
    dialog.addEventListener("close", () => this.disposeOfPlots());
  }

  /**
   * @param {string} label
   * @param {string} name The dialog has this class while the button is down.
   */
  toggle(label, name) {
    const button = pushButton(label, () => {
      button.ariaPressed = String(this.dialog.classList.toggle(name));
    });
    button.ariaPressed = "false";
    return button;
  }

  /** @param {() => Promise<unknown>} job */
  inTurn(job) {
    this.queue = this.queue.then(() => this.alert.during(job));
  }

  /** @param {import("../protocol.js").Marked[]} marked */
  async ask(marked) {
    this.results = await this.editor.request({ ask: "results", marked });
    this.marked = marked;
    if (this.dialog.open) this.show(0);
  }

  /** @param {Found[] | Promise<Found[]>} given */
  add(given) {
    this.inTurn(async () => {
      await this.ask(this.marked);
      this.progress.removeAttribute("value");
      this.progress.hidden = false;
      try {
        await this.ask([...this.marked, ...(await this.mark(await given))]);
      } finally {
        this.progress.hidden = true;
      }
    });
  }

  /**
   * The next batch is read while the engine marks the last one.
   * @param {Found[]} found
   */
  async mark(found) {
    /** @type {import("../protocol.js").Marked[]} */
    const marked = [];
    const reader = new Reader(this.results.limits);
    /** @param {import("../protocol.js").SentFile[]} files */
    const send = async (files) => {
      marked.push(...(await this.editor.request({ ask: "mark", files })).marked);
      Object.assign(this.progress, { max: reader.known, value: reader.opened });
    };
    let [batch, length, sent] = [[], 0, Promise.resolve()];
    for await (const { name, text, reason } of reader.all(found)) {
      if (!this.dialog.open) return [];
      if (reason) {
        marked.push({ file: name, reason });
        continue;
      }
      if (batch.length === BATCH.files || length + text.length > BATCH.length) {
        await sent;
        [batch, length, sent] = [[], 0, send(batch)];
      }
      batch.push({ name, text });
      length += text.length;
    }
    await sent;
    await send(batch);
    return marked;
  }

  /** @param {"csv" | "xlsx"} form */
  saveMarks(form) {
    this.inTurn(async () => {
      const { text } = await this.editor.request({ ask: "marks", marked: this.marked, form });
      const content = form === "csv" ? text : Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
      saveFile(new Blob([content]), `linclass-marks.${form}`);
    });
  }

  /**
   * A clicker goes through a long list before it leaves the screen.
   * @param {number} way
   */
  scrollOrStep(way) {
    for (const list of this.screen.querySelectorAll(".lc-scrolls")) {
      const before = list.scrollTop;
      list.scrollTop += way * 0.85 * list.clientHeight;
      if (Math.abs(list.scrollTop - before) > 2) return;
    }
    this.step(way);
  }

  /** @param {number} way */
  step(way) {
    const index = this.index + way;
    // The files' screen names students, so a presentation does not go back to it.
    if (index >= Number(isPresenting()) && index <= this.results?.lessons.length) this.show(index);
  }

  disposeOfPlots() {
    for (const plot of this.plots.splice(0)) plot.dispose();
  }

  /** @param {number} index */
  show(index) {
    const { lessons } = this.results;
    const lesson = lessons[(this.index = index) - 1];
    this.disposeOfPlots();
    this.screen.replaceChildren(
      ...(lesson ? lessonScreen(lesson, this.plots) : filesScreen(this.results, this.chooser)),
    );
    if (this.answer.ariaPressed === "true") this.answer.click();
    this.place.textContent = lesson ? `${index} of ${lessons.length}` : "Files";
    this.answer.disabled = !lesson?.exercises.some(({ answers }) => answers.verdict);
    this.names.disabled = this.previous.disabled = !lesson;
    this.next.disabled = index === lessons.length;
    this.present.disabled = !lessons.length && !isPresenting();
    this.save.disabled = this.saveCsv.disabled = !this.results.students;
    // The button that had the focus may now be disabled, and the keys would go nowhere.
    if (!this.dialog.querySelector("button:focus:enabled")) this.screen.focus();
  }
}

/** @param {import("../sync/editor.js").Editor} editor */
export const openResults = (editor) => new ClassResults(editor);
