/** The component's entry. Streamlit may remount it, so the stage lives at module scope. */

import { element } from "./dom.js";
import { adoptPlotly } from "./plotly.js";
import { buildStage } from "./stage.js";

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url);

await Promise.all(
  ["stage.css", "panels.css", "thumbnails.css"].map(
    (name) => new Promise((onload) => document.head.append(element("link", { rel: "stylesheet", href: beside(name), onload }))),
  ),
);
document.head.append(element("script", { src: beside("plotly.min.js"), onload: adoptPlotly }));

/** @type {import("./editor.js").Editor | undefined} */
let editor;
let lastText = "";

/** @param {{data: Uint8Array, parentElement: HTMLElement, setStateValue: Function}} component */
export function mount({ data, parentElement, setStateValue }) {
  const text = new TextDecoder().decode(data);
  const previewUrl = beside("../preview");
  previewUrl.protocol = previewUrl.protocol.replace("http", "ws");
  editor ??= buildStage(JSON.parse(text), previewUrl);
  editor.deliver = (message) => setStateValue("log", message);
  if (editor.display.node.parentElement !== parentElement) parentElement.append(editor.display.node);
  editor.display.retheme();
  // A change of theme calls this again with the same data.
  if (text !== lastText) editor.receive(JSON.parse(text));
  lastText = text;
}
