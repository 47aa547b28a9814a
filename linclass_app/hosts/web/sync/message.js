/** Gathers what the engine lacks into one message of limited size. */

/** A message takes nothing more once it has this many characters. */
const BATCH = 4_000_000;

/** @param {unknown} value */
const lengthOf = (value) => JSON.stringify(value).length;

/**
 * @param {import("../protocol.js").Opening | null} open The work, if the engine has none.
 * @param {Iterable<string>} keys Of the documents that the engine lacks.
 * @param {import("../store/documents.js").Documents} store
 * @param {readonly import("../protocol.js").Entry[]} log The edits that it has not acknowledged.
 */
export function nextBatch(open, keys, store, log) {
  let length = lengthOf(open);
  /** @type {Record<string, unknown>} */
  const documents = {};
  for (const key of keys) {
    if (length > BATCH) break;
    documents[key] = store.get(key);
    length += lengthOf(documents[key]);
  }
  const more = length > BATCH;
  const entries = [];
  for (const entry of log) {
    if (length > BATCH) break;
    entries.push(entry);
    length += lengthOf(entry);
  }
  return { open, documents, more, entries };
}
