import assert from "node:assert/strict";
import { test } from "node:test";

import { typedNumber } from "../../linclass_app/hosts/web/controls/inputs.js";

const ANYWHERE = [
  ["2,5", 2.5],
  ["0,125", 0.125],
  ["1234,567", 1234.567],
  ["1.234", 1.234],
  ["52,000.5", 52000.5],
  ["52.000,5", 52000.5],
  ["−1,000,000", -1e6],
  ["1.000.000", 1e6],
  ["10,00,000", 1e6],
  ["1 000", 1000],
  ["1\u202f000,25", 1000.25],
  ["1'000.5", 1000.5],
  ["1e−3", 0.001],
  [".5", 0.5],
  ["1 2", NaN],
  ["1,2,3", NaN],
  ["1,000,5", NaN],
  ["12,34.5", NaN],
  ["", NaN],
];

test("typed numbers are read as their writer meant them", () => {
  for (const [text, value] of ANYWHERE) {
    for (const locale of ["en", "de"]) assert.equal(typedNumber(text, locale), value, text);
  }
  assert.equal(typedNumber("1,250", "en"), 1250);
  assert.equal(typedNumber("1,250", "de"), 1.25);
});
