/** Tables and equations as SVG text, which a word processor or LaTeX can take in. */

import { plain } from "./plotly.js";

/** @param {HTMLElement} source It is copied, laid out `width` pixels wide in the light theme, and traced. @param {number} width */
export function letteringOf(source, width) {
  const copy = /** @type {HTMLElement} */ (source.cloneNode(true));
  const look = { position: "fixed", top: 0, left: "-9999px", width: `${width}px`, padding: "8px 12px", colorScheme: "light", color: "#1c2330", font: "15px/1.35 Helvetica, Arial, sans-serif" };
  Object.assign(copy.style, look);
  for (const part of copy.querySelectorAll("a[download], .lc-switches button")) part.remove();
  source.closest(".lc-stage").append(copy);
  const frame = copy.getBoundingClientRect();
  /** @param {DOMRect} box */
  const placed = ({ left, top, width, height }) => ({ x: left - frame.left, y: top - frame.top, width, height });
  const marks = [...[...copy.querySelectorAll("*:not(svg *)")].map((part) => shapeOf(part, placed)), ...wordsIn(copy, placed)];
  copy.remove();
  const size = `width="${width}" height="${Math.ceil(frame.height)}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Helvetica, Arial, sans-serif">${marks.join("")}</svg>`;
}

/** @typedef {(box: DOMRect) => {x: number, y: number, width: number, height: number}} Placing */

/** @param {Element} part @param {Placing} placed */
function shapeOf(part, placed) {
  const [{ x, y, width, height }, style] = [placed(part.getBoundingClientRect()), getComputedStyle(part)];
  if (part instanceof SVGSVGElement) {
    const paint = part.matches(".lc-paper svg") ? 'fill="none" stroke="#1c2330" stroke-width=".07"' : 'shape-rendering="crispEdges"';
    return `<svg x="${x}" y="${y}" width="${width}" height="${height}" viewBox="${part.getAttribute("viewBox")}" color="#1c2330" ${paint}>${part.innerHTML}</svg>`;
  }
  if (part.matches("tbody tr")) return `<path d="M${x} ${y}h${width}" stroke="#d5dbe4"/>`;
  if (part.matches(".lc-matrix")) return `<path d="M${x + 4} ${y}h-4v${height}h4M${x + width - 4} ${y}h4v${height}h-4" fill="none" stroke="#5b6575"/>`;
  if (part.matches(".lc-class")) return `<image x="${x}" y="${y + 4}" width="12" height="12" href="${/"(.*)"/.exec(style.getPropertyValue("--marker"))[1]}"/>`;
  return "";
}

/** Word by word, so that lines break where they do on the page. @param {HTMLElement} root @param {Placing} placed */
function* wordsIn(root, placed) {
  const [walker, range] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), document.createRange()];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const { fontSize, fontWeight, fontStyle, color } = getComputedStyle(node.parentElement);
    for (const { 0: word, index } of node.textContent.matchAll(/\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const { x, y, width, height } = placed(range.getClientRects()[0] ?? new DOMRect());
      if (width) yield `<text x="${x.toFixed(1)}" y="${(y + 0.8 * height).toFixed(1)}" font-size="${fontSize}" font-weight="${fontWeight}" font-style="${fontStyle}" fill="${color}">${plain(word)}</text>`;
    }
  }
}
