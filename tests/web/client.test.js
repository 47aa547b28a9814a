import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Client } from "../../linclass_app/hosts/web/sync/client.js";
import { newBrowser, openStore } from "./browser.js";

const ARRIVAL = { page: "playground", edits: () => [] };
const named = (name) => ({ edit: { op: "set", name } });

/** It keeps to the engine's side of the log, and its work is the list of the edits' names. */
class Engine {
  sessions = new Map();
  documents = {};
  /** Called after a message is applied, and before its reply leaves. */
  meanwhile = () => {};

  send = async (message) => {
    const { session, open, first, entries, documents } = structuredClone(message);
    if (message.ask !== "sync") return this.sessions.has(session) ? {} : { forgotten: true };
    if (open) this.sessions.set(session, { last: first - 1, work: open.root.slice(1) });
    const copy = this.sessions.get(session);
    if (!copy) return { forgotten: true };
    Object.assign(this.documents, documents);
    for (const { edit } of entries.slice(copy.last + 1 - first)) {
      copy.work += edit.name;
      copy.last++;
    }
    const root = `r${copy.work}`;
    const reply = { acknowledged: copy.last, roots: [root, root], records: { [root]: "[[],0]" } };
    await this.meanwhile();
    return { ...reply, written: {}, chunks: [], scene: { points: {} }, touched: true };
  };
}

async function start(engine = new Engine()) {
  const store = await openStore();
  const client = new Client(engine.send, store, ARRIVAL);
  const work = async () => {
    await client.request({ ask: "outline" });
    return client.state.roots[0].slice(1);
  };
  await work();
  return { engine, store, client, work };
}

function once(engine, job) {
  engine.meanwhile = () => {
    engine.meanwhile = () => {};
    return job();
  };
}

beforeEach(newBrowser);

test("an edit that is made while a reply is on its way is not discarded", async () => {
  const { engine, client, work } = await start();
  once(engine, () => client.add(named("b")));
  client.add(named("a"));
  assert.equal(await work(), "ab");
});

test("after a lost reply, an edit is applied once and a document is sent again", async () => {
  const { engine, store, client, work } = await start();
  once(engine, () => {
    engine.documents = {};
    throw new Error("lost");
  });
  store.documents.write({ k: "text" });
  client.add(named("a"));
  assert.deepEqual([await work(), engine.documents], ["a", { k: "text" }]);
});

test("an engine that has forgotten the session is handed all the work", async () => {
  const { engine, store, client, work } = await start();
  store.documents.write({ k: "text" });
  client.add(named("a"));
  await work();
  engine.sessions.clear();
  engine.documents = {};
  client.add(named("b"));
  assert.deepEqual([await work(), engine.documents], ["ab", { k: "text" }]);
});

test("an edit that was never acknowledged outlasts a reload", async () => {
  const { engine, store, client, work } = await start();
  client.add(named("a"));
  await work();
  once(engine, () => new Promise(() => {}));
  client.add(named("b"));
  client.leave();
  await store.tabs.list();
  assert.equal(await (await start()).work(), "ab");
});
