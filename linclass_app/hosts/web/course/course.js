/** The dialog in which a lecturer makes a course. What is typed goes straight to the store. */

import { randomId } from "../store/database.js";
import { Draft, newCourse } from "../store/draft.js";
import { Alert, openDialog, pushButton, saveFile } from "../dom/dialog.js";
import { lessonsTooLong } from "./cardfit.js";
import { CourseLists, ofLesson } from "./lists.js";
import { element, setHtml, whenChanged } from "../dom/elements.js";
import { aboutForm, controlsForm, lessonForm, positiveMenu } from "./lessonform.js";
import { openResults } from "../results/results.js";
import { thingsToMend } from "./review.js";

/** @typedef {import("../store/draft.js").Values} Values */
/** @typedef {import("./undo.js").State} State */

const TYPING_REST_MS = 300;
const EMPTY =
  "Set up the board and open the panel that you want to show. Then press Add to my course.";

export class CourseEditor {
  alert = new Alert();
  problems = element("div.lc-notice", { role: "status", "aria-label": "To mend" });
  lists = new CourseLists(this);
  about = element("div.lc-columns.lc-about");
  form = element("div.lc-controls");
  pageName = element("b.lc-grow");
  controls = element("div.lc-columns");
  sample = element("div.lc-sample.lc-prose", { role: "region", "aria-label": "Preview" });
  /** @type {Draft | null} */
  draft = null;
  /** The id of the selected lesson. */
  lesson = "";
  /**
   * The engine's last reply, and the warnings that were made from it.
   * @type {Partial<import("../protocol.js").EditableCourse> & {toMend: string[]}}
   */
  info = {
    classNames: [],
    problems: [],
    toMend: [],
    examples: [],
    measures: [],
    checks: [],
    methods: {},
  };
  /** Goes up with each change, which outdates an answer that is on its way. */
  turn = 0;
  timer = 0;
  /** Jobs that need the engine go one after another. */
  queue = Promise.resolve();

  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {import("./undo.js").UndoStack} steps
   */
  constructor(editor, steps) {
    this.editor = editor;
    this.steps = steps;
    this.documents = editor.store.documents;
    const add = pushButton("Add to my course", () => this.inTurn(() => this.capture()));
    add.classList.add("lc-primary");
    this.undo = pushButton("Undo", () => this.restore(steps.undo()));
    this.redo = pushButton("Redo", () => this.restore(steps.redo()));
    this.download = pushButton("Download the course", () =>
      this.inTurn(async () =>
        saveFile((await editor.request({ ask: "file", name: "course.toml" })).text, "course.toml"),
      ),
    );
    const actions = element(
      "div.lc-row.lc-wrap",
      {},
      ...[add, this.download, this.undo, this.redo, element("span.lc-grow"), this.lists.courses],
      pushButton("Class results", () => openResults(editor)),
      pushButton("New course", () => this.startAnother()),
      this.lists.examples,
    );
    const lessons = element("div.lc-controls", {}, this.lists.list, this.lists.removed);
    const columns = element("div.lc-course", {}, lessons, this.form, this.sample);
    const parts = [actions, this.about, columns, this.alert.node, this.problems];
    this.dialog = openDialog("Course", ...parts);
    this.dialog.classList.add("lc-wide");

    /** @type {(keys: string[], isOwn: boolean) => void} */
    const onDocuments = (keys, isOwn) => {
      if (isOwn || !keys.some((key) => key.startsWith(this.draft?.prefix))) return;
      this.showForms();
      this.askSoon();
    };
    this.documents.listeners.add(onDocuments);
    this.dialog.addEventListener("close", () => this.documents.listeners.delete(onDocuments));
    this.inTurn(() => this.ask());
  }

  /** @param {() => Promise<unknown>} job */
  inTurn(job) {
    this.queue = this.queue.then(() => this.alert.during(job));
  }

  /** Ask the engine for a sample of the card, and for what is wrong. */
  async ask() {
    const { editor, documents } = this;
    const turn = ++this.turn;
    if (!this.draft && editor.state?.draft) this.draft = new Draft(documents, editor.state.draft);
    try {
      const reply = await editor.request({ ask: "course", lesson: this.lesson });
      const tooLong = await lessonsTooLong(
        reply.cards,
        reply.review.macros,
        this.dialog.parentElement,
      );
      const info = { ...reply, toMend: [...(await thingsToMend(reply.review)), ...tooLong] };
      const { draft, hosted } = editor.state;
      const isAnother = this.draft?.id !== draft;
      const start =
        isAnother && !draft && hosted && (await editor.request({ ask: "hosted-course" }));
      if (turn !== this.turn) return;
      if (isAnother) {
        this.draft = new Draft(documents, draft, start ? start.documents : newCourse());
      }
      const isNew =
        isAnother || !this.info.examples.length || !this.draft.lessons.includes(this.lesson);
      this.info = info;
      if (isNew) this.select(info.lesson?.id ?? "");
      else this.show();
    } catch (error) {
      // A draft can be written with no engine.
      if (this.draft && !this.form.firstChild) this.select(this.draft.lessons[0] ?? "");
      throw error;
    }
  }

