import assert from "node:assert/strict";
import { test } from "node:test";
import { Log } from "../../linclass_app/web/sync/log.js";

const entry = (op) => ({ edit: { op } });

function started(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const log = new Log(
    (message) => sent.push(message),
    () => {},
  );
  log.restart("one", 0, null);
  return { log, sent, wait: (ms) => t.mock.timers.tick(ms) };
}

test("quick edits travel together, and leave the log only when acknowledged", (t) => {
  const { log, sent, wait } = started(t);
  ["a", "b"].forEach((op) => log.add(entry(op)));
  wait(50);
  assert.deepEqual([sent.length, sent[0].first, sent[0].entries.length], [1, 1, 2]);
  log.acknowledge(1);
  log.acknowledge(0);
  log.send();
  assert.deepEqual([sent[1].first, sent[1].entries], [2, [entry("b")]]);
});

test("resending backs off, and stops with the answer", (t) => {
  const { log, sent, wait } = started(t);
  log.add(entry("a"));
  for (let second = 0; second < 120; second++) wait(1000);
  assert.ok(log.isLate && sent.length > 4 && sent.length < 10);
  log.acknowledge(1);
  const count = sent.length;
  wait(100_000);
  assert.deepEqual([log.isLate, sent.length], [false, count]);
});

test("a new session is handed the work once, ahead of the waiting edits", (t) => {
  const { log, sent } = started(t);
  const kept = { root: "r", records: {}, pending: [entry("old")] };
  log.add(entry("new"));
  log.restart("two", 0, kept);
  log.restart("three", 0, kept);
  assert.deepEqual([sent.at(-1).session, sent.at(-1).entries], ["three", [{ kept }, entry("new")]]);
  assert.deepEqual(log.edits, [entry("old"), entry("new")]);
});
