/** Keeps the keyboard's place when the control that it is on goes away. */

/**
 * @param {import("../board/display.js").Display} display
 * @param {HTMLElement} card It gets the focus then.
 */
export function keepFocus(display, card) {
  /** @type {HTMLElement | null} */
  let last = null;
  addEventListener("pointerdown", () => (last = null), true);
  addEventListener("focusin", (/** @type {any} */ { target }) => {
    last = target.matches?.(".lc-stage :focus-visible:not(dialog *)") ? target : null;
  });
  display.onPaint.push(() => {
    if (!last || ![document.body, last].includes(/** @type {any} */ (document.activeElement))) {
      return;
    }
    if (!last.checkVisibility() || last.matches(":disabled")) card.focus({ preventScroll: true });
  });
}