  askSoon() {
    this.turn++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.inTurn(() => this.ask()), TYPING_REST_MS);
  }

  /** @param {Values} values */
  stateWith(values) {
    return { draft: this.draft.id, lesson: this.lesson, values };
  }

  /**
   * @param {Values} values
   * @param {string} [lesson] The one to select afterwards. Typing has none.
   */
  change(values, lesson) {
    const { draft } = this;
    const old = Object.fromEntries(Object.keys(values).map((key) => [key, draft.get(key)]));
    const isFirst = !draft.id;
    draft.write(values);
    if (isFirst) this.editor.commit({ op: "use-draft", value: draft.id });
    const before = this.stateWith(old);
    this.lesson = lesson ?? this.lesson;
    this.steps.add(before, this.stateWith(values), lesson === undefined);
    if (lesson === undefined) this.show();
    else this.showForms();
    this.askSoon();
  }

  /** @param {State} state */
  restore({ draft, lesson, values }) {
    if (draft !== this.draft.id) this.editor.commit({ op: "use-draft", value: draft });
    this.lesson = lesson;
    if (draft) {
      this.draft = new Draft(this.documents, draft);
      this.draft.write(values);
      this.showForms();
    }
    this.show();
    this.askSoon();
  }

  /** @param {import("../protocol.js").Edit} edit One that opens another course. */
  open(edit) {
    this.inTurn(async () => {
      const before = this.stateWith({});
      this.editor.commit(edit);
      this.lesson = "";
      await this.ask();
      this.steps.add(before, this.stateWith({}));
      this.show();
    });
  }

  startAnother() {
    const draft = new Draft(this.documents, "", newCourse());
    draft.write({});
    this.open({ op: "use-draft", value: draft.id });
  }

  /** @param {string} [replacing] The key of a lesson, if it is not to be a new one. */
  async capture(replacing) {
    const { key, fields, setUp } = await this.editor.request({ ask: "capture", replacing });
    const lesson = replacing ? this.lesson : randomId();
    const position = replacing ? {} : { position: this.draft.nextPosition };
    this.change(ofLesson(lesson, { ...fields, ...position }), lesson);
    this.documents.replace(Object.fromEntries(setUp.map((each) => [each, null])));
    this.editor.commit({ op: "jump", to: key, afresh: true });
    await this.ask();
  }

  /** @param {string} lesson */
  select(lesson) {
    this.lesson = lesson;
    this.showForms();
    if (this.info.lesson?.id !== lesson && lesson) this.askSoon();
  }

  /**
   * @param {(key: string) => unknown} job It is given the selected lesson's key.
   */
  withKey(job) {
    this.inTurn(async () => {
      await this.ask();
      await job(this.info.lesson.key);
    });
  }

  /** The boxes that take typing are built only when their text comes from elsewhere. */
  showForms() {
    const { draft, lesson } = this;
    const type = (/** @type {Values} */ values) => this.change(values);
    this.about.replaceChildren(...aboutForm((name) => draft.get(name), type), element("div"));
    if (draft.lessons.includes(lesson)) {
      const showIt = (/** @type {string} */ to) => {
        this.editor.commit({ op: "jump", to, afresh: true });
        this.dialog.close();
      };
      const read = (/** @type {string} */ name) => draft.get(`lesson/${lesson}/${name}`);
      this.form.replaceChildren(
        element(
          "div.lc-row.lc-wrap",
          {},
          this.pageName,
          pushButton("Show it", () => this.withKey(showIt)),
          pushButton("Recapture from the board", () => this.withKey((key) => this.capture(key))),
        ),
        ...lessonForm(read, this.info, this.controls, (fields) => type(ofLesson(lesson, fields))),
        this.lists.earlier.node,
      );
    } else this.form.replaceChildren(element("p", {}, EMPTY), this.lists.earlier.node);
    this.show();
  }

  show() {
    const { draft, lesson, info, steps } = this;
    const { lessons } = draft;
    const shown = info.lesson?.id === lesson && lessons.includes(lesson) ? info.lesson : null;
    this.undo.disabled = !steps.past.length;
    this.redo.disabled = !steps.future.length;
    this.download.disabled = !lessons.length;
    this.pageName.textContent = shown?.page ?? "";
    this.sample.hidden = !shown;
    setHtml(this.sample, shown?.sample ?? "");
    const positive = this.about.lastElementChild;
    whenChanged(positive, JSON.stringify([info.classNames, draft.get("positive")]), () =>
      positive.replaceChildren(
        positiveMenu(info.classNames, draft.get("positive"), (values) => this.change(values)),
      ),
    );
    const onCard = draft.get(`lesson/${lesson}/controls`) ?? [];
    whenChanged(this.controls, JSON.stringify([lesson, shown?.offered, onCard]), () =>
      this.controls.replaceChildren(
        ...controlsForm(shown?.offered ?? {}, onCard, (controls) =>
          this.change(ofLesson(lesson, { controls })),
        ),
      ),
    );
    const lines = info.problems.map(({ lesson, words }) => {
      const place = lessons.includes(lesson) ? `Lesson ${lessons.indexOf(lesson) + 1}, ` : "";
      return element("p", {}, `${place}${words}. It is kept, and left out until it is mended.`);
    });
    const others = info.toMend.map((words) => element("p", {}, words));
    this.problems.replaceChildren(...lines, ...others);
    this.lists.show();
  }
}

/**
 * @param {import("../sync/editor.js").Editor} editor
 * @param {import("./undo.js").UndoStack} steps They outlive the dialog.
 */
export const openCourse = (editor, steps) => new CourseEditor(editor, steps);
