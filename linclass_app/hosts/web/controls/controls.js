/** Draws widgets, as controls.py describes them. It knows no page. */

import { element } from "../dom/elements.js";
import { INPUTS } from "./inputs.js";

/** @typedef {import("../protocol.js").Widget} Widget */
/** @typedef {import("../types.js").Sender} Sender */
/** @typedef {{node: HTMLElement, show: (widget: Widget) => void}} View */

/**
 * @param {Sender} sender
 * @param {(inner: HTMLElement) => HTMLElement} wrap
 * @returns {View}
 */
function grouping(sender, wrap) {
  const inner = new Controls(sender);
  return { node: wrap(inner.node), show: ({ members }) => inner.show(members) };
}

/**
 * @param {HTMLElement} node
 * @returns {View}
 */
const fixed = (node) => ({ node, show: () => {} });

/** @type {Record<string, (widget: Widget, sender: Sender) => View>} */
const VIEWS = {
  ...INPUTS,
  section: ({ label }, sender) =>
    grouping(sender, (inner) => element("section.lc-section", {}, element("h2", {}, label), inner)),
  subsection: ({ label }, sender) =>
    grouping(sender, (inner) => element("div", {}, element("h3", {}, label), inner)),
  row: (_, sender) => grouping(sender, (inner) => element("div.lc-side-by-side", {}, inner)),
  fold: ({ label }, sender) =>
    grouping(sender, (inner) => element("details", {}, element("summary", {}, label), inner)),
  popover: ({ label }, sender) =>
    grouping(sender, (inner) => {
      const menu = element("div.lc-popover", { popover: "" }, inner);
      return element("div", {}, menuButton(label, menu), menu);
    }),
  form: (widget, sender) => {
    const typed = {};
    /** @param {import("../protocol.js").Set} edit */
    const commit = ({ name, value }) => (typed[name] = value);
    const fields = new Controls({ commit });
    const submit = () => sender.commit({ ...widget.edit, ...typed });
    const show = (/** @type {Widget} */ { members }) => {
      for (const { id, value } of members) typed[id] ??= value;
      fields.show(members.map((field) => ({ ...field, value: typed[field.id] })));
    };
    return {
      node: element(
        "div.lc-controls",
        {},
        fields.node,
        element("button.lc-push.lc-primary", { onclick: submit }, widget.label),
      ),
      show,
    };
  },
  title: ({ label }) => fixed(element("p.lc-page-title", {}, label)),
  note: ({ label }) => fixed(element("p.lc-note", {}, label)),
  link: ({ id, label }, sender) =>
    fixed(element("a", { href: sender.address(id), "data-page": id }, label)),
  dialog: ({ id, label }, sender) =>
    fixed(element("button.lc-push", { onclick: () => sender.open(id) }, label)),
  download: ({ id, label }, sender) =>
    fixed(
      element(
        "button.lc-push",
        { title: `Download ${id}`, onclick: () => sender.save?.(id) },
        label,
      ),
    ),
  button: ({ label, help, edit }, sender) =>
    fixed(element("button.lc-push", { title: help, onclick: () => sender.commit(edit) }, label)),
};

/**
 * A button that opens a popover under itself.
 * @param {string} label
 * @param {HTMLElement} menu
 */
export function menuButton(label, menu) {
  const button = element("button.lc-push.lc-opens", {}, label);
  button.popoverTargetElement = menu;
  button.addEventListener("click", () => {
    const { left, bottom } = button.getBoundingClientRect();
    const top = Math.max(8, Math.min(bottom + 4, innerHeight - 440));
    Object.assign(menu.style, {
      left: `${Math.max(8, Math.min(left, innerWidth - 290))}px`,
      top: `${top}px`,
    });
  });
  return button;
}

export class Controls {
  node = element("div.lc-controls");
  /** @type {Map<string, View>} */
  views = new Map();

  /** @param {Sender} sender */
  constructor(sender) {
    this.sender = sender;
  }

  /**
   * A widget that differs only in its value keeps its element, and so the focus.
   * @param {Widget[]} widgets
   */
  show(widgets) {
    const before = this.views;
    const focused =
      this.node.contains(document.activeElement) && document.activeElement.textContent;
    this.views = new Map();
    for (const widget of widgets) {
      const key = JSON.stringify({
        ...widget,
        value: null,
        members: widget.kind === "row" && widget.members[0].id,
      });
      const view = before.get(key) ?? VIEWS[widget.kind](widget, this.sender);
      view.show(widget);
      this.views.set(key, view);
    }
    for (const [key, { node }] of before) if (!this.views.has(key)) node.remove();
    [...this.views.values()].forEach(({ node }, index) => {
      if (this.node.children[index] !== node) {
        this.node.insertBefore(node, this.node.children[index] ?? null);
      }
    });
    if (focused && !this.node.contains(document.activeElement)) {
      [...this.node.querySelectorAll("button")]
        .find((button) => button.textContent === focused)
        ?.focus();
    }
  }
}
