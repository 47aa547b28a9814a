/** Views for the kinds of block in a panel. */

import { Controls } from "../controls/controls.js";
import { arrowStep, takeKeys } from "../dom/arrows.js";
import { element, setHtml } from "../dom/elements.js";
import { preference, setPreference } from "../store/preferences.js";
import { Plot } from "../draw/plot.js";
import {
  CONFIG,
  Plotly,
  axisLayout,
  baseLayout,
  plain,
  plotlyLoaded,
  themed,
} from "../draw/plotly.js";
import { INK, colour, theme } from "../draw/theme.js";
import { ChartKeys } from "./chartkeys.js";
import { dragOnChart } from "./chartdrag.js";
import { picked } from "./picks.js";

/** @typedef {import("../protocol.js").SpaceBlock} SpaceBlock */
/** @typedef {{mark?: any, live: boolean, panel: string, index: number}} Extras `mark` comes from the player. */

export class HtmlView {
  node = element("div.lc-html");

  constructor() {
    // The click, since a fold that is drawn again in its open state has a toggle event too.
    this.node.addEventListener("click", (/** @type {any} */ { target }) => {
      const fold = target.closest("[data-fold] > summary")?.parentElement;
      if (fold) setPreference(`fold-${fold.dataset.fold}`, !fold.open);
    });
  }

  /**
   * @param {import("../protocol.js").HtmlBlock} block
   * @param {Extras} extras
   */
  show(block, { mark }) {
    const focused =
      this.node.contains(document.activeElement) && document.activeElement?.textContent;
    if (!setHtml(this.node, mark ?? block.html)) return;
    for (const fold of this.node.querySelectorAll("[data-fold]")) {
      fold.open = preference(`fold-${fold.dataset.fold}`) ?? false;
    }
    if (focused) {
      [...this.node.querySelectorAll("button, summary, .lc-term")]
        .find((b) => b.textContent === focused)
        ?.focus();
    }
  }

  dispose() {}
}

export class ControlsView {
  /** @param {import("../types.js").Sender} sender */
  constructor(sender) {
    this.controls = new Controls(sender);
    this.node = element("div.lc-switches", {}, this.controls.node);
  }

  /** @param {import("../protocol.js").ControlsBlock} block */
  show({ widgets }) {
    this.controls.show(widgets);
  }

  dispose() {}
}

/**
 * A button that shows when the keyboard reaches it.
 * @param {import("../types.js").Sender} sender
 * @param {{index: number}} view
 */
function numbersButton(sender, view) {
  const onclick = () => sender.list(view.index);
  return sender.list
    ? element("button.lc-chip.lc-unseen", { onclick }, "The chart's numbers as a table")
    : "";
}

export class ChartView {
  index = 0;
  plot = new Plot({ hover: true });
  node = element("div.lc-chart", {}, this.plot.legend, this.plot.node);

  /** @type {import("./picks.js").Pick[][]} */
  picks = [];

  /** @param {import("../types.js").Sender} sender */
  constructor(sender) {
    this.plot.node.addEventListener(
      "pointerdown",
      (/** @type {PointerEvent} */ { clientX, clientY, button }) => {
        if (button !== 0 || !this.plot.isReady) return;
        const { left, top } = this.plot.node.getBoundingClientRect();
        const edit = picked(this.picks, this.plot.toPixels, [clientX - left, clientY - top]);
        if (edit) sender.commit(edit);
      },
    );
    dragOnChart(this.plot, sender);
    this.keys = new ChartKeys(this.plot, sender);
    this.node.append(numbersButton(sender, this));
  }

  /**
   * @param {import("../protocol.js").ChartBlock} block
   * @param {Extras} extras
   */
  show({ traces, x, y, equal, picks, words }, { mark = [], live, index }) {
    this.index = index;
    this.picks = picks;
    this.node.classList.toggle("lc-pickable", picks.length > 0);
    this.node.classList.toggle(
      "lc-draggable",
      traces.some(({ handle }) => handle),
    );
    // New axes need a redraw by Plotly, so during a gesture the old ones stay.
    this.plot.draw([...traces, ...mark], (live && this.plot.axes) || { x, y, equal });
    this.title = `Chart of ${y.title} against ${x.title}`;
    this.keys.show(picks, words ?? this.title);
  }

  dispose() {
    this.plot.dispose();
  }
}

/**
 * Where the user left each panel's camera.
 * @type {Map<string, object>}
 */
