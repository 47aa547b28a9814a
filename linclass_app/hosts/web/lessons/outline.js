/** The outline to jump by, and what a student does at the end. */

import { clearAnswers } from "../store/tries.js";
import { Alert, carefulButton, openDialog, pushButton } from "../dom/dialog.js";
import { element } from "../dom/elements.js";
import { handIn } from "../sharing/handin.js";
import { saveButton } from "../work/mywork.js";
import { openResults } from "../results/results.js";

const NO_EXAM =
  "Your answers are kept in this browser and are not sent to your lecturer: hand in the " +
  "file yourself. It shows your first answers as well as your last, and each goal as you reached it. " +
  "With a course open, it holds the course's lessons alone; Share saves any other scene. " +
  "This is no exam tool, since the right answers are in the course file.";

/**
 * In lower case, without accents or marks, and with a space before each word.
 * @param {string} text
 */
const searchable = (text) =>
  ` ${text.normalize("NFKD").toLowerCase()}`.replace(/\p{M}/gu, "").replace(/[^\p{L}\d.]+/gu, " ");

/**
 * @param {import("../sync/editor.js").Editor} editor
 * @param {() => void} editCourse
 * @param {boolean} [toHandIn] Whether it shows only the course, and opens on the box for the name.
 */
export function openOutline(editor, editCourse, toHandIn = false) {
  const { documents } = editor.store;
  const alert = new Alert();
  const list = element("div.lc-outline");
  /** @type {Map<HTMLElement, string>} Each lesson's row, with the words that a search looks in. */
  const rows = new Map();
  const nothing = element("p", { hidden: "" }, "No lesson has these words.");
  const search = element("input.lc-search", {
    type: "search",
    "aria-label": "Search the lessons",
    placeholder: "Search by word or topic, such as LDA or softmax",
    oninput: () => {
      const wanted = searchable(search.value).split(" ").filter(Boolean);
      for (const [row, words] of rows) row.hidden = !wanted.every((w) => words.includes(` ${w}`));
      nothing.hidden = [...rows.keys()].some((row) => !row.hidden);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector("li:not([hidden]) button")?.click();
    },
  });
  const name = element("input", {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: 100,
    oninput: () => documents.replace({ name: name.value }),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && hand.click(),
  });
  name.value = documents.get("name") ?? "";
  const outline = editor.request({ ask: "outline" });
  const saved = element("p", { role: "status" });
  const hand = pushButton("Hand in", () => {
    if (!name.value.trim()) name.focus();
    saved.textContent = "";
    alert.during(async () => {
      const file = await handIn(
        editor,
        name.value,
        (words) => (hand.textContent = words || "Hand in"),
      );
      saved.textContent = `Saved as ${file}. Send that file to your lecturer.`;
    });
  });
  hand.classList.add("lc-primary");
  /** @param {() => void} job */
  const closing = (job) => () => {
    dialog.close();
    job();
  };
  const clear = carefulButton(
    "Clear the answers",
    "Really clear them all?",
    closing(async () => {
      clearAnswers(documents, (await outline).answers);
      editor.commit({ op: "lesson" });
    }),
  );
  const forLecturers = [
    pushButton(
      "Class results",
      closing(() => openResults(editor)),
    ),
    editor.state.courseOnly ? "" : pushButton("Edit the course", closing(editCourse)),
  ];
  const actions = element(
    "div.lc-row.lc-wrap",
    {},
    name,
    hand,
    saveButton(editor),
    clear,
    element("span.lc-grow"),
    ...(toHandIn ? [] : forLecturers),
  );
  const dialog = openDialog(
    toHandIn ? "Your answers" : "Outline",
    toHandIn ? "" : search,
    list,
    nothing,
    actions,
    saved,
    alert.node,
    element("p.lc-note", {}, NO_EXAM),
  );
  dialog.classList.toggle("lc-wide", !toHandIn);
  alert.during(async () => {
    const { groups } = await outline;
    for (const { title, lessons, isCourse } of groups.slice(0, toHandIn ? 1 : undefined)) {
      const entries = lessons.map(({ key, title, words, isFurther, isAnswered, open }) => {
        const button = element("button", {
          onclick: closing(() => editor.commit({ op: "jump", to: key })),
        });
        const row = element(
          "li",
          { value: lessons.findIndex((each) => each.key === key) + 1 },
          Object.assign(button, {
            innerHTML: title,
            ariaCurrent: key === editor.state.lesson.key ? "step" : null,
          }),
          // Not a tick, which on the card means that an answer is right.
          isAnswered ? element("span.lc-open", {}, "answered") : "",
          toHandIn && open.length ? element("span.lc-open", {}, `To do: ${open.join(", ")}`) : "",
        );
        row.classList.toggle("lc-further", isFurther && !isCourse);
        rows.set(row, searchable(words));
        return row;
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
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    search.dispatchEvent(new Event("input"));
    // On a phone the keyboard would cover the list.
    if (toHandIn) name.focus();
    else if (matchMedia("(pointer: fine)").matches) search.focus();
  });
}
