// The browser's folders are floors. A module imports, even for a type, only from its own or below.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const WEB = new URL("../../linclass_app/hosts/web/", import.meta.url);
/** From the top. Folders on one floor do not import one another. "." holds the shared types. */
const FLOORS = [
  ["app", "site", "exported", "notebook"],
  ["stage", "figure"],
  ["course", "lessons"],
  ["results", "sharing", "exercises"],
  ["work"],
  ["importing"],
  ["input"],
  ["board"],
  ["controls", "draw"],
  ["sync", "dom"],
  ["store"],
  ["."],
];

const floorOf = (folder) => FLOORS.findIndex((floor) => floor.includes(folder));

function upwardImports(module, source) {
  const own = posix.dirname(module);
  return [...source.matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g)]
    .map(([, path]) => posix.join(own, path))
    .filter((path) => posix.dirname(path) !== own && floorOf(posix.dirname(path)) <= floorOf(own));
}

test("an import that runs upward or sideways is found", () => {
  const source = 'import { a } from "../board/a.js"; /** @type {import("../dom/b.js").B} */';
  assert.deepEqual(upwardImports("sync/c.js", source), ["board/a.js", "dom/b.js"]);
  assert.deepEqual(upwardImports("stage/c.js", source), []);
});

test("every module has a floor, and imports from below", () => {
  const modules = readdirSync(WEB, { recursive: true }).filter((name) => name.endsWith(".js"));
  const faults = modules.flatMap((name) => {
    const module = name.replaceAll("\\", "/");
    if (floorOf(posix.dirname(module)) < 0) return [`${module} has no floor`];
    const found = upwardImports(module, readFileSync(new URL(module, WEB), "utf8"));
    return found.map((path) => `${module} imports ${path}`);
  });
  assert.deepEqual(faults, []);
});
