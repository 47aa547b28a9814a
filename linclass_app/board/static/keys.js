/** Keyboard shortcuts, and the list of them. */

import { element } from "./dom.js";

/** @typedef {{keys: string[], shown?: string, does: string, run: (key: string) => void, when?: () => boolean}} Shortcut */

/** Where keys already mean something. */
const OWNS_ALL_KEYS = "textarea, select, [contenteditable], [role=dialog], [role=listbox], [role=menu], input:not([type=checkbox], [type=range], [type=radio])";
const OWNS_PLAYER_KEYS = "[role=slider], input, button:focus-visible, a:focus-visible, summary";
const PLAYER_KEYS = [" ", "arrowleft", "arrowright", "home", "end"];

/** @param {import("./player.js").Player} player @returns {Shortcut[]} */
export function playerShortcuts(player) {
  const when = () => Boolean(player.playback);
  return [
    { keys: [" "], shown: "Space", does: "Play or pause", run: () => player.toggle(), when },
    { keys: ["arrowleft", "arrowright"], shown: "← →", does: "Step back or forward", run: (key) => player.step(key === "arrowleft" ? -1 : 1), when },
    { keys: ["home", "end"], shown: "Home, End", does: "Jump to the start or the end", run: (key) => player.goTo(key === "home" ? 0 : player.last), when },
  ];
}

/** @param {Shortcut[]} shortcuts */
export function listenForKeys(shortcuts) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.altKey || !event.key || target.closest(OWNS_ALL_KEYS)) return;
    const control = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
    const key = control + event.key.toLowerCase();
    const leavesArrows = key !== " " && target.matches("button, a") && target.closest(".lc-stage");
    if (PLAYER_KEYS.includes(key) && target.closest(OWNS_PLAYER_KEYS) && !leavesArrows) return;
    const shortcut = shortcuts.find(({ keys, when }) => keys.includes(key) && (when?.() ?? true));
    if (!shortcut) return;
    event.preventDefault();
    // Streamlit has its own uses for R and C.
    event.stopPropagation();
    shortcut.run(key);
  }
  window.addEventListener("keydown", onKey, true);
  // A click leaves focus on its button, and Space would then press that button again.
  window.addEventListener("click", (event) => {
    if (event.detail) /** @type {any} */ (event.target).closest?.(".lc-stage button")?.blur();
  });
}

/** @param {Shortcut[]} shortcuts @param {[string, string][]} gestures @returns {HTMLDialogElement} */
export function keyList(shortcuts, gestures) {
  const pairs = [...shortcuts.map(({ keys, shown, does }) => [shown ?? keys[0].toUpperCase(), does]), ...gestures];
  const rows = pairs.map(([keys, does]) => element("div", {}, element("dt", {}, keys), element("dd", {}, does)));
  const close = element("button.lc-button", { onclick: () => dialog.close() }, "Close");
  const header = element("div.lc-row", {}, element("h2.lc-grow", {}, "Keys"), close);
  const dialog = element("dialog.lc-keys", { "aria-label": "Keys" }, header, element("dl", {}, ...rows));
  return dialog;
}
