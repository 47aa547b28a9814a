import assert from "node:assert/strict";
import { test } from "node:test";

import { Preview } from "../../linclass_app/web/sync/preview.js";

function asking(roundTrip) {
  const preview = new Preview(() => {});
  const sent = [];
  const shown = [];
  preview.opened((message) => sent.push(JSON.parse(message).n), 9);
  preview.roundTrip = roundTrip;
  for (let n = 0; n < 20; n++) {
    preview.ask("picture", () => ({ question: { n }, onAnswer: () => shown.push(n) }));
  }
  while (preview.inFlight.length) preview.answered({});
  return { sent, shown };
}

test("on a quick line one picture is in flight, and the latest wish wins", () => {
  assert.deepEqual(asking(3).sent, [0, 19]);
});

test("a slow line is filled, and no older picture follows a newer", () => {
  assert.deepEqual(asking(55).shown, [0, 1, 2, 3, 4, 19]);
});
