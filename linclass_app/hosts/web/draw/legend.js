/** Keeps a legend that lies on its plot away from the points. */

/** @typedef {import("./plot.js").Plot} Plot */

/** In the order of preference. The board's remarks have the fourth corner. */
const CORNERS = ["top left", "top right", "bottom left"];
/** Between the legend and the frame, and round the legend, in pixels. */
const GAP = 8;

/** @param {Plot} plot Its legend moves to another corner if it hides far fewer markers there. */
export function placeLegend({ legend, box, traces, toPixels }) {
  const [width, height] = [legend.offsetWidth, legend.offsetHeight];
  const markers = traces.filter((trace) => trace.marker);
  const places = CORNERS.map((corner) => {
    const left = box.left + (corner.endsWith("left") ? GAP : box.width - width - GAP);
    const top = box.top + (corner.startsWith("top") ? GAP : box.height - height - GAP);
    let hidden = 0;
    for (const { x, y } of markers) {
      for (let i = 0; i < x.length; i++) {
        const [across, down] = [toPixels.x(x[i]) - left, toPixels.y(y[i]) - top];
        if (across > -GAP && across < width + GAP && down > -GAP && down < height + GAP) hidden++;
      }
    }
    return { left, top, hidden };
  });
  const best = places.reduce((a, b) => (2 * b.hidden < a.hidden ? b : a));
  Object.assign(legend.style, { left: `${best.left}px`, top: `${best.top}px` });
}
