/** The scores or posteriors at the place under the pointer. */

import { element, setHtml, setText } from "../dom/elements.js";

const OFFSET = 18;

export class Readout {
  /**
   * @param {import("../sync/editor.js").Editor} editor
   * @param {import("../board/display.js").Display} display
   */
  constructor(editor, display) {
    this.display = display;
    this.editor = editor;
    this.place = element("div");
    this.values = element("div");
    this.node = element("div.lc-readout", { hidden: "" }, this.place, this.values);
    this.display.board.node.append(this.node);
  }

  /** @param {import("../board/pointer.js").Spot} spot */
  show(spot) {
    const { editor, node } = this;
    const hover = spot.place();
    const shown = editor.scene.points.has_one_feature ? hover.slice(0, 1) : hover;
    setText(this.place, `(${shown.join(", ").replaceAll("-", "−")})`);
    node.hidden = false;
    const board = this.display.board.node;
    const x = spot.plot.node.offsetLeft + spot.pixel[0];
    const y = spot.plot.node.offsetTop + spot.pixel[1];
    const fitsOnTheRight = x + OFFSET + node.offsetWidth <= board.clientWidth;
    node.style.left = `${fitsOnTheRight ? x + OFFSET : x - OFFSET - node.offsetWidth}px`;
    node.style.top = `${Math.min(y + OFFSET, board.clientHeight - node.offsetHeight)}px`;

    // The values are those of the finished fit, which an earlier step of the player does not show.
    if (!editor.canAsk || !this.display.player.isAtEnd) return setHtml(this.values, "");
    const boardIndex = this.display.board.plots.indexOf(spot.plot);
    const onAnswer = (/** @type {import("../protocol.js").Replies["readout"]} */ { readout }) =>
      setHtml(this.values, readout ?? "");
    const request = () => editor.withWork({ ask: "readout", at: hover, board: boardIndex });
    editor.preview.ask("readout", () =>
      node.hidden || !editor.canAsk ? null : { request: request(), onAnswer },
    );
  }

  hide() {
    this.node.hidden = true;
    setHtml(this.values, "");
  }
}
