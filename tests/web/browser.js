// What sync/ and store/ need of a browser: a database, and a tab's own storage.

import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { Store } from "../../linclass_app/hosts/web/store/store.js";

const newStorage = () => {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, v) => items.set(key, v) };
};

/** Empties the browser. */
export function newBrowser() {
  Object.assign(globalThis, {
    indexedDB: new IDBFactory(),
    sessionStorage: newStorage(),
    localStorage: newStorage(),
  });
  globalThis.navigator ??= {};
}

/** A page load in the tab with this key. */
export async function openStore(key = "tab") {
  const store = await new Store({ key, home: "/", frame: null, loadedAt: 1 }).open();
  store.tabsChannel?.unref();
  return store;
}
