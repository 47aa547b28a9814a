import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import {
  amend,
  clearAnswers,
  giveAnswer,
  mergeWork,
} from "../../linclass_app/hosts/web/store/tries.js";
import { newBrowser, openStore } from "./browser.js";

const KEY = "answer/c/p/l/choice";
const NOW = { lesson: "L", asked: { text: "Which?", choices: ["a", "b"], answer: 1 }, about: "x" };
const earlier = (documents, most = 9) => documents.earlier("k", most).map(({ value }) => value);
const tries = (documents) => [documents.get(KEY).first, documents.get(KEY).last];

beforeEach(newBrowser);

test("two tabs that type in one box keep both texts", async () => {
  const [first, second] = [await openStore("a"), await openStore("b")];
  await first.documents.write({ k: "one" });
  await new Promise((resolve) => setTimeout(resolve, 2));
  await second.documents.write({ k: "two" });
  const { documents } = await openStore("c");
  assert.deepEqual([documents.get("k"), earlier(documents)], ["two", ["one"]]);
});

test("a saved file brings back text that the same tab has overwritten", async () => {
  const { documents } = await openStore();
  await documents.write({ k: "saved" });
  const file = structuredClone(documents.all);
  await documents.write({ k: "other" });
  await documents.merge(file);
  await documents.merge(file);
  const reloaded = (await openStore()).documents;
  assert.deepEqual([reloaded.get("k"), earlier(reloaded)], ["other", ["saved"]]);
  assert.equal(reloaded.all.length, 2);
});

test("only as many earlier versions are read as are asked for", async () => {
  const { documents } = await openStore();
  for (let time = 0; time < 1000; time++) {
    documents.add({ key: "k", run: `r${time}`, time, value: `<${time}>` });
  }
  let reads = 0;
  const found = documents.earlier("k", 2, (value) => (reads++, value));
  assert.deepEqual([found.map(({ value }) => value), reads], [["<998>", "<997>"], 3]);
});

test("a connection that dies without its event is replaced", async () => {
  const store = await openStore();
  store.database.connection.close();
  assert.equal(await store.documents.write({ k: "kept" }), true);
  assert.equal((await openStore()).documents.get("k"), "kept");
});

test("the first answer outlasts Ask again, Clear the answers and a reload", async () => {
  const { documents } = await openStore();
  giveAnswer(documents, KEY, NOW, "a");
  amend(documents, KEY, { revealed: false });
  giveAnswer(documents, KEY, NOW, "b");
  assert.deepEqual(tries(documents), ["a", "b"]);
  clearAnswers(documents, "answer/c/");
  await documents.save();
  const reloaded = (await openStore()).documents;
  assert.equal(reloaded.get(KEY), null);
  giveAnswer(reloaded, KEY, NOW, "b");
  assert.deepEqual(tries(reloaded), ["a", "b"]);
});

test("an imported answer that came earlier is the first", async () => {
  const { documents } = await openStore();
  giveAnswer(documents, KEY, NOW, "b");
  mergeWork(documents, [{ key: KEY, run: "r", time: 5, value: { ...NOW, first: "a", last: "a" } }]);
  assert.deepEqual(tries(documents), ["a", "b"]);
});

test("another question starts afresh", async () => {
  const { documents } = await openStore();
  giveAnswer(documents, KEY, NOW, "a");
  giveAnswer(documents, KEY, { ...NOW, asked: { ...NOW.asked, text: "And now?" } }, "b");
  assert.deepEqual(tries(documents), ["b", "b"]);
});
