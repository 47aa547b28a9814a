/** Leaves out of a presented panel what does not fit. */

/** @param {Element} box */
export const overflows = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Leaves out parts of a panel until the rest fits: first those marked optional, then words, tables
 * and switches from the last up, and then charts. Whatever has room after that comes back.
 * @param {HTMLElement} panel
 */
export function leaveOutOverflow(panel) {
  const parts = [
    ".lc-html > .lc-optional",
    ".lc-html > :not(.lc-optional), .lc-switches",
    ".lc-chart, .lc-space, .lc-pad",
  ].flatMap((kind) => [...panel.querySelectorAll(kind)].reverse());
  const leftOut = [];
  for (const part of parts) {
    if (!overflows(panel)) break;
    part.classList.add("lc-left-out");
    leftOut.unshift(part);
  }
  for (const part of leftOut.filter((each) => each.matches(".lc-switches"))) {
    part.classList.remove("lc-left-out");
    part.classList.toggle("lc-left-out", overflows(panel));
  }
}
