/** Keyboard shortcuts, and the list of them. */

import { element } from "../dom/elements.js";
import { preference, setPreference } from "../store/preferences.js";

/**
 * @typedef {{keys: string[], shown?: string, does: string, act: (key: string) => void, when?: () =>
 *   boolean, inDialog?: boolean}} Shortcut
 */

/** Where keys already mean something. */
const OWNS_ALL_KEYS = `dialog, [role=dialog], [role=listbox], [role=menu],
  [role=combobox][aria-expanded=true]`;
/** These take every key but the clicker's. */
const TEXT_BOXES = `textarea, [contenteditable],
  input:not([type=checkbox], [type=range], [type=radio], [role=combobox])`;
const SEARCH_BOXES = "input[role=combobox]";
const SLIDERS = "[role=slider], [type=range]";
/** These keep their keys only if the keyboard led there: a click leaves focus behind unasked. */
const LISTS = "select, [role=combobox]";
const CONTROLS = "input, button, a, summary";
const NO_LETTERS = "no-letter-keys";
const CLICKER_KEYS = ["pageup", "pagedown"];
const PLAYER_KEYS = [" ", "arrowleft", "arrowright", "home", "end"];

/**
 * @param {import("../board/player.js").Player} player
 * @returns {Shortcut[]}
 */
export function playerShortcuts(player) {
  const when = () => Boolean(player.playback);
  return [
    { keys: [" "], shown: "Space", does: "Play or pause", act: () => player.toggle(), when },
    {
      keys: ["arrowleft", "arrowright"],
      shown: "← →",
      does: "Step back or forward",
      act: (key) => player.step(key === "arrowleft" ? -1 : 1),
      when,
    },
    {
      keys: ["home", "end"],
      shown: "Home, End",
      does: "Jump to the start or the end",
      act: (key) => player.goTo(key === "home" ? 0 : player.last),
      when,
    },
  ];
}

/**
 * @param {Element} target
 * @param {string} key
 * @param {boolean} cameByKeyboard
 */
function belongsTo(target, key, cameByKeyboard) {
  if (target.closest(OWNS_ALL_KEYS)) return true;
  if (target.closest(TEXT_BOXES)) return !CLICKER_KEYS.includes(key);
  if (target.closest(SLIDERS)) return PLAYER_KEYS.includes(key) && key !== " ";
  if (target.closest(SEARCH_BOXES) && key.length === 1) return true;
  if (!cameByKeyboard) return false;
  if (target.closest(LISTS)) return !CLICKER_KEYS.includes(key);
  const leavesArrows = key !== " " && target.closest(".lc-stage");
  return PLAYER_KEYS.includes(key) && Boolean(target.closest(CONTROLS)) && !leavesArrows;
}

/**
 * What the key types, and then what is on it in that place on a Latin keyboard: the French row of
 * digits types signs, and a Greek or Russian keyboard types no A to Z at all.
 * @param {KeyboardEvent} event
 */
function meanings({ key, code }) {
  const [, digit, letter] = /^(?:Digit(\d)|Key(\w))$/.exec(code) ?? [];
  const isOtherScript = /^(?!\p{Script=Latin})[\p{L}\p{M}]$/u.test(key);
  return [key, digit, isOtherScript && letter].filter(Boolean).map((name) => name.toLowerCase());
}

/**
 * @param {Shortcut[]} shortcuts
 * @param {() => Promise<unknown>} [nextEdit] Waits for the edit of a field in Streamlit's sidebar.
 */
export function listenForKeys(shortcuts, nextEdit) {
  /** @type {EventTarget} */
  let typedIn;
  window.addEventListener("input", ({ target }) => (typedIn = target), true);
  let cameByKeyboard = true;
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const hasAltGr = event.getModifierState?.("AltGraph");
    if ((event.altKey && !hasAltGr) || !event.key) return;
    cameByKeyboard ||= event.key === "Tab";
    const control =
      (event.ctrlKey || event.metaKey) && !hasAltGr
        ? event.shiftKey
          ? "ctrl+shift+"
          : "ctrl+"
        : "";
    const usable = shortcuts.filter(({ when }) => when?.() ?? true);
    const key = meanings(event)
      .map((name) => control + name)
      .find((name) => usable.some(({ keys }) => keys.includes(name)));
    const shortcut = usable.find(({ keys }) => keys.includes(key));
    if (key?.length === 1 && key !== " " && preference(NO_LETTERS)) return;
    if (!shortcut || (!shortcut.inDialog && belongsTo(target, key, cameByKeyboard))) return;
    event.preventDefault();
    // Streamlit has its own uses for R and C.
    event.stopPropagation();
    // A number field sends what was typed as it is left. Streamlit's does so by way of the server.
    if ((!cameByKeyboard && !hasOwnKeys(event)) || target.closest(TEXT_BOXES)) target.blur();
    const isOnItsWay = target === typedIn && target.closest('[data-testid="stNumberInput"]');
    typedIn = undefined;
    if (isOnItsWay) nextEdit().then(() => shortcut.act(key));
    else shortcut.act(key);
  }
  // What takes its own keys, such as the board, goes first, and stops those that it has taken.
  const hasOwnKeys = (/** @type {any} */ { target }) => target.role === "application";
  window.addEventListener("keydown", (event) => hasOwnKeys(event) || onKey(event), true);
  document.body.addEventListener("keydown", (event) => hasOwnKeys(event) && onKey(event));
  // A choice made with the pointer is finished, so the keys go back to the board.
  const leaveList = () =>
    setTimeout(
      () => /** @type {HTMLElement} */ (document.activeElement?.closest(LISTS))?.blur(),
      50,
    );
  window.addEventListener(
    "pointerup",
    (event) => /** @type {Element} */ (event.target).closest?.("[role=option]") && leaveList(),
    true,
  );
  window.addEventListener("pointerdown", () => (cameByKeyboard = false), true);
}

/**
 * @param {Shortcut[]} shortcuts
 * @param {[string, string][]} gestures
 * @returns {HTMLElement}
 */
export function keyList(shortcuts, gestures) {
  const pairs = [
    ...shortcuts.map(({ keys, shown, does }) => [shown ?? keys[0].toUpperCase(), does]),
    ...gestures,
  ];
  const rows = pairs.map(([keys, does]) =>
    element("div", {}, element("dt", {}, keys), element("dd", {}, does)),
  );
  const box = element("input", { type: "checkbox", role: "switch" });
  box.checked = !preference(NO_LETTERS);
  box.onchange = () => setPreference(NO_LETTERS, !box.checked);
  const letters = element("label.lc-toggle", {}, box, "Shortcuts of one letter, digit or sign");
  return element("div.lc-controls", {}, letters, element("dl.lc-keys", {}, ...rows));
}
