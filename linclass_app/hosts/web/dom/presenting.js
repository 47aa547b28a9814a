/** The layout for a projector. The style sheets do the work; this switches their classes. */

/** The tools fade this long after the pointer last moved. */
const POINTER_REST_MS = 2500;

const { classList } = document.documentElement;

export const isPresenting = () => classList.contains("lc-presenting");

/** @param {boolean} on */
export function present(on = !isPresenting()) {
  classList.toggle("lc-presenting", on);
  classList.remove("lc-with-controls", "lc-board-only", "lc-blank");
  classList.toggle("lc-confined", window.parent !== window && !document.fullscreenEnabled);
  // A frame may forbid the full screen, and then the window has to do.
  if (on && document.fullscreenEnabled) {
    document.documentElement.requestFullscreen().catch(() => {});
  } else if (document.fullscreenElement) document.exitFullscreen();
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
addEventListener("click", () => classList.remove("lc-blank"));

let resting = 0;
for (const name of ["pointermove", "pointerdown"]) {
  addEventListener(name, () => {
    if (!isPresenting()) return;
    classList.toggle("lc-pointing", true);
    clearTimeout(resting);
    resting = setTimeout(() => classList.remove("lc-pointing"), POINTER_REST_MS);
  });
}

export const NO_FULL_SCREEN =
  'This frame cannot fill the screen. Open it in its own tab, or give the iframe allow="fullscreen".';
