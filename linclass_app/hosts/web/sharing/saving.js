/** Takes the open panel away as a figure or as numbers, and lays the page out for a printer. */

import { panelImage } from "./images.js";
import { activity } from "../draw/plot.js";
import { theme } from "../draw/theme.js";
import { Alert, openDialog, pushButton, saveFile } from "../dom/dialog.js";
import { element } from "../dom/elements.js";

/** In CSS pixels, what fits on both A4 and Letter when they lie sideways. */
const SHEET = { width: 960, height: 690 };

/**
 * @param {import("../sync/editor.js").Editor} editor
 * @param {import("../board/display.js").Display} display
 */
export function openSaving(editor, display) {
  const alert = new Alert();
  const views = display.panels.views.filter(({ kind }) => kind !== "controls");
  /**
   * @param {string} label
   * @param {typeof views} parts
   * @param {...Node} more
   */
  const row = (label, parts, ...more) => {
    const buttons = /** @type {const} */ (["svg", "png"]).map((format) =>
      pushButton(format.toUpperCase(), () =>
        alert.during(async () =>
          saveFile(
            await panelImage(display, parts, format),
            `linclass-${display.panels.name}.${format}`,
          ),
        ),
      ),
    );
    return element(
      "div.lc-row",
      { role: "group", "aria-label": label },
      element("span.lc-grow", {}, label),
      ...more,
      ...buttons,
    );
  };
  const numbers = pushButton("Numbers as CSV", () =>
    alert.during(async () =>
      saveFile(
        (await editor.request({ ask: "file", name: "panel.csv" })).text,
        `linclass-${display.panels.name}.csv`,
      ),
    ),
  );
  const charts = views
    .filter(({ kind }) => ["chart", "space"].includes(kind))
    .map((shown) => row(shown.view.title, [shown]));
  openDialog("Save the panel", row("The whole panel", views, numbers), ...charts, alert.node);
}

/**
 * A printer gives no time to lay plots out again, so the stage keeps its size and is scaled.
 * @param {import("../board/display.js").Display} display
 */
export function preparePrinting(display) {
  const { node, board, panels } = display;
  /** @param {boolean} dark */
  const repaint = (dark) => {
    theme.dark = dark;
    node.style.colorScheme = dark ? "dark" : "light";
    for (const { view } of panels.views) view.render?.();
    for (const plot of [...board.plots, ...panels.views.flatMap(({ view }) => view.plot ?? [])]) {
      plot.draw(plot.traces, plot.axes);
    }
  };
  addEventListener("beforeprint", () => {
    const { width, height } = node.getBoundingClientRect();
    const { fontSize } = getComputedStyle(node);
    const wasDark = theme.dark;
    const scale = Math.min(SHEET.width / width, SHEET.height / height);
    const kept = {
      width: `${width}px`,
      height: `${height}px`,
      side: `${display.side.offsetWidth}px`,
      type: fontSize,
      scale,
    };
    for (const [name, value] of Object.entries(kept)) {
      node.style.setProperty(`--print-${name}`, String(value));
    }
    activity.isPrinting = true;
    if (wasDark) repaint(false);
    addEventListener(
      "afterprint",
      () => {
        activity.isPrinting = false;
        if (wasDark) repaint(true);
      },
      { once: true },
    );
  });
}
