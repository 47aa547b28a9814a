/** The board of one scene with nothing round it, for a slide, a page or a notebook. It stores nothing. */

import { Follower } from "../board/follower.js";
import { Controls } from "../controls/controls.js";
import { iconButton } from "../dom/elements.js";
import { Announcer } from "../input/announcer.js";
import { editingShortcuts } from "../input/editkeys.js";
import { Gestures } from "../input/gestures.js";
import { Keyboard } from "../input/keyboard.js";
import { listenForKeys, playerShortcuts } from "../input/keys.js";
import { Readout } from "../input/readout.js";
import { Toolbar } from "../input/toolbar.js";
import { keepNoPreferences } from "../store/preferences.js";
import { NoStore } from "../store/store.js";
import { Editor } from "../sync/editor.js";

/** @typedef {import("../protocol.js").Edit} Edit */
/**
 * @typedef {object} Options
 * @property {string} page
 * @property {Edit[]} edits Those that make its scene.
 * @property {string} [theme] "light" or "dark". Otherwise it is the system's.
 * @property {boolean} [hasControls] Those of the lesson's card.
 * @property {boolean} [hasPanel]
 * @property {boolean} [hasTools] The eraser, undo and the rest, whose keys a click then takes.
 * @property {Edit} [reset] What Reset does, if not to start again on `edits`.
 */

const LOOK_MS = 100;
const root = document.documentElement;

/**
 * @param {import("../types.js").Host} host
 * @param {import("../protocol.js").Palette} palette
 * @param {Options} options
 */
export function buildFigure(host, palette, options) {
  const { page, edits, theme } = options;
  keepNoPreferences();
  root.classList.add("lc-figure");
  if (["light", "dark"].includes(theme)) root.dataset.theme = theme;
  const editor = new Editor(host, new NoStore(), { page, edits: () => edits });
  const { display } = new Follower(editor, palette);
  const toolbar = new Toolbar(editor, { zoom: (factor) => gestures.zoom(factor) });
  const gestures = new Gestures(editor, display, toolbar, new Readout(editor, display));
  gestures.zoomsByWheel = false;
  new Keyboard(editor, display, toolbar, new Announcer(editor, display, false));
  const controls = new Controls(editor);
  const reset = () => (options.reset ? editor.commit(options.reset) : editor.restart(edits));
  toolbar.node.append(iconButton("reset", "Reset", reset));
  display.main.prepend(toolbar.node);
  display.status.before(options.hasControls ? controls.node : "");
  display.node.classList.toggle("lc-with-panel", Boolean(options.hasPanel));
  display.node.classList.toggle("lc-with-tools", Boolean(options.hasTools));
  display.board.outsideChip.onclick = () => editor.commit({ op: "view" });
  editor.listeners.push(
    () => toolbar.show(),
    () => editor.isAhead || controls.show(editor.state.lesson.controls),
    () => gestures.resume(),
  );
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => display.retheme());
  if (options.hasTools) {
    listenForKeys([
      ...editingShortcuts(editor, toolbar, gestures),
      ...playerShortcuts(display.player),
    ]);
    addEventListener("pointerdown", () => focus(), true);
  } else leaveTheKeyboardOutside();
  return { editor, display };
}

/** A click in a frame would take the keyboard, and so the clicker, from the page round it. */
function leaveTheKeyboardOutside() {
  const FIELDS = "input, select";
  const giveBack = () => {
    /** @type {HTMLElement} */ (document.activeElement)?.blur();
    parent.focus();
  };
  let isByPointer = false;
  addEventListener(
    "mousedown",
    (/** @type {any} */ e) => e.target.closest(FIELDS) || e.preventDefault(),
    true,
  );
  addEventListener("pointerdown", () => (isByPointer = true), true);
  // A menu or a number needs the keyboard until it has changed.
  const isOpen = (/** @type {any} */ { target }) => target.closest?.("select, input[type=text]");
  for (const name of ["pointerup", "click"]) {
    addEventListener(name, (event) => isByPointer && !isOpen(event) && setTimeout(giveBack), true);
  }
  // A menu that closes with no change sends no event.
  const whenClosed = (/** @type {Element} */ menu) =>
    menu.matches(":open") ? setTimeout(() => whenClosed(menu), LOOK_MS) : giveBack();
  addEventListener("pointerdown", (/** @type {any} */ { target }) => {
    if (target.matches("select") && CSS.supports("selector(:open)")) {
      setTimeout(() => whenClosed(target), 3 * LOOK_MS);
    }
  });
  addEventListener("change", () => isByPointer && setTimeout(giveBack), true);
  addEventListener(
    "keydown",
    (event) => {
      isByPointer &&= Boolean(isOpen(event)) && event.key !== "Tab";
      if (!["PageDown", "PageUp"].includes(event.key)) return;
      event.preventDefault(); // or a menu or a slider would take it
      giveBack();
    },
    true,
  );
}
