/** What the address of a figure asks for. */

/** An option may stand at the very end of the address, even after a scene. */
const query = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);

export const isFigure = query.get("figure") === "true";
/** The packed scene and the lesson's name, of which an address has at most one. */
export const asked = {
  scene: query.get("scene"),
  lesson: query.get("lesson") ?? "",
};

/**
 * @param {string} page
 * @returns {import("./figure.js").Options}
 */
export function optionsInAddress(page) {
  const panel = query.get("panel");
  /** @type {import("../protocol.js").Edit[]} */
  const edits = [{ op: "visit", to: page }, { op: "link", ...asked }, { op: "show-all" }];
  if (panel && panel !== "true") edits.push({ op: "set", name: "panel", value: panel });
  const hasControls = query.get("controls") === "true";
  return { page, edits, theme: query.get("theme"), hasControls, hasPanel: Boolean(panel) };
}
