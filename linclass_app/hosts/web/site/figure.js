/** The site's entry for a figure. It shows its scene at once, and runs Python only while it is seen. */

import { element } from "../dom/elements.js";
import { adoptPlotly } from "../draw/plotly.js";
import { asked, optionsInAddress } from "../figure/address.js";
import { buildFigure } from "../figure/figure.js";
import { Engine } from "./engine.js";
import {
  NO_WEBASSEMBLY,
  asset,
  firstPicture,
  notLoaded,
  page,
  starting,
  trouble,
} from "./first.js";
import { showStarting, uninviting } from "./starting.js";

/** @typedef {import("../protocol.js").Update} Update */

/** Going back a slide or two does not have to start Python again. */
const UNSEEN_MS = 30_000;

/**
 * The points and the view of a link's scene, in the page's first picture. Its fit needs Python.
 * @param {string} packed
 * @param {Update} first
 */
async function pointsOfLink(packed, first) {
  const text = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]);
  const unpacked = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
  const { points, view } = (await new Response(unpacked).json()).scene;
  const boards = [{ layers: [{ name: "points", traces: [], final: false, points: true }] }];
  const roles = points.roles ?? points.x.map(() => 0);
  return {
    scene: {
      ...first.scene,
      view: { ...first.scene.view, ...view },
      points: { ...first.scene.points, ...points, roles },
    },
    picture: {
      ...first.picture,
      boards,
      blocks: [],
      notes: [],
      playback: null,
      spoken: null,
      summary: `${points.x.length} points.`,
    },
  };
}

/** @param {Engine} engine */
function runWhileSeen(engine) {
  let timer = 0;
  new IntersectionObserver(
    (entries) => {
      clearTimeout(timer);
      if (entries.at(-1).isIntersecting) engine.wake();
      else timer = setTimeout(() => engine.sleep(), UNSEEN_MS);
    },
    { threshold: 0.01 },
  ).observe(document.querySelector(".lc-board"));
}

/** @param {Update} first */
async function start(first) {
  const engine = new Engine({
    onFetched() {},
    onStop(why) {
      editor.client.reopen();
      if (why) trouble(`Python could not run here: ${why}. Check the connection, and reload.`);
    },
  });
  const options = optionsInAddress(page);
  const line = {
    mostInFlight: engine.mostInFlight,
    send: (/** @type {object} */ m) => engine.send(m),
  };
  const host = { line, address: () => "", waiting: "" };
  const { editor, display } = buildFigure(host, first.palette, options);
  document.querySelector("main").append(display.node);
  display.retheme();
  showStarting({ editor, display }, starting);
  if (asked.scene) {
    // A link that cannot be read gets its sentence from the engine.
    const { scene, picture } = await pointsOfLink(asked.scene, first).catch(() => ({
      scene: null,
      picture: null,
    }));
    if (scene) display.showScene(scene, false);
    if (scene) display.showPicture(picture, scene.points, false);
  } else if (editor.client.showMeanwhile(uninviting(first), true)) editor.showState();
  if (typeof WebAssembly === "object") runWhileSeen(engine);
  else trouble(NO_WEBASSEMBLY);
  // The canvas draws all but a panel's 3D view.
  if (options.hasPanel) {
    document.head.append(element("script", { src: asset("plotly.min.js"), onload: adoptPlotly }));
  }
}

document.documentElement.classList.add("lc-embedded");
firstPicture(asked.lesson).then(start, notLoaded);
