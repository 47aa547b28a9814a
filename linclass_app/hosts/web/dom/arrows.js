/** What an arrow key means wherever it moves something. */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * How many usual steps an arrow goes across and up: five with Shift, and a tenth with Alt or Ctrl.
 * @param {KeyboardEvent} event
 * @returns {number[] | undefined} Nothing for any other key.
 */
export function arrowStep({ key, shiftKey, altKey, ctrlKey }) {
  const size = shiftKey ? 5 : altKey || ctrlKey ? 0.1 : 1;
  return ARROWS[key]?.map((way) => way * size);
}

/**
 * Makes an element one Tab stop that takes its own keys. A pointer leaves no focus on it.
 * @param {HTMLElement} node
 * @param {string} keys What they do, for a screen reader and for the hint that shows.
 * @param {(event: KeyboardEvent) => boolean | void} take Returns whether the key was its own.
 */
export function takeKeys(node, keys, take) {
  Object.assign(node, { tabIndex: 0, role: "application" });
  node.setAttribute("aria-description", (node.dataset.keys = keys));
  node.onpointerup = () => node.blur();
  node.onkeydown = (event) => {
    if (event.target !== node || event.metaKey || !take(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
}
