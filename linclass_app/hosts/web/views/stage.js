/** Puts the editor together with its toolbar, lesson card and keys. */

import { Store } from "../store/store.js";
import { UndoStack } from "../store/undo.js";
import { Editor } from "../sync/editor.js";
import { Gestures } from "../input/gestures.js";
import { keyList, listenForKeys, playerShortcuts } from "../input/keys.js";
import { openDialog } from "./dialog.js";
import { openCourse } from "./course.js";
import { openOverview, showWaysOn } from "./overview.js";
import { onDroppedFiles, openImport } from "./importing.js";
import { openOutline } from "./outline.js";
import { useMacros } from "./formulas.js";
import { Lesson } from "./lesson.js";
import { NO_FULL_SCREEN, PRESENTING_KEYS, isPresenting, present } from "../input/present.js";
import { qrShortcuts } from "./qr.js";
import { Readout } from "./readout.js";
import { element, iconButton } from "./dom.js";
import { openSaving, preparePrinting } from "./saving.js";
import { openShare } from "./share.js";
import { openTable } from "./table.js";
import { Toolbar, ZOOM_STEP } from "./toolbar.js";
import { TOOLS } from "../input/tools.js";

/** How long the clicker waits for a typed number, which may turn out to be no edit. */
const EDIT_WAIT_MS = 1500;

/** @type {[string, string][]} */
const POINTER_HINTS = [
  ["Wheel, pinch", "Zoom"],
  ["Shift + drag", "Pan, with any tool"],
  ["Alt + drag", "Move one outlier without its cluster"],
];

/**
 * @param {import("../types.js").Host} host
 * @param {import("../protocol.js").Palette} palette
 * @param {import("../sync/address.js").Arrival} arrival
 */
export async function buildStage(host, palette, arrival) {
  const store = await new Store(arrival.mark.key, arrival.home).open();
  const editor = new Editor(host, palette, store, arrival);
  const { display } = editor;
  const toolbar = new Toolbar(editor, {
    zoom: (factor) => gestures.zoom(factor),
    help: () => jobs.keys(),
  });
  const gestures = new Gestures(editor, toolbar, new Readout(editor));
  const courseSteps = new UndoStack();
  const lesson = new Lesson(editor, (toHandIn) => openOutline(editor, jobs.course, toHandIn));

  /** @type {import("../input/keys.js").Shortcut[]} */
  const shortcuts = [
    ...qrShortcuts(editor),
    ...PRESENTING_KEYS,
    {
      keys: [..."1234567890"],
      shown: "1 to 9, 0",
      does: "Choose a class",
      run: (key) => toolbar.chooseClass((Number(key) + 9) % 10),
    },
    { keys: ["n"], does: "Add a class", run: () => toolbar.addClass.click() },
    ...Object.entries(TOOLS).map(([slug, { name, key }]) => ({
      keys: [key.toLowerCase()],
      does: name,
      run: () => toolbar.chooseTool(slug),
    })),
    { keys: ["ctrl+z"], shown: "Ctrl + Z", does: "Undo", run: () => editor.commit({ op: "undo" }) },
    {
      keys: ["ctrl+y", "ctrl+shift+z"],
      shown: "Ctrl + Y",
      does: "Redo",
      run: () => editor.commit({ op: "redo" }),
    },
    {
      keys: ["+", "=", "-"],
      shown: "+ −",
      does: "Zoom in or out",
      run: (key) => gestures.zoom(key === "-" ? ZOOM_STEP : 1 / ZOOM_STEP),
    },
    { keys: ["f"], does: "Fit the view to the points", run: () => editor.commit({ op: "view" }) },
    {
      keys: ["escape"],
      shown: "Esc",
      does: "Abandon a drag, or stop presenting",
      run: () => (gestures.active ? gestures.cancel() : present(false)),
      when: () => Boolean(gestures.active) || isPresenting(),
    },
    ...playerShortcuts(display.player),
    {
      keys: ["pageup", "pagedown"],
      shown: "PageUp, PageDown",
      does: "Previous or next lesson. While presenting, a hidden answer shows first.",
      run: (key) =>
        editor.commit(
          key === "pageup"
            ? { op: "walk", by: -1 }
            : { op: "walk", by: 1, reveals: isPresenting() },
        ),
    },
    { keys: ["g"], does: "Go to a lesson in the outline", run: () => jobs.outline() },
    { keys: ["r"], does: "Reset the lesson", run: () => editor.commit({ op: "lesson" }) },
    { keys: ["?"], does: "This list", run: () => jobs.keys() },
  ];
  /** @type {(value?: unknown) => void} */
  let onEdit = () => {};
  listenForKeys(
    shortcuts,
    () => new Promise((resolve) => setTimeout((onEdit = resolve), EDIT_WAIT_MS)),
  );

  /** @type {Record<string, () => unknown>} What the host's own buttons can ask for, by name. */
  const jobs = {
    keys: () => openDialog(display.node, "Keys", keyList(shortcuts, POINTER_HINTS)),
    course: () => openCourse(editor, courseSteps),
    import: () => openImport(editor),
    outline: () => openOutline(editor, jobs.course),
    overview: () => openOverview(editor),
    present: () => present(),
    share: () => openShare(editor),
    table: () => openTable(editor),
  };

  display.main.prepend(toolbar.node);
  display.main.append(element("p.lc-note.lc-no-full-screen", {}, NO_FULL_SCREEN));
  display.side.prepend(lesson.node);
  showWaysOn(editor);
  display.panels.bar.lastChild.before(
    iconButton("save", "Save the panel", () => openSaving(editor)),
  );
  preparePrinting(display);
  onDroppedFiles(display.main, (files) => openImport(editor, files));
  editor.listeners.push(
    () => useMacros(editor.state.macros),
    () => editor.isAhead && onEdit(),
    () => (document.documentElement.dataset.shows = editor.state.courseOnly ? "course" : "all"),
    () => toolbar.show(),
    () => lesson.show(),
    () => gestures.resume(),
  );
  return { editor, jobs };
}
