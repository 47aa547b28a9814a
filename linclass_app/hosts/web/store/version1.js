/** Reads work of version 1, which lay in web storage with its answers and its course inside it. */

/** @typedef {import("../types.js").Kept & {key: string}} Found */

const KEY = "linclass-work-2";
const ASIDE = "-aside";

/** @param {string} home The path of the site's first page. */
const keyFor = (home) => (home === "/" ? KEY : `${KEY}:${encodeURIComponent(home)}`);

/**
 * @param {Storage} storage
 * @param {string} key
 * @returns {Found | null}
 */
function read(storage, key) {
  const index = JSON.parse(storage.getItem(key) ?? "null");
  const records = Object.keys(storage)
    .filter((each) => each.startsWith(`${key}/`))
    .map((each) => [each.slice(key.length + 1), storage.getItem(each)]);
  return index && { ...index, key, records: Object.fromEntries(records) };
}

/**
 * @param {Storage} storage
 * @param {string} key
 */
function remove(storage, key) {
  for (const each of Object.keys(storage)) {
    if (each === key || each.startsWith(`${key}/`)) storage.removeItem(each);
  }
}

/**
 * @param {import("../types.js").Place} place
 * @returns {{own: Found | null, closed: Found[], clear: () => void}} `closed` is what was kept for
 *   a new tab, under any path, oldest first.
 */
export function findVersion1({ home, frame }) {
  const addressDigest = [...(frame?.address ?? "")].reduce(
    (sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0,
    0,
  );
  const key = keyFor(home);
  const ownKey = frame ? `${key}:${frame.place}:${addressDigest}` : key;
  const keys = Object.keys(localStorage)
    .filter((each) => each.startsWith(KEY) && !each.includes("/"))
    .sort((a, b) => Number(b.endsWith(ASIDE)) - Number(a.endsWith(ASIDE)));
  return {
    own: read(sessionStorage, ownKey),
    closed: keys.flatMap((each) => read(localStorage, each) ?? []),
    // Under another path, a site that has not been published again may still need its own.
    clear() {
      remove(sessionStorage, ownKey);
      for (const each of [key, key + ASIDE]) remove(localStorage, each);
    },
  };
}
