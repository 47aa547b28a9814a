/** The shortcuts that choose a class or a tool, undo, and move the view. */

import { ZOOM_STEP } from "./toolbar.js";
import { TOOLS } from "./tools.js";

/**
 * @param {import("../sync/editor.js").Editor} editor
 * @param {import("./toolbar.js").Toolbar} toolbar
 * @param {import("./gestures.js").Gestures} gestures
 * @returns {import("./keys.js").Shortcut[]}
 */
export function editingShortcuts(editor, toolbar, gestures) {
  return [
    {
      keys: [..."1234567890"],
      shown: "1 to 9, 0",
      does: "Choose a class",
      act: (key) => toolbar.chooseClass((Number(key) + 9) % 10),
    },
    ...Object.entries(TOOLS)
      .filter(([, { key }]) => key)
      .map(([slug, { name, key }]) => ({
        keys: [key.toLowerCase()],
        does: name,
        act: () => toolbar.chooseTool(slug),
      })),
    { keys: ["ctrl+z"], shown: "Ctrl + Z", does: "Undo", act: () => editor.commit({ op: "undo" }) },
    {
      keys: ["ctrl+y", "ctrl+shift+z"],
      shown: "Ctrl + Y",
      does: "Redo",
      act: () => editor.commit({ op: "redo" }),
    },
    {
      keys: ["+", "=", "-"],
      shown: "+ −",
      does: "Zoom in or out",
      act: (key) => gestures.zoom(key === "-" ? ZOOM_STEP : 1 / ZOOM_STEP),
    },
    { keys: ["f"], does: "Fit the view to the points", act: () => editor.commit({ op: "view" }) },
  ];
}
