/** Small helpers for building elements. */

/**
 * Children that are strings stay text.
 * @param {string} tag A name, with classes after dots: "div.lc-row".
 * @param {Record<string, any>} [attributes] Names starting with "on" are listeners.
 * @param {...(Node | string)} children
 * @returns {any}
 */
export function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else node.setAttribute(key, value);
  }
  node.append(...children);
  return node;
}

const ICONS = {
  point: "M6 4l12 7-5.5 1.5L10 18z",
  move: "M6 4l12 7-5.5 1.5L10 18z",
  brush: "M6 15h.01M10 8h.01M12 13h.01M17 6h.01M18 11h.01M11 18h.01M6 10h.01M16 17h.01",
  erase: "M9 19l-5-5 9-9 7 7-7 7zm-1-9l7 7M9 19h11",
  relabel: "M4 9h14l-4-4M20 15H6l4 4",
  outlier: "M12 3l9 9-9 9-9-9zm0 9h.01",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-2",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h2",
  clear: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  plus: "M12 6v12M6 12h12",
  close: "M6 6l12 12M18 6L6 18",
  minus: "M6 12h12",
  help: "M9 9a3 3 0 115 2.2c-1.2 1-2 1.5-2 3M12 18h.01",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  first: "M17 6l-6 6 6 6M7 6v12",
  last: "M7 6l6 6-6 6M17 6v12",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  reset: "M5 4v5h5M5.5 9A7.5 7.5 0 114.5 13",
  link: "M10 14l4-4M8 11l-2 2a3.5 3.5 0 005 5l2-2M16 13l2-2a3.5 3.5 0 00-5-5l-2 2",
  theme: "M12 4a8 8 0 100 16 8 8 0 000-16zv16M12 8h6M12 12h8M12 16h6",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 11v2M12 11v2M19 11v2",
  folder: "M4 6h6l2 2h8v10H4z",
  enlarge: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return `<svg class="lc-icon-${name}" viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [key] The shortcut, for the tooltip.
 * @returns {HTMLButtonElement}
 */
export function iconButton(name, label, onclick, key) {
  const title = key ? `${label} (${key})` : label;
  const button = element("button.lc-button", { "aria-label": label, title, onclick });
  button.innerHTML = icon(name);
  return button;
}

/**
 * A button that removes its row. The next row's takes its place, so a double click counts once.
 * @param {string} label
 * @param {() => void} remove
 */
export const removeButton = (label, remove) =>
  iconButton("clear", label, ({ detail }) => detail > 1 || remove());

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Run `write` only if `content` differs from last time, which spares the browser a layout.
 * @param {Element} node
 * @param {string} content
 * @param {() => void} write
 * @returns {boolean} whether it ran
 */
export function whenChanged(node, content, write) {
  if (shown.get(node) === content) return false;
  shown.set(node, content);
  write();
  return true;
}

/**
 * @param {Element} node
 * @param {string} html From Python, which escapes users' text.
 */
export function setHtml(node, html) {
  return whenChanged(node, html, () => (node.innerHTML = html));
}

/**
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  return whenChanged(node, text, () => (node.textContent = text));
}

/**
 * What a piece of HTML says, as one line.
 * @param {string} html From Python, which escapes users' text.
 * @param {string} [leftOut] A selector.
 */
export function textIn(html, leftOut = ":not(*)") {
  const { content } = Object.assign(element("template"), { innerHTML: html });
  for (const part of content.querySelectorAll(leftOut)) part.remove();
  for (const part of content.querySelectorAll("p, li, br, div")) {
    part.after(part.matches("li") ? ". " : " ");
  }
  return content.textContent.replace(/\s+/g, " ").trim();
}
