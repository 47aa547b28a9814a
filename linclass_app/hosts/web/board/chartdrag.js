/** Dragging the handle of a chart. The engine decides what a place on the chart means. */

/** A finger further than this from the handle, in pixels, may be scrolling the page. */
const REACH = 36;

/**
 * @param {import("../draw/plot.js").Plot} plot
 * @param {import("../types.js").Sender} sender
 */
export function dragOnChart(plot, sender) {
  const { node } = plot;
  /** @type {{pointer: number, handle: string, isLive: boolean, edit?: import("../protocol.js").Edit} | null} */
  let drag = null;

  /**
   * @param {PointerEvent} event
   * @returns {import("../types.js").Pair}
   */
  const pixel = ({ clientX, clientY }) => {
    const { left, top } = node.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (drag?.pointer !== event.pointerId || !plot.isReady) return;
    drag.edit = { op: "drag", handle: drag.handle, to: plot.toData(pixel(event)) };
    if (drag.isLive) sender.propose(drag.edit);
  };
  /** @param {PointerEvent} event */
  const end = ({ pointerId, type }) => {
    if (drag?.pointer !== pointerId) return;
    const { edit, isLive } = drag;
    drag = null;
    if (type === "pointerup") sender.commit(edit);
    else if (isLive) sender.propose(null);
  };

  node.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    const knob = plot.traces.find(({ handle }) => handle);
    if (!knob || drag || event.button !== 0 || !plot.isReady) return;
    const [[x, y], to] = [pixel(event), plot.toPixels];
    const isNear = Math.hypot(to.x(knob.x[0]) - x, to.y(knob.y[0]) - y) < REACH;
    const isLive = isNear || event.pointerType !== "touch";
    drag = { pointer: event.pointerId, handle: knob.handle, isLive };
    event.preventDefault();
    node.setPointerCapture(event.pointerId);
    follow(event);
  });
  node.addEventListener(
    "touchstart",
    (/** @type {TouchEvent} */ event) => drag?.isLive && event.preventDefault(),
    { passive: false },
  );
  node.addEventListener("pointermove", follow);
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    node.addEventListener(type, end);
  }
}
