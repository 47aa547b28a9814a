/** The entry of an exported HTML file: a display of pictures that were drawn beforehand. */

import { Display } from "../board/display.js";
import { element } from "../dom/elements.js";
import { listenForKeys, playerShortcuts } from "../input/keys.js";
import { adoptPlotly } from "../draw/plotly.js";

const { scene, pictures, palette } = JSON.parse(document.getElementById("board").textContent);
const [first] = Object.values(pictures);

/** @param {string} panel */
const open = (panel) => display.showPicture(pictures[panel], scene.points, false);

/** @param {import("../protocol.js").Set} edit */
function commit({ name, value }) {
  if (name === "panel") open(value);
  if (name === "panel_leads") scene.settings.board.panel_leads = value;
  display.showScene(scene, false);
}

adoptPlotly();
const display = new Display(palette, { commit }, () => {});
display.board.fixedAspect = scene.view.equal_scale ? first.aspect : 0;
display.player.node.hidden = !first.playback;
const classes = [...new Set(scene.points.labels)]
  .sort()
  .map((label) =>
    element(
      "span.lc-class",
      { style: `--marker: var(--marker-${label})` },
      scene.points.class_names[label],
    ),
  );
display.main.prepend(element("div.lc-toolbar", {}, ...classes));
document.querySelector("main").append(display.node);
display.retheme();
display.showScene(scene, false);
open(first.panel);
listenForKeys(playerShortcuts(display.player));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => display.retheme());
