/** The class to draw with, the tools, undo and the view. */

import { element, iconButton, whenChanged } from "../dom/elements.js";
import { present } from "../dom/presenting.js";
import { swatch } from "../draw/symbols.js";
import { TOOLS } from "./tools.js";

const MAX_CLASSES = 10;
/** The row shows these, the chosen one, and any that the lesson needs. The rest are in a list. */
const MAIN_TOOLS = ["point", "outlier", "erase"];
export const ZOOM_STEP = 1.25;

export class Toolbar {
  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {{zoom: (factor: number) => void, help?: () => void}} actions
   */
  constructor(editor, { zoom, help }) {
    this.editor = editor;
    this.chosenTool = "point";
    this.label = 0;
    this.opening = "";
    /** @param {"undo" | "redo" | "clear" | "view"} op */
    const committing = (op) => () => editor.commit({ op });
    this.classes = element("div.lc-classes", {
      role: "group",
      "aria-label": "Class of new points",
    });
    this.addClass = iconButton("plus", "Add a class", () => this.chooseClass(MAX_CLASSES), "N");
    this.addClass.classList.add("lc-add-class");
    this.tools = Object.entries(TOOLS).map(([slug, { name, key }]) => {
      const button = iconButton(/** @type {any} */ (slug), name, () => this.chooseTool(slug), key);
      return Object.assign(button, { name: slug });
    });
    this.undo = iconButton("undo", "Undo", committing("undo"), "Ctrl+Z");
    this.undo.classList.add("lc-main-tool");
    this.redo = iconButton("redo", "Redo", committing("redo"), "Ctrl+Y");
    this.clear = iconButton("clear", "Clear the board", committing("clear"));
    /** @param {...Node} buttons */
    const group = (...buttons) => element("div.lc-group", {}, ...buttons);
    const stop = iconButton("close", "Stop presenting", () => present(false), "P");
    stop.classList.add("lc-stop-presenting");
    const keys = iconButton("help", "List the keys", help, "?");
    keys.hidden = !help;
    keys.classList.add("lc-needs-keys");
    stop.classList.add("lc-main-tool", "lc-needs-keys");
    const view = group(
      iconButton("minus", "Zoom out", () => zoom(ZOOM_STEP), "−"),
      iconButton("plus", "Zoom in", () => zoom(1 / ZOOM_STEP), "+"),
      iconButton("fit", "Fit the view", committing("view"), "F"),
      keys,
      stop,
    );
    this.node = element(
      "div.lc-toolbar",
      {},
      element("div.lc-group.lc-grow", {}, this.classes, this.addClass),
      element(
        "div.lc-tools",
        {},
        group(...this.tools),
        group(this.undo, this.redo, this.clear),
        view,
      ),
    );
    this.node.append(...this.buildMore());
  }

  /** The list of every button, with its name. */
  buildMore() {
    const list = element("div.lc-popover.lc-list", { popover: "" });
    const more = iconButton("more", "All tools", () => {
      /** @type {HTMLButtonElement[]} */
      const buttons = [
        ...this.node.querySelectorAll(
          ".lc-group .lc-button:not([hidden], .lc-stop-presenting, .lc-classes *)",
        ),
      ];
      list.replaceChildren(...buttons.map(entry));
      const { right, bottom } = more.getBoundingClientRect();
      const inset = `${bottom + 4}px ${Math.max(8, innerWidth - right)}px auto auto`;
      Object.assign(list.style, { inset });
    });
    /** @param {HTMLButtonElement} button */
    const entry = (button) => {
      const copy = /** @type {HTMLButtonElement} */ (button.cloneNode(true));
      copy.replaceChildren(copy.firstChild, element("span", {}, button.ariaLabel));
      copy.onclick = () => {
        list.hidePopover();
        button.click();
      };
      return copy;
    };
    list.addEventListener("toggle", () => list.matches(":popover-open") || list.replaceChildren());
    more.classList.add("lc-all-tools");
    more.popoverTargetElement = list;
    return [more, list];
  }

  /** Whether points can be added here. If not, the classes' buttons are only a key. */
  get draws() {
    return this.editor.state.tools.includes("point");
  }

  /** A page without the chosen tool uses its first, which is the usual one. */
  get tool() {
    const { tools } = this.editor.state;
    return tools.includes(this.chosenTool) ? this.chosenTool : tools[0];
  }

  /** @param {string} slug */
  chooseTool(slug) {
    if (this.editor.state.tools.includes(slug)) this.chosenTool = slug;
    this.show();
  }

  /**
   * A label past the last class makes a new one.
   * @param {number} label
   */
  chooseClass(label) {
    const count = this.editor.scene.points.class_names.length;
    if (!this.draws) return;
    this.label = Math.min(label, count, MAX_CLASSES - 1);
    if (this.label === count) this.editor.commit({ op: "class", label: this.label });
    this.show();
  }

  show() {
    const { state, scene, waitingEdit } = this.editor;
    const names = scene.points.class_names;
    if (this.opening !== this.editor.opening) [this.chosenTool, this.label] = ["point", 0];
    this.opening = this.editor.opening;
    if (!waitingEdit) this.label = Math.min(this.label, names.length - 1);
    whenChanged(this.classes, JSON.stringify(names), () => {
      this.classes.replaceChildren(...names.map((name, label) => this.classButton(name, label)));
    });
    const shown = [
      names,
      this.label,
      this.tool,
      state.tools,
      state.lesson.tools,
      state.canUndo,
      state.canRedo,
      Boolean(waitingEdit),
    ];
    whenChanged(this.node, shown.join(), () => {
      [...this.classes.children].forEach((button, label) => {
        button.ariaPressed = String(label === this.label && this.draws);
        button.disabled = !this.draws;
      });
      this.revealClass();
      for (const button of this.tools) {
        button.hidden = !state.tools.includes(button.name) || state.tools.length === 1;
        const isMain = [...MAIN_TOOLS, ...state.lesson.tools].includes(button.name);
        button.classList.toggle("lc-main-tool", isMain);
        button.ariaPressed = String(button.name === this.tool);
      }
      this.addClass.classList.toggle("lc-main-tool", state.lesson.tools.includes("class"));
      this.clear.hidden = !this.draws;
      this.addClass.hidden = !this.draws || names.length === MAX_CLASSES;
      this.undo.disabled = !state.canUndo && !waitingEdit;
      this.redo.disabled = !state.canRedo && !waitingEdit;
    });
  }

  /** On a phone the classes scroll sideways. */
  revealClass() {
    const row = this.classes.parentElement;
    const chosen = this.classes.children[this.label];
    if (!chosen || row.scrollWidth <= row.clientWidth) return;
    chosen.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * @param {string} name
   * @param {number} label
   */
  classButton(name, label) {
    const { colours, symbols } = this.editor.state.palette;
    const attributes = { "aria-label": `Class ${name}`, title: `${name} (${(label + 1) % 10})` };
    const button = element("button.lc-button", attributes, element("span", {}, name));
    button.insertAdjacentHTML("afterbegin", swatch(symbols[label], colours[label]));
    button.onclick = () => this.chooseClass(label);
    return button;
  }
}
