/** Links at the very start of the page, which show when the keyboard reaches them. */

import { element } from "../dom/elements.js";

const SIDEBARS =
  '.lc-sheet-controls, .lc-sidebar > .lc-controls, [data-testid="stSidebarUserContent"]';
const CONTROLS = "button, input, select, summary, a";

/**
 * On a phone or in a narrow window, what is wanted lies behind a tab or a button.
 * @param {string} selector
 */
function pressIfShown(selector) {
  /** @type {HTMLElement | null} */
  const button = document.querySelector(selector);
  if (button?.offsetWidth) button.click();
}

/** @param {import("../board/display.js").Display} display */
export function addSkipLinks({ board, side }) {
  /** @type {Record<string, () => HTMLElement>} */
  const targets = {
    lesson() {
      pressIfShown('.lc-sheet-tabs > [name="Lesson"]');
      return side.querySelector(".lc-lesson");
    },
    board: () => board.node,
    controls() {
      pressIfShown(
        '.lc-sheet-tabs > [name="Controls"], :root:not(.lc-drawer-open, .lc-phone) .lc-drawer',
      );
      pressIfShown('[data-testid="stExpandSidebarButton"]');
      const place =
        document.querySelector(".lc-sheet-controls") ?? document.querySelector(SIDEBARS);
      return place?.querySelector(CONTROLS);
    },
  };
  const links = Object.entries(targets).map(([name, find]) => {
    const onclick = (/** @type {Event} */ event) => {
      event.preventDefault();
      event.stopPropagation();
      const target = find();
      target?.focus();
      // What has just been unfolded can take the focus only once it is laid out.
      if (document.activeElement !== target) requestAnimationFrame(() => target?.focus());
    };
    return element(`a.lc-to-${name}`, { href: `#${name}`, onclick }, `Skip to the ${name}`);
  });
  document.body.prepend(element("nav.lc-skips", { "aria-label": "Skip links" }, ...links));
}
