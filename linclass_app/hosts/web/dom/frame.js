/** Where this page stands in its tab. */

export const navigation = /** @type {PerformanceNavigationTiming} */ (
  performance.getEntriesByType("navigation")[0]
);
export const isFramed = window.parent !== window;

/** Where this frame stands among those of its tab. */
export function framePlace() {
  const places = [];
  for (let frame = /** @type {Window} */ (window); frame.parent !== frame; frame = frame.parent) {
    const siblings = Array.from({ length: frame.parent.length }, (_, i) => frame.parent[i]);
    places.push(siblings.indexOf(frame));
  }
  return places.join(".");
}
