/** The outline to jump by, and what a student does at the end. */

import { Alert, carefulButton, openDialog, pushButton } from "./dialog.js";
import { element } from "./dom.js";
import { handIn } from "./handin.js";

const NO_EXAM =
  "Your answers are kept in this browser and are not sent to your lecturer: hand in the " +
  "file yourself. It shows each lesson as you last left it. " +
  "This is no exam tool, since the right answers are in the course file.";

/**
 * @param {import("../sync/editor.js").Editor} editor
 * @param {() => void} editCourse
 */
export function openOutline(editor, editCourse) {
  const alert = new Alert();
  const list = element("div.lc-outline");
  const name = element("input", {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: 100,
  });
  const hand = pushButton("Hand in", () =>
    alert.during(() =>
      handIn(editor, name.value, (words) => (hand.textContent = words || "Hand in")),
    ),
  );
  hand.classList.add("lc-primary");
  /** @param {() => void} job */
  const closing = (job) => () => {
    dialog.close();
    job();
  };
  const clear = carefulButton(
    "Clear the answers",
    "Really clear them all?",
    closing(() => editor.commit({ op: "clear-answers" })),
  );
  const actions = element(
    "div.lc-row.lc-wrap",
    {},
    name,
    hand,
    clear,
    element("span.lc-grow"),
    pushButton("Edit the course", closing(editCourse)),
  );
  const dialog = openDialog(
    editor.display.node,
    "Outline",
    list,
    actions,
    alert.node,
    element("p.lc-note", {}, NO_EXAM),
  );
  dialog.classList.add("lc-wide");
  alert.during(async () => {
    const { groups } = await editor.request({ ask: "outline" });
    for (const { title, lessons, isCourse } of groups) {
      const entries = lessons.map((/** @type {any} */ { key, title }) => {
        const button = element("button", {
          onclick: closing(() => editor.commit({ op: "jump", to: key })),
        });
        return element(
          "li",
          {},
          Object.assign(button, {
            innerHTML: title,
            ariaCurrent: key === editor.state.lesson.key ? "step" : null,
          }),
        );
      });
      list.append(
        element(
          isCourse ? "section.lc-of-course" : "section",
          {},
          element("h3", {}, title),
          element(isCourse ? "ol" : "ul", {}, ...entries),
        ),
      );
    }
    list.querySelector("[aria-current]")?.focus();
  });
}
