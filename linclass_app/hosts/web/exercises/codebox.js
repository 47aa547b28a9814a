/** A textarea for Python, with line numbers and one marked line. */

import { changeFor } from "./indenting.js";
import { element, setText } from "../dom/elements.js";

export class CodeBox {
  area = element("textarea", {
    "aria-label": "Your code",
    "aria-description": "Tab indents. To leave, press Escape and then Tab.",
    wrap: "off",
    spellcheck: "false",
    autocorrect: "off",
    autocapitalize: "off",
    autocomplete: "off",
  });
  numbers = element("div.lc-line-numbers", { "aria-hidden": "true" });
  mark = element("div.lc-marked-line", { hidden: "" });
  node = element("div.lc-code-box", {}, this.mark, this.numbers, this.area);
  /** Whether the last key was Escape, after which Tab moves the focus. */
  isLeaving = false;

  /** @param {() => void} run */
  constructor(run) {
    const { area, node } = this;
    area.onscroll = () => node.style.setProperty("--scrolled", `${area.scrollTop}px`);
    area.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const { key, shiftKey, ctrlKey, metaKey, altKey, isComposing } = event;
      const leaves = this.isLeaving && key === "Tab";
      if (key !== "Shift") this.isLeaving = key === "Escape";
      if (area.readOnly || leaves || isComposing || altKey) return;
      const { value, selectionStart, selectionEnd } = area;
      if (ctrlKey || metaKey) {
        if (key !== "Enter") return;
        run();
      } else {
        const change = changeFor(value, selectionStart, selectionEnd, key, shiftKey);
        if (!change) return;
        this.apply(change);
      }
      event.preventDefault();
    };
  }

  /**
   * As if it were typed, since only execCommand joins the browser's own undo.
   * @param {import("./indenting.js").Change} change
   */
  apply({ from, to, text, select }) {
    const { area } = this;
    const caret = area.selectionEnd;
    if (from === to && !text) return;
    area.focus();
    area.setSelectionRange(from, to);
    document.execCommand(text ? "insertText" : "delete", false, text);
    if (select) area.setSelectionRange(from, from + text.length);
    else if (caret > to) {
      area.selectionStart = area.selectionEnd = caret + text.length - (to - from);
    }
  }

  /**
   * @param {string} text
   * @param {number | null} line The one to mark, from 1.
   */
  show(text, line) {
    const { area, mark } = this;
    if (area.value !== text) area.value = text;
    const lines = area.value.split("\n");
    setText(this.numbers, lines.map((/** @type {string} */ _, i = 0) => i + 1).join("\n"));
    mark.hidden = !line;
    if (line && mark.dataset.line !== String(line)) {
      mark.style.setProperty("--line", String(line));
      const top = mark.offsetHeight * (line - 1);
      const isInView =
        top >= area.scrollTop && top + 2 * mark.offsetHeight < area.scrollTop + area.clientHeight;
      if (!isInView) area.scrollTop = top - area.clientHeight / 2;
    }
    mark.dataset.line = String(line);
  }
}