export const cameras = new Map();
const FIRST_CAMERA = { eye: { x: 0.55, y: -1.98, z: 1.03 }, center: { x: -0.08, y: 0, z: -0.22 } };
/** A step of the keyboard, in radians and as a factor. */
const [TURN, ZOOM] = [0.1, 1.15];
/** WebGL lines ignore opacity. */
const GRID = "#d5dbe4|#3d4758";

export class SpaceView {
  graph = element("div.lc-graph");
  node = element("div.lc-space", {}, this.graph);
  index = 0;
  observer = new ResizeObserver(() => this.render());
  /** @type {SpaceBlock | null} */
  block = null;
  panel = "";

  /** @param {import("../types.js").Sender} sender */
  constructor(sender) {
    takeKeys(this.node, "Arrows turn it · + and − zoom", (event) => this.turn(event));
    this.node.append(numbersButton(sender, this));
    this.observer.observe(this.node);
    plotlyLoaded.then(() => this.render());
  }

  /**
   * @param {SpaceBlock} block
   * @param {Extras} extras
   */
  show(block, { panel, index }) {
    this.index = index;
    if (block === this.block) return;
    this.block = block;
    this.panel = panel;
    this.title = `Surface of ${block.z.title}`;
    this.node.ariaLabel = block.words ?? this.title;
    this.render();
  }

  /** @param {KeyboardEvent} event */
  turn(event) {
    const [across, up] = arrowStep(event) ?? [0, 0];
    const zoom = { "+": 1 / ZOOM, "=": 1 / ZOOM, "-": ZOOM }[event.key] ?? 1;
    if (!(across || up || zoom !== 1) || !this.graph._fullLayout) return false;
    this.rememberCamera();
    const { x, y, z } = /** @type {any} */ (cameras.get(this.panel) ?? FIRST_CAMERA).eye;
    const far = Math.hypot(x, y, z) * zoom;
    const round = Math.atan2(y, x) - across * TURN;
    const high = Math.max(-1.5, Math.min(1.5, Math.atan2(z, Math.hypot(x, y)) - up * TURN));
    const flat = far * Math.cos(high);
    const eye = { x: flat * Math.cos(round), y: flat * Math.sin(round), z: far * Math.sin(high) };
    Plotly.relayout(this.graph, { "scene.camera.eye": eye });
    return true;
  }

  render() {
    const { clientWidth, clientHeight } = this.node;
    if (!Plotly || !this.block || !clientWidth) return;
    Plotly.react(this.graph, { ...this.figure(clientWidth, clientHeight), config: CONFIG }).then(
      () => this.keepDragMode(),
    );
  }

  /** Plotly sets the drag mode again at each redraw, and then ignores a drag for half a second. */
  keepDragMode() {
    const scene = this.graph._fullLayout?.scene?._scene;
    if (scene) scene.updateFx = () => {};
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  figure(width, height) {
    const { block, panel } = this;
    this.rememberCamera();
    const [xaxis, yaxis, zaxis] = [block.x, block.y, block.z].map((axis) => ({
      ...axisLayout(axis),
      // Type in 3D grows with the box already.
      title: {
        text: plain(axis.title),
        font: { size: 14 * Math.sqrt(theme.scale), color: colour(INK) },
      },
      tickfont: { size: 12 * Math.sqrt(theme.scale) },
      showspikes: false,
      nticks: 5,
      gridcolor: colour(GRID),
      zerolinecolor: colour(GRID),
    }));
    const camera = structuredClone(cameras.get(panel) ?? FIRST_CAMERA);
    // The camera fits the height, so the box is scaled to what the width allows too.
    const size = Math.min(1.27, width / height);
    const scene = {
      xaxis,
      yaxis,
      zaxis,
      camera,
      dragmode: "turntable",
      aspectmode: "manual",
      aspectratio: { x: size, y: size, z: 0.65 * size },
    };
    return {
      data: block.traces.map((trace) => themed(trace)),
      layout: {
        ...baseLayout(),
        width,
        height,
        scene,
        margin: { l: 0, r: 0, t: 0, b: 0 },
      },
    };
  }

  /**
   * Read from the scene itself: Plotly reports no turn by touch or wheel, nor one that ends outside
   * it.
   */
  rememberCamera() {
    const camera = this.graph._fullLayout?.scene?._scene?.getCamera();
    if (camera) cameras.set(this.panel, camera);
  }

  dispose() {
    this.rememberCamera();
    this.block = null;
    this.observer.disconnect();
    Plotly?.purge(this.graph);
  }
}
