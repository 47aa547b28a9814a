/** The one HTML file that a student hands in. It holds no script, and prints as it stands. */

import { panelStills, stillOf } from "./images.js";
import { sceneAddress } from "./address.js";
import { saveFile } from "../dom/dialog.js";
import { element } from "../dom/elements.js";
import { drawForSaving } from "../draw/formulas.js";

const STYLE = `
body { max-width: 46em; margin: 2em auto; padding: 0 1em; color: #1c2330; font: 11pt/1.4 system-ui, sans-serif; }
section { padding-top: 0.5em; border-top: 1px solid #d5dbe4; }
h2, h3 { break-after: avoid; }
table { width: 100%; margin-bottom: 2em; border-collapse: collapse; }
th, td { padding: 0.25em 1em 0.25em 0; border-top: 1px solid #d5dbe4; text-align: left; vertical-align: top; }
tbody th { font-weight: normal; }
body { overflow-wrap: break-word; }
[data-holds="True"] { color: #08754f; }
[data-holds="False"] { color: #a33a00; }
.lc-panel img { max-height: none; margin: 0.3em 0; }
h3 { margin-bottom: 0; font-size: 1em; }
img { display: block; margin-top: 0.6em; max-width: 100%; max-height: 9cm; }
blockquote { margin: 0; padding: 0.4em 0.8em; border-left: 3px solid #1f66b3; white-space: pre-wrap; }
pre { padding: 0.4em 0.8em; background: #f3f6fa; font-size: 0.9em; white-space: pre-wrap; }
.lc-goal ul { padding: 0; list-style: none; }`;
const HEAD = `<meta charset="utf-8"><meta name="generator" content="linclass"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"><style>${STYLE}</style>`;

/**
 * @param {string} type
 * @param {string} text
 */
const asData = (type, text) => `data:${type};charset=utf-8,${encodeURIComponent(text)}`;

/** @typedef {import("../sync/editor.js").Editor} Editor */
/** @typedef {import("../protocol.js").HandIn} HandIn */

/** Each request gives a panel's long work two more seconds. */
const MOST_REQUESTS = 10;

/**
 * @param {Editor} editor
 * @param {string} name
 */
function askForData(editor, name) {
  const { documents } = editor.store;
  const current = documents.keys("answer/").map((key) => documents.versions.get(key).at(-1));
  const stamps = Object.fromEntries(current.map(({ key, run, time }) => [key, [run, time]]));
  return editor.request({
    ask: "hand-in-data",
    name,
    time: Date.now(),
    stamps: /** @type {any} */ (stamps),
  });
}

/**
 * @param {Editor} editor
 * @param {number} index
 * @param {string} page
 */
async function askForLesson(editor, index, page) {
  const address = sceneAddress(editor.host, page);
  for (let count = 1; ; count++) {
    const lesson = await editor.request({ ask: "hand-in", index, address });
    const { panelWaits, progress } = lesson.picture;
    if (count === MOST_REQUESTS || (!panelWaits && progress === null)) return lesson;
  }
}

/**
 * @param {Editor} editor
 * @param {Pick<HandIn, "picture" | "scene">} shown
 */
async function boardImage(editor, { picture, scene }) {
  const svg = await stillOf(picture, scene, editor.state.palette);
  return element("img", { src: asData("image/svg+xml", svg), alt: picture.summary });
}

/**
 * @param {Editor} editor
 * @param {HandIn} lesson
 */
async function panelPart(editor, { picture, scene }) {
  const { title } = picture.tabs.find(({ name }) => name === picture.panel);
  const images = (await panelStills(picture, scene, editor)).map((svg) =>
    element("img", { src: asData("image/svg+xml", svg), alt: `Part of the panel ${title}` }),
  );
  const isUnfinished = picture.panelWaits || picture.progress !== null;
  const heading = element("h3", {}, `Panel: ${title}${isUnfinished ? " (still at work)" : ""}`);
  return images.length || isUnfinished ? element("div.lc-panel", {}, heading, ...images) : "";
}

/**
 * @param {HandIn} lesson
 * @param {number} number
 */
function summaryRows({ title, summary }, number) {
  const head = `<th scope="row" rowspan="${summary.length}">${number}. ${title}</th>`;
  return summary.map((cells, i) => `<tr>${i ? "" : head}<td>${cells.join("</td><td>")}</td></tr>`);
}

/** @param {string[]} rows */
function summaryTable(rows) {
  const heads = ["Lesson", "Asked", "First answer", "Last answer"].map(
    (each) => `<th>${each}</th>`,
  );
  return `<table aria-label="Summary"><thead><tr>${heads.join("")}</tr></thead><tbody>${rows.join("")}</tbody></table>`;
}

/**
 * @param {Editor} editor
 * @param {string} name
 * @param {(words: string) => void} report
 * @returns {Promise<string>} The name of the file that was saved.
 */
export async function handIn(editor, name, report) {
  const { handedIn, title } = await editor.request({ ask: "outline" });
  if (!handedIn.length) throw new Error("nothing has been answered yet");
  const data = await askForData(editor, name);
  const heading = title ?? "Answers from linclass";
  const byline = element(
    "p",
    {},
    element("b", {}, element("bdi", {}, data.name)),
    `, ${new Date().toLocaleString()}`,
  );
  const body = element("div", {}, element("h1", {}, heading), byline);
  const rows = [];
  try {
    for (const [index, page] of handedIn.entries()) {
      report(`${index + 1} of ${handedIn.length}`);
      const lesson = await askForLesson(editor, index, page);
      rows.push(...summaryRows(lesson, index + 1));
      const section = Object.assign(element("section"), {
        innerHTML: `<h2>${index + 1}. ${lesson.title}</h2>${lesson.html}`,
      });
      body.append(section);
      if (lesson.wordsOnly) continue;
      for (const each of lesson.earlier) {
        section.append(
          element("h3", {}, `${each.heading}, on the board`),
          await boardImage(editor, each),
        );
      }
      if (lesson.earlier.length) section.append(element("h3", {}, "The board after that"));
      const link = lesson.link
        ? element("a", { href: lesson.link }, "Open this scene")
        : element(
            "a",
            { href: asData("application/json", lesson.file), download: `scene-${index + 1}.json` },
            "Save this scene, which is too large for a link",
          );
      section.append(
        await boardImage(editor, lesson),
        await panelPart(editor, lesson),
        element("p", {}, link),
      );
    }
  } finally {
    report("");
  }
  if (rows.length) byline.insertAdjacentHTML("afterend", summaryTable(rows));
  const styles = `<style>${await drawForSaving(body)}</style>`;
  const page = `<!doctype html>\n<html lang="en"><head>${HEAD}${styles}${element("title", {}, `${data.name}: ${heading}`).outerHTML}</head><body>${data.element}${body.innerHTML}</body></html>\n`;
  saveFile(page, data.fileName);
  return data.fileName;
}
