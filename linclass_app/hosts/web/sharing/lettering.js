/** Tables and equations as SVG text, which a word processor or LaTeX can take in. */

import { plain } from "../draw/plotly.js";
import { SVG_NAMESPACE, svgTag } from "../draw/svg.js";

const INK = "#1c2330";
const FONT = "Helvetica, Arial, sans-serif";

/**
 * The source is copied, laid out `width` pixels wide in the light theme, and traced.
 * @param {HTMLElement} source
 * @param {number} width
 */
export function letteringOf(source, width) {
  const copy = /** @type {HTMLElement} */ (source.cloneNode(true));
  const look = {
    position: "fixed",
    top: 0,
    left: "-9999px",
    width: `${width}px`,
    padding: "8px 12px",
    colorScheme: "light",
    color: INK,
    font: `15px/1.35 ${FONT}`,
  };
  Object.assign(copy.style, look);
  for (const part of copy.querySelectorAll(".lc-switches button")) part.remove();
  source.closest(".lc-stage").append(copy);
  const frame = copy.getBoundingClientRect();
  /** @param {DOMRect} box */
  const placed = ({ left, top, width, height }) => ({
    x: left - frame.left,
    y: top - frame.top,
    width,
    height,
  });
  const marks = [
    ...[...copy.querySelectorAll("*:not(svg *)")].map((part) => shapeOf(part, placed)),
    ...wordsIn(copy, placed),
  ];
  copy.remove();
  const height = Math.ceil(frame.height);
  return svgTag(
    "svg",
    { xmlns: SVG_NAMESPACE, width, height, "font-family": FONT },
    marks.join(""),
  );
}

/** @typedef {(box: DOMRect) => {x: number, y: number, width: number, height: number}} Placing */

/**
 * @param {Element} part
 * @param {Placing} placed
 */
function shapeOf(part, placed) {
  const { x, y, width, height } = placed(part.getBoundingClientRect());
  if (part instanceof SVGSVGElement) {
    const paint = part.matches(".lc-paper svg")
      ? { fill: "none", stroke: INK, "stroke-width": 0.07 }
      : { "shape-rendering": "crispEdges" };
    const viewBox = part.getAttribute("viewBox");
    return svgTag("svg", { x, y, width, height, viewBox, color: INK, ...paint }, part.innerHTML);
  }
  if (part.matches("tbody tr")) {
    return svgTag("path", { d: `M${x} ${y}h${width}`, stroke: "#d5dbe4" });
  }
  if (part.matches(".lc-matrix")) {
    const brackets = `M${x + 4} ${y}h-4v${height}h4M${x + width - 4} ${y}h4v${height}h-4`;
    return svgTag("path", { d: brackets, fill: "none", stroke: "#5b6575" });
  }
  if (part.matches(".lc-class")) {
    const [, href] = /"(.*)"/.exec(getComputedStyle(part).getPropertyValue("--marker"));
    return svgTag("image", { x, y: y + 4, width: 12, height: 12, href });
  }
  return "";
}

/**
 * Word by word, so that lines break where they do on the page.
 * @param {HTMLElement} root
 * @param {Placing} placed
 */
function* wordsIn(root, placed) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const { fontSize, fontWeight, fontStyle, color } = getComputedStyle(node.parentElement);
    const font = { "font-size": fontSize, "font-weight": fontWeight, "font-style": fontStyle };
    for (const { 0: word, index } of node.textContent.matchAll(/\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const { x, y, width, height } = placed(range.getClientRects()[0] ?? new DOMRect());
      const baseline = { x: x.toFixed(1), y: (y + 0.8 * height).toFixed(1) };
      if (width) yield svgTag("text", { ...baseline, ...font, fill: color }, plain(word));
    }
  }
}
