/** The layout for a projector. The style sheets do the work; this switches their classes. */

const { classList } = document.documentElement;

export const isPresenting = () => classList.contains("lc-presenting");

/** @param {boolean} on */
export function present(on = !isPresenting()) {
  classList.toggle("lc-presenting", on);
  classList.remove("lc-with-controls", "lc-board-only");
  // A frame may forbid the full screen, and then the window has to do.
  if (on && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));

/** @type {import("./keys.js").Shortcut[]} */
export const PRESENTING_KEYS = [
  { keys: ["p"], does: "Present, or stop presenting", run: () => present() },
  { keys: ["c"], does: "While presenting: show the menu and controls", run: () => classList.toggle("lc-with-controls"), when: isPresenting },
  { keys: ["w"], does: "While presenting: the board alone", run: () => classList.toggle("lc-board-only"), when: isPresenting },
];
