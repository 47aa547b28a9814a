/** Puts the editor together with its board, toolbar, lesson card and keys, for the app and the site. */

import { Follower } from "../board/follower.js";
import { openCourse } from "../course/course.js";
import { UndoStack } from "../course/undo.js";
import { openDialog } from "../dom/dialog.js";
import { element, iconButton } from "../dom/elements.js";
import { NO_FULL_SCREEN, present } from "../dom/presenting.js";
import { useMacros } from "../draw/formulas.js";
import { CodeView } from "../exercises/codeview.js";
import { onDroppedFiles, openImport } from "../importing/importing.js";
import { openTable } from "../importing/table.js";
import { Announcer } from "../input/announcer.js";
import { BOARD_KEYS, Keyboard } from "../input/keyboard.js";
import { Gestures } from "../input/gestures.js";
import { keyList, listenForKeys } from "../input/keys.js";
import { Readout } from "../input/readout.js";
import { Toolbar } from "../input/toolbar.js";
import { LessonCard } from "../lessons/card.js";
import { openOutline } from "../lessons/outline.js";
import { openOverview, showWaysOn } from "../lessons/overview.js";
import { openSaving, preparePrinting } from "../sharing/saving.js";
import { openShare } from "../sharing/share.js";
import { Store } from "../store/store.js";
import { Editor } from "../sync/editor.js";
import { keepFocus } from "./focus.js";
import { addSkipLinks } from "./skiplinks.js";
import { POINTER_HINTS, shortcutsOf } from "./shortcuts.js";

/**
 * @typedef {object} Stage
 * @property {Editor} editor
 * @property {import("../board/display.js").Display} display
 * @property {Record<string, () => unknown>} jobs What the host's own buttons can ask for, by name.
 */

/** How long the clicker waits for a typed number, which may turn out to be no edit. */
const EDIT_WAIT_MS = 1500;

/**
 * @param {import("../types.js").Host} host
 * @param {import("../protocol.js").Palette} palette
 * @param {import("./arrival.js").Arrival} arrival
 * @returns {Promise<Stage>}
 */
export async function buildStage(host, palette, arrival) {
  const editor = new Editor(host, await new Store(arrival.place).open(), arrival);
  const { display } = new Follower(editor, palette);
  const courseSteps = new UndoStack();
  /** @type {Stage["jobs"]} */
  const jobs = {
    keys: () => openDialog("Keys", keyList(shortcuts, [...BOARD_KEYS, ...POINTER_HINTS])),
    course: () => openCourse(editor, courseSteps),
    import: () => openImport(editor),
    outline: () => openOutline(editor, jobs.course),
    overview: () => openOverview(editor),
    present: () => present(),
    share: () => openShare(editor, display),
    table: () => openTable(editor),
  };
  const stage = { editor, display, jobs };
  const toolbar = new Toolbar(editor, { zoom: (factor) => gestures.zoom(factor), help: jobs.keys });
  const gestures = new Gestures(editor, display, toolbar, new Readout(editor, display));
  const card = new LessonCard(editor, display, (toHandIn) =>
    openOutline(editor, jobs.course, toHandIn),
  );
  new Keyboard(editor, display, toolbar, new Announcer(editor, display, true));
  const shortcuts = shortcutsOf(stage, toolbar, gestures);
  /** @type {(value?: unknown) => void} */
  let onEdit = () => {};
  listenForKeys(
    shortcuts,
    () => new Promise((resolve) => setTimeout((onEdit = resolve), EDIT_WAIT_MS)),
  );

  display.main.prepend(toolbar.node);
  display.main.append(element("p.lc-note.lc-no-full-screen", {}, NO_FULL_SCREEN));
  display.side.prepend(card.node);
  display.board.outsideChip.onclick = () => editor.commit({ op: "view" });
  display.panels.moreViews.code = () => new CodeView(editor);
  display.panels.bar.lastChild.before(
    iconButton("save", "Save the panel", () => openSaving(editor, display)),
  );
  showWaysOn(editor, display.side);
  addSkipLinks(display);
  keepFocus(display, card.node);
  preparePrinting(display);
  onDroppedFiles(display.main, (files) => openImport(editor, files));
  followThePage(editor, arrival);
  editor.listeners.push(
    () => useMacros(editor.state.macros),
    () => editor.isAhead && onEdit(),
    () => (document.documentElement.dataset.shows = editor.state.courseOnly ? "course" : "all"),
    () => toolbar.show(),
    () => card.show(),
    () => gestures.resume(),
  );
  return stage;
}

/**
 * Tells the work what happens to its page.
 * @param {Editor} editor
 * @param {import("./arrival.js").Arrival} arrival
 */
function followThePage(editor, arrival) {
  const { client, store } = editor;
  addEventListener("online", () => client.check());
  addEventListener("pagehide", () => client.leave());
  // A page that Back takes from the browser's cache holds work that may have moved on since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // A tab that was frozen in the background has missed the other tabs' messages.
  addEventListener("visibilitychange", () => document.hidden || store.catchUp());
  addEventListener("beforeunload", (event) => store.lacks.writing && event.preventDefault());
  arrival.onLink((edit) => editor.commit(edit));
  let lesson = "";
  editor.listeners.push(() => {
    if (editor.state.lesson.key !== lesson) arrival.takeLinkOff();
    lesson = editor.state.lesson.key;
  });
}
