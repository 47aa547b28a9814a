/** The Course dialog's list of lessons, its menus of courses, and its earlier versions. */

import { textOf } from "../store/documents.js";
import { allDrafts } from "../store/draft.js";
import { carefulButton, pushButton } from "../dom/dialog.js";
import { element, iconButton, removeButton, whenChanged } from "../dom/elements.js";
import { EarlierVersions } from "../work/earlier.js";
import { TYPED_FIELDS } from "./lessonform.js";

/** @typedef {import("../store/draft.js").Values} Values */

/**
 * @param {string} lesson
 * @param {Values} fields
 */
export const ofLesson = (lesson, fields) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [`lesson/${lesson}/${name}`, value]),
  );

export class CourseLists {
  list = element("ol.lc-lessons");
  removed = element("details");
  earlier = new EarlierVersions();

  /** @param {import("./course.js").CourseEditor} course */
  constructor(course) {
    this.course = course;
    this.courses = element("select", {
      "aria-label": "My courses",
      onchange: () => this.course.open({ op: "use-draft", value: this.courses.value }),
    });
    this.examples = element("select", {
      "aria-label": "Open an example",
      onchange: () => this.course.open({ op: "example", value: this.examples.value }),
      // In the closed list, an arrow would open the first example at once.
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (!event.key.startsWith("Arrow") || !this.examples.showPicker) return;
        event.preventDefault();
        this.examples.showPicker();
      },
    });
  }

  show() {
    this.showLessons();
    this.showMenus();
    this.showEarlier();
  }

  /** @param {string} lesson */
  titleOf(lesson) {
    return this.course.draft.get(`lesson/${lesson}/title`) || "Untitled";
  }

  showLessons() {
    const { draft } = this.course;
    const { lessons, removedLessons } = draft;
    const titles = [lessons, removedLessons].map((ids) => ids.map((id) => [id, this.titleOf(id)]));
    whenChanged(this.list, JSON.stringify([draft.id, titles, this.course.lesson]), () => {
      this.list.replaceChildren(
        ...lessons.map((lesson, index) => this.entry(lesson, index, lessons)),
      );
      const back = (/** @type {string} */ lesson) =>
        pushButton(`Bring back ${this.titleOf(lesson)}`, () =>
          this.course.change(
            ofLesson(lesson, { position: this.course.draft.nextPosition }),
            lesson,
          ),
        );
      const erase = carefulButton("Delete this course", "Delete it for good?", () => {
        this.course.documents.remove(this.course.draft.prefix);
        this.course.steps.past = this.course.steps.future = [];
        this.course.editor.commit({ op: "use-draft", value: "" });
        this.course.inTurn(() => this.course.ask());
      });
      this.removed.hidden = !draft.id;
      this.removed.replaceChildren(
        element("summary", {}, removedLessons.length ? "Removed lessons, and more" : "More"),
        element("div.lc-controls", {}, ...removedLessons.map(back), erase),
      );
    });
  }

  /**
   * @param {string} lesson
   * @param {number} index
   * @param {string[]} lessons
   */
  entry(lesson, index, lessons) {
    const isSelected = lesson === this.course.lesson;
    const pick = element(
      "button.lc-grow",
      { "aria-pressed": isSelected, onclick: () => this.course.select(lesson) },
      `${index + 1}. ${this.titleOf(lesson)}`,
    );
    const moving = (/** @type {number} */ by) => () =>
      this.course.change(this.course.draft.moving(lesson, by), lesson);
    const up = Object.assign(iconButton("up", "Move up", moving(-1)), { disabled: index === 0 });
    const down = iconButton("down", "Move down", moving(1));
    down.disabled = index === lessons.length - 1;
    const remove = removeButton("Remove the lesson", () =>
      this.course.change(
        ofLesson(lesson, { position: null }),
        lessons[index + 1] ?? lessons[index - 1] ?? "",
      ),
    );
    return element("li.lc-row", {}, pick, ...(isSelected ? [up, down, remove] : []));
  }

  showMenus() {
    const { hosted } = this.course.editor.state;
    const drafts = allDrafts(this.course.documents).map((each) => {
      const isCopy = hosted && each.get("id") === hosted;
      const count = each.lessons.length;
      const about = isCopy ? "your copy" : `${count} lesson${count === 1 ? "" : "s"}`;
      return [each.id, `${each.get("title") || "Untitled"} (${about})`];
    });
    const options = [["", hosted ? "The published course" : "No course"], ...drafts];
    whenChanged(this.courses, JSON.stringify(options), () =>
      this.courses.replaceChildren(
        ...options.map(([value, name]) => element("option", { value }, name)),
      ),
    );
    Object.assign(this.courses, { value: this.course.draft.id, hidden: !drafts.length });
    const examples = ["Open an example", ...this.course.info.examples];
    whenChanged(this.examples, String(examples), () =>
      this.examples.replaceChildren(...examples.map((name) => element("option", {}, name))),
    );
    this.examples.selectedIndex = 0;
  }

  showEarlier() {
    const { draft, lesson, documents } = this.course;
    const keys = ["title", "classes", ...TYPED_FIELDS.map((name) => `lesson/${lesson}/${name}`)];
    const versions = (/** @type {number} */ most) =>
      keys.flatMap((key) =>
        documents.earlier(draft.prefix + key, most).map(({ value, time }) => ({
          key: draft.prefix + key,
          text: textOf(value),
          time,
          restore: () => {
            documents.startNewVersions();
            this.course.change({ [key]: value }, this.course.lesson);
          },
        })),
      );
    this.earlier.show(versions);
  }
}
