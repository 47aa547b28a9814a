import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { History } from "../../linclass_app/web/sync/history.js";
import { Latest } from "../../linclass_app/web/sync/latest.js";
import { Shelf } from "../../linclass_app/web/sync/shelf.js";

const record = (parts, value = 0) => JSON.stringify([parts, value]);

function storeOf(room) {
  const items = new Map();
  const store = {
    writes: 0,
    get length() {
      return items.size;
    },
    key: (i) => [...items.keys()][i],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if ([...items.values(), text].join("").length > room) throw new Error("full");
      store.writes++;
      items.set(key, text);
    },
  };
  return store;
}

function twoSteps() {
  const history = new History();
  history.adopt(["all", "bare"], {
    all: record(["old", "now"]),
    bare: record(["now"]),
    old: record([], "x".repeat(500)),
    now: record([]),
  });
  return history;
}

test("records that no root needs are forgotten, and a root with a part missing is refused", () => {
  const history = twoSteps();
  assert.equal(history.adopt(["next"], { next: record(["absent"]) }), false);
  assert.equal(history.root, "all");
  assert.ok(history.adopt(["later"], { later: record(["now"]) }));
  assert.deepEqual([...history.records.keys()].sort(), ["later", "now"]);
});

test("the points are those that Python wrote", () => {
  const { root, records } = JSON.parse(
    readFileSync(new URL("../released/work-1.json", import.meta.url)),
  );
  const history = new History();
  history.adopt([root], records);
  const chunks = Object.keys(records).filter((id) => records[id].startsWith('[[],"'));
  const columns = chunks.map((id) => history.columns([id])).find(({ x }) => x.length === 5);
  assert.deepEqual(columns, {
    x: [-2, -2, 2, 2, 4],
    y: [0, 2, 0, -2, 4],
    labels: [0, 0, 1, 1, 0],
    roles: [0, 0, 0, 0, 0],
  });
});

test("a record is written once, and comes back with the waiting edits", () => {
  const store = storeOf(Infinity);
  const history = twoSteps();
  const pending = [{ edit: { op: "clear" } }];
  const shelf = new Shelf(() => store, "work");
  shelf.save(history, []);
  shelf.save(history, pending);
  assert.equal(store.writes, 3 + 2);
  assert.deepEqual(shelf.load(), { root: "all", pending, records: history.texts("all") });
});

test("a small store keeps the work without its history, and a blocked one says no", () => {
  const store = storeOf(300);
  const shelf = new Shelf(() => store, "work");
  assert.ok(shelf.save(twoSteps(), []));
  assert.equal(shelf.load().root, "bare");
  const blocked = new Shelf(() => assert.fail("blocked"), "work");
  assert.deepEqual([blocked.save(twoSteps(), []), blocked.load()], [false, null]);
});

test("only another tab's writing is put aside, and it leaves when it is taken up", () => {
  const store = storeOf(Infinity);
  const [first, second] = [1, 2].map(() => new Latest(() => store, "work"));
  function save(tab, root, hasWriting) {
    const history = new History();
    history.adopt([root], { [root]: record([]) });
    tab.save(history, [], hasWriting);
    return [tab.shelf.load().root, tab.aside.load()?.root];
  }
  save(first, "draft", true);
  assert.deepEqual(save(first, "course", true), ["course", undefined]);
  assert.deepEqual(save(second, "doodle", false), ["doodle", "course"]);
  assert.deepEqual(Object.keys(second.aside.load().records), ["course"]);
  assert.deepEqual(save(first, "longer", true), ["longer", undefined]);
  save(second, "more", false);
  second.erase();
  assert.equal(store.length, 0);
});
