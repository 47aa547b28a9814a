/** The screens of Class results: the account of the files, and one for each lesson. */

import { Plot } from "../draw/plot.js";
import { element } from "../dom/elements.js";

/** @typedef {import("../protocol.js").ExerciseResults} Exercise */

/**
 * @param {string} tag
 * @param {string} innerHTML From Python, which escapes the course's text.
 */
const written = (tag, innerHTML) => Object.assign(element(tag), { innerHTML });

/** @param {import("../protocol.js").Bar} bar */
function barRow({ html, count, share, isRight }) {
  const length = element("span.lc-length", { style: `width: ${100 * share}%` });
  return element(
    isRight ? "li.lc-correct" : "li",
    {},
    written("span", html),
    element("b", {}, String(count)),
    element("span.lc-track", {}, length),
  );
}

/**
 * @param {Exercise} exercise
 * @param {Plot[]} plots It adds its own, to be disposed of.
 */
function exercisePart({ kind, asked, answers }, plots) {
  const { summary, verdict = "", bars = [], entries, chart, isCode } = answers;
  const part = element(
    "section.lc-exercise-result",
    { "data-kind": kind },
    written("div.lc-asked", asked),
    element("p.lc-count", {}, summary, " ", element("span.lc-solution", {}, verdict)),
  );
  if (bars.length) part.append(element("ul.lc-tally.lc-scrolls", {}, ...bars.map(barRow)));
  if (chart) {
    const plot = new Plot({ hover: false });
    Object.assign(plot.node, { role: "img", ariaLabel: summary });
    plot.draw(chart.traces, chart);
    part.append(plot.legend, plot.node);
    plots.push(plot);
  }
  const rows = entries.map(({ name, text, note }) =>
    element(
      "li",
      {},
      element("b.lc-student", {}, name),
      note ? element("p.lc-note", {}, note) : "",
      element(isCode ? "pre" : "span", { dir: "auto" }, text),
    ),
  );
  const list = chart || bars.length ? "ul.lc-by-name" : "ul.lc-texts.lc-scrolls";
  if (rows.length) part.append(element(list, { tabindex: 0 }, ...rows));
  return part;
}

/**
 * @param {import("../protocol.js").LessonResults} lesson
 * @param {Plot[]} plots
 */
export const lessonScreen = ({ title, exercises }, plots) => [
  written("h3", title),
  element("div.lc-exercise-results", {}, ...exercises.map((each) => exercisePart(each, plots))),
];

/**
 * @param {string} title
 * @param {import("../protocol.js").Remark[]} entries
 */
function namedList(title, entries) {
  if (!entries.length) return "";
  const rows = entries.map(({ name, text }) =>
    element("li", {}, element("b", {}, name), " ", text),
  );
  return element(
    "section",
    { "aria-label": title },
    element("h4", {}, `${title} (${entries.length})`),
    element("ul", {}, ...rows),
  );
}

/**
 * @param {import("../protocol.js").Results} results
 * @param {HTMLElement} chooser
 */
export const filesScreen = ({ title, summary, skipped, flagged }, chooser) => [
  element("h3", {}, title),
  chooser,
  element("p.lc-count", { role: "status" }, summary),
  element(
    "div.lc-files.lc-scrolls",
    {},
    namedList("Not counted", skipped),
    namedList("Counted, with a flag", flagged),
  ),
];
