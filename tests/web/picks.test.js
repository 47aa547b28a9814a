import assert from "node:assert/strict";
import { test } from "node:test";
import { picked } from "../../linclass_app/hosts/web/board/picks.js";

test("a click means the curve that is nearest in pixels, also between its points", () => {
  const curve = (name, heights) => heights.map((y, i) => [10 * i, y, `${name} ${i}`]);
  const curves = [curve("steep", [0, 1]), [], curve("level", [0.3, 0.3])];
  const toPixels = { x: (x) => 10 * x, y: (y) => 100 * y };
  assert.equal(picked(curves, toPixels, [60, 58]), "steep 1");
  assert.equal(picked(curves, toPixels, [45, 31]), "level 0");
  assert.equal(picked([], toPixels, [0, 0]), undefined);
});
