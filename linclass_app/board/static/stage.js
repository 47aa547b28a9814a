/** Puts the editor together with its toolbar, lesson card and keys. */

import { Editor } from "./editor.js";
import { Gestures } from "./gestures.js";
import { saveBoard } from "./images.js";
import { keyList, listenForKeys, playerShortcuts } from "./keys.js";
import { Lesson } from "./lesson.js";
import { PRESENTING_KEYS, isPresenting, present } from "./present.js";
import { Readout } from "./readout.js";
import { Toolbar, ZOOM_STEP } from "./toolbar.js";
import { TOOLS } from "./tools.js";

/** @type {[string, string][]} */
const POINTER_HINTS = [
  ["Wheel, pinch", "Zoom"],
  ["Shift + drag", "Pan, with any tool"],
  ["Alt + drag", "Move one outlier without its cluster"],
];

/** @param {any} data @param {URL} previewUrl @returns {Editor} */
export function buildStage(data, previewUrl) {
  const editor = new Editor(data, previewUrl);
  const { display } = editor;
  const toolbar = new Toolbar(editor, { zoom: (factor) => gestures.zoom(factor), help: () => help.showModal() });
  const gestures = new Gestures(editor, toolbar, new Readout(editor));
  const lesson = new Lesson(editor);

  /** @type {import("./keys.js").Shortcut[]} */
  const shortcuts = [
    { keys: [..."1234567890"], shown: "1 to 9, 0", does: "Choose a class", run: (key) => toolbar.chooseClass((Number(key) + 9) % 10) },
    { keys: ["n"], does: "Add a class", run: () => toolbar.addClass.click() },
    ...Object.entries(TOOLS).map(([slug, { name, key }]) => ({ keys: [key.toLowerCase()], does: name, run: () => toolbar.chooseTool(slug) })),
    { keys: ["ctrl+z"], shown: "Ctrl + Z", does: "Undo", run: () => editor.commit({ op: "undo" }) },
    { keys: ["ctrl+y", "ctrl+shift+z"], shown: "Ctrl + Y", does: "Redo", run: () => editor.commit({ op: "redo" }) },
    { keys: ["+", "=", "-"], shown: "+ −", does: "Zoom in or out", run: (key) => gestures.zoom(key === "-" ? ZOOM_STEP : 1 / ZOOM_STEP) },
    { keys: ["f"], does: "Fit the view to the points", run: () => editor.commit({ op: "view" }) },
    {
      keys: ["escape"],
      shown: "Esc",
      does: "Abandon a drag, or stop presenting",
      run: () => (gestures.active ? gestures.cancel() : present(false)),
      when: () => !help.open && (Boolean(gestures.active) || isPresenting()),
    },
    ...playerShortcuts(display.player),
    { keys: ["pageup", "pagedown"], shown: "PageUp, PageDown", does: "Previous or next lesson", run: (key) => lesson.go(key === "pageup" ? -1 : 1) },
    { keys: ["r"], does: "Reset the lesson", run: () => lesson.go(0) },
    ...PRESENTING_KEYS,
    { keys: ["?"], does: "This list", run: () => (help.open ? help.close() : help.showModal()) },
  ];
  const help = keyList(shortcuts, POINTER_HINTS);
  listenForKeys(shortcuts);

  // These buttons are Streamlit's, in ui/sharing.py, but only the browser can do their work.
  const jobs = { present: () => present(), "save-svg": () => saveBoard(display, "svg"), "save-png": () => saveBoard(display, "png") };
  addEventListener("click", (/** @type {any} */ { target }) => {
    for (const [key, job] of Object.entries(jobs)) if (target.closest?.(`.st-key-${key} button`)) job();
  }, true);

  display.main.prepend(toolbar.node);
  display.side.prepend(lesson.node);
  display.node.append(help);
  editor.onChange = () => {
    toolbar.show();
    lesson.show();
  };
  return editor;
}
