/** The legend of a saved picture. Plotly's own cuts its words off at a width for one font. */

import { textWidth } from "../draw/labels.js";
import { plain } from "../draw/plotly.js";
import { SVG_NAMESPACE, svgTag } from "../draw/svg.js";
import { legendSample } from "../draw/symbols.js";
import { INK, colour, theme } from "../draw/theme.js";

const TYPE = 12;
const ROW = 19;
const WORDS_START = 42;
/** The viewer may have to use a wider font. */
const SLACK = 1.25;

/**
 * The theme is read before the first await, as `onPaper` needs.
 * @param {Promise<string>} picture As SVG.
 * @param {{width: number, height: number}} size The picture's.
 * @param {import("../types.js").Trace[]} entries
 * @returns {Promise<string>} The picture, with the legend on its right.
 */
export async function withLegend(picture, size, entries) {
  if (!entries.length) return picture;
  const rows = entries.map((trace, i) => {
    const middle = ROW * (i + 0.8);
    const sample = svgTag(
      "svg",
      { x: 6, y: middle - 6, width: 28, height: 12 },
      legendSample(trace),
    );
    const place = { class: "legendtext", x: WORDS_START, y: middle + TYPE / 3 };
    return sample + svgTag("text", place, plain(trace.legend));
  });
  const look = {
    transform: `translate(${size.width}) scale(${theme.scale})`,
    fill: colour(INK),
    "font-family": theme.font,
    "font-size": TYPE,
  };
  const longest = Math.max(...entries.map(({ legend }) => textWidth(legend, TYPE)));
  const width = Math.ceil(size.width + theme.scale * (WORDS_START + SLACK * longest + 6));
  const height = Math.ceil(Math.max(size.height, theme.scale * ROW * (entries.length + 1)));
  const frame = { xmlns: SVG_NAMESPACE, width, height };
  return svgTag("svg", frame, (await picture) + svgTag("g", look, rows.join("")));
}
