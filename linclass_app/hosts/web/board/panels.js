/** The tabs beside the board, and the blocks of the open one. */

import { ChartView, ControlsView, HtmlView, SpaceView, cameras } from "./blocks.js";
import { element, iconButton, whenChanged } from "../dom/elements.js";
import { leaveOutOverflow, overflows } from "../dom/overflow.js";
import { PadView } from "./pad.js";
import { isPresenting } from "../dom/presenting.js";

/** @typedef {import("../protocol.js").Block} Block */

/** @type {Record<string, any>} */
const VIEWS = {
  html: HtmlView,
  chart: ChartView,
  space: SpaceView,
  pad: PadView,
  controls: ControlsView,
};

export class Panels {
  /** @param {import("../types.js").Sender} sender */
  constructor(sender) {
    this.sender = sender;
    /** @type {Block[]} */
    this.blocks = [];
    /** @type {Block[] | null} They stand in for the others while the player is at an earlier step. */
    this.atStep = null;
    /** @type {{kind: string, view: any}[]} */
    this.views = [];
    this.name = "";
    /** @type {Record<string, () => any>} The makers of further views, by the kind of block. */
    this.moreViews = {};
    this.tabs = element("div.lc-tabs", { role: "tablist", "aria-label": "Panels" });
    this.body = element("div.lc-panel", { role: "tabpanel", tabindex: 0 });
    this.body.addEventListener("click", (/** @type {any} */ event) => {
      const edit = event.target.closest("[data-edit]")?.dataset.edit;
      if (edit) sender.commit(JSON.parse(edit));
    });
    this.swap = iconButton("enlarge", "Put the panel in the board's place", () =>
      sender.commit({ op: "set", name: "panel_leads", value: this.swap.ariaPressed !== "true" }),
    );
    /** @type {string[] | null} The tabs that are in sight until More is pressed. Null is all. */
    this.forward = null;
    this.showsAll = false;
    const showAll = () => {
      const first = this.tabs.querySelector("[hidden]");
      this.showsAll = true;
      this.showTabs();
      first.focus();
    };
    this.more = element(
      "button.lc-more-tabs",
      { "aria-label": "More panels", onclick: showAll },
      "More",
    );
    this.bar = element(
      "div.lc-tabbar",
      {},
      this.tabs,
      this.more,
      element("span.lc-grow"),
      this.swap,
    );
    this.node = element("div.lc-panels", {}, this.bar, this.body);
    /** Called before anything is left out for want of room. */
    this.onCrowded = () => {};
  }

  /** @param {import("../protocol.js").Picture} picture */
  load({ tabs, panel, blocks, panelWaits }) {
    whenChanged(this.tabs, JSON.stringify(tabs), () => {
      const buttons = tabs.map(({ name, title }) =>
        element(
          "button",
          {
            role: "tab",
            name,
            onclick: () => this.sender.commit({ op: "set", name: "panel", value: name }),
          },
          title,
        ),
      );
      this.tabs.replaceChildren(...buttons);
    });
    for (const tab of this.tabs.children) {
      tab.ariaSelected = String(tab.name === panel);
      if (tab.name === panel) this.body.ariaLabel = tab.textContent;
    }
    if (panel !== this.name) this.dropViews(0);
    this.awaitStep(false);
    this.blocks = blocks ?? (panel === this.name ? this.blocks : []);
    this.name = panel;
    this.showTabs();
    if (blocks || panelWaits) this.body.ariaBusy = String(panelWaits);
  }

  showTabs() {
    const { forward, showsAll, name: open } = this;
    for (const tab of this.tabs.children) {
      tab.hidden =
        Boolean(forward) && !showsAll && tab.name !== open && !forward.includes(tab.name);
    }
    this.more.hidden = !this.tabs.querySelector("[hidden]");
  }

  startAfresh() {
    this.showsAll = false;
    if (this.views.some(({ kind }) => kind === "space")) this.dropViews(0);
    cameras.clear();
  }

  /** @param {boolean} isEarlier Whether the player is before its last step. */
  awaitStep(isEarlier) {
    if (!isEarlier) this.atStep = null;
    this.body.classList.toggle("lc-behind", isEarlier && !this.atStep);
  }

  /** @param {Block[]} blocks */
  showStep(blocks) {
    this.atStep = blocks;
    this.awaitStep(true);
  }

  /**
   * @param {import("../protocol.js").Frame["marks"]} marks
   * @param {boolean} live
   */
  draw(marks, live) {
    const blocks = this.atStep ?? this.blocks;
    const differs = this.views.findIndex(({ kind }, index) => kind !== blocks[index]?.kind);
    if (differs >= 0) this.dropViews(differs);
    blocks.forEach((block, index) => {
      if (!this.views[index]) {
        const view = this.moreViews[block.kind]?.() ?? new VIEWS[block.kind](this.sender);
        this.views.push({ kind: block.kind, view });
        this.body.append(this.views[index].view.node);
      }
      this.views[index].view.node.dataset.block = block.name;
      this.views[index].view.show(block, {
        mark: marks[block.name],
        live,
        panel: this.name,
        index,
      });
    });
    this.fit();
  }

  /** A presented panel neither shrinks nor scrolls: it shows less. */
  fit() {
    if (!isPresenting()) return;
    const { node, body } = this;
    for (const part of [node, ...body.querySelectorAll(".lc-left-out")]) {
      part.classList.remove("lc-left-out");
    }
    if (!overflows(body)) return;
    this.onCrowded();
    leaveOutOverflow(body);
    node.classList.toggle("lc-left-out", overflows(node));
  }

  /** @param {number} from */
  dropViews(from) {
    for (const { view } of this.views.splice(from)) {
      view.dispose();
      view.node.remove();
    }
  }
}
