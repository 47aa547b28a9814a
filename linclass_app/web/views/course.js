/** The dialog in which a lecturer makes a course. */

import { Alert, openDialog, pushButton, saveFile } from "./dialog.js";
import { element, iconButton, setHtml } from "./dom.js";
import { field, lessonForm, menu } from "./wording.js";

/** @typedef {import("../types.js").Edit} Edit */

const TYPING_REST_MS = 300;
const EMPTY =
  "Set up the board and open the panel that you want to show. Then press Add to my course.";

class CourseEditor {
  alert = new Alert();
  list = element("ol.lc-lessons");
  about = element("div.lc-columns");
  form = element("div.lc-controls");
  preview = element("div.lc-preview.lc-prose", { role: "region", "aria-label": "Preview" });
  /**
   * As work/outline.py sends it.
   * @type {Record<string, any>}
   */
  course = {};
  index = 0;
  /**
   * What has been typed and not yet sent, by field.
   * @type {Map<string, Edit>}
   */
  typed = new Map();
  timer = 0;
  /** Edits go one after another, since each is checked first. */
  queue = Promise.resolve();

  /** @param {import("../sync/editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    const add = pushButton("Add to my course", () => this.make({ op: "capture" }, Infinity));
    add.classList.add("lc-primary");
    this.undo = pushButton("Undo", () => this.make({ op: "undo-course" }, this.index));
    this.download = pushButton("Download the course", () =>
      this.inTurn(async () =>
        saveFile((await editor.request({ ask: "file", name: "course.toml" })).text, "course.toml"),
      ),
    );
    this.examples = element("select", {
      "aria-label": "Open an example",
      onchange: () => this.make({ op: "example", value: this.examples.value }, 0),
    });
    const actions = element(
      "div.lc-row.lc-wrap",
      {},
      add,
      this.download,
      this.undo,
      element("span.lc-grow"),
      pushButton("New course", () => this.make({ op: "new-course" }, 0)),
      this.examples,
    );
    const columns = element("div.lc-course", {}, this.list, this.form, this.preview);
    this.dialog = openDialog(
      editor.display.node,
      "Course",
      actions,
      this.about,
      this.alert.node,
      columns,
    );
    this.dialog.classList.add("lc-wide");
    const commitTyped = () => this.typed.forEach((edit) => editor.commit(edit));
    editor.typing.add(commitTyped);
    this.dialog.addEventListener("close", () => {
      editor.typing.delete(commitTyped);
      this.flush();
    });
    this.inTurn(() => this.load(editor.state.lesson.key));
  }

  /** @param {() => Promise<unknown>} job */
  inTurn(job) {
    this.flush();
    this.queue = this.queue.then(() => this.alert.during(job));
  }

  /**
   * @param {Edit} edit
   * @param {number} [select] The lesson whose form is then built afresh.
   */
  make(edit, select) {
    this.inTurn(async () => {
      await this.editor.request({ ask: "check", edit });
      this.editor.commit(edit);
      await this.load(select);
    });
  }

  /** @param {Edit} edit */
  type(edit) {
    this.typed.set(`${edit.op} ${edit.name}`, edit);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), TYPING_REST_MS);
  }

  flush() {
    const edits = [...this.typed.values()];
    this.typed.clear();
    for (const edit of edits) this.make(edit);
  }

  /** @param {number | string} [select] A position, or a lesson's key. */
  async load(select) {
    const course = (this.course = await this.editor.request({ ask: "course" }));
    const wanted =
      typeof select === "string"
        ? course.lessons.findIndex((/** @type {any} */ { key }) => key === select)
        : (select ?? this.index);
    this.index = Math.max(0, Math.min(wanted, course.lessons.length - 1));
    const lesson = course.lessons[this.index];
    this.list.replaceChildren(
      ...course.lessons.map((/** @type {any} */ each, /** @type {number} */ index) =>
        this.entry(each, index),
      ),
    );
    this.examples.replaceChildren(
      element("option", {}, "Open an example"),
      ...course.examples.map((/** @type {string} */ name) => element("option", {}, name)),
    );
    this.undo.disabled = !course.canUndo;
    this.download.disabled = !lesson;
    this.preview.hidden = !lesson;
    setHtml(this.preview, lesson?.preview ?? "");
    this.showAbout(select !== undefined);
    if (select === undefined) return;
    const { index } = this;
    if (!lesson) return this.form.replaceChildren(element("p", {}, EMPTY));
    const show = pushButton("Show it", () => {
      this.make({ op: "jump", to: lesson.key });
      this.dialog.close();
    });
    const recapture = pushButton("Recapture from the board", () =>
      this.make({ op: "recapture", index }, index),
    );
    const parts = lessonForm(lesson, course, (name, value) =>
      this.type({ op: "reword", index, name, value }),
    );
    this.form.replaceChildren(
      element("div.lc-row.lc-wrap", {}, element("b.lc-grow", {}, lesson.page), show, recapture),
      ...parts,
    );
  }

  /** @param {boolean} isAfresh Otherwise what is being typed stays. */
  showAbout(isAfresh) {
    const { title, classes, positive, classNames } = this.course;
    /**
     * @param {string} name
     * @param {unknown} value
     */
    const describe = (name, value) => this.type({ op: "describe", name, value });
    const choice = menu(
      "Positive class",
      {
        "": "The second",
        ...Object.fromEntries(classNames.map((/** @type {string} */ name) => [name, name])),
      },
      positive,
      (name) => describe("positive", name),
    );
    if (!isAfresh) return this.about.lastChild.replaceWith(choice);
    const names = field("Names for classes A, B, …", classes.join(", "), (text) =>
      describe(
        "classes",
        text
          .split(",")
          .map((name) => name.trim())
          .filter(Boolean),
      ),
    );
    this.about.replaceChildren(
      field("Name of the course", title, (text) => describe("title", text)),
      names,
      choice,
    );
  }

  /**
   * @param {Record<string, any>} lesson
   * @param {number} index
   */
  entry({ title }, index) {
    /** @param {number | null} to */
    const moving = (to) => () => this.make({ op: "reorder", index, to }, to ?? index);
    const pick = element(
      "button.lc-grow",
      { "aria-pressed": index === this.index, onclick: () => this.inTurn(() => this.load(index)) },
      `${index + 1}. ${title}`,
    );
    const up = iconButton("up", "Move up", moving(index - 1));
    const down = iconButton("down", "Move down", moving(index + 1));
    up.disabled = index === 0;
    down.disabled = index === this.course.lessons.length - 1;
    return element(
      "li.lc-row",
      {},
      pick,
      ...(index === this.index
        ? [up, down, iconButton("clear", "Remove the lesson", moving(null))]
        : []),
    );
  }
}

/** @param {import("../sync/editor.js").Editor} editor */
export const openCourse = (editor) => new CourseEditor(editor);
