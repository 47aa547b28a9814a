import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { answers } from "../../linclass_app/hosts/web/store/tries.js";

const { asked, cases } = JSON.parse(readFileSync(new URL("questions.json", import.meta.url)));

test("the browser and the engine agree on when a question is the same", () => {
  for (const { now, about, isTheSame } of cases) {
    const stored = { asked, about: "same", first: "A" };
    assert.equal(answers(stored, { asked: { ...asked, ...now }, about }), isTheSame);
  }
});
