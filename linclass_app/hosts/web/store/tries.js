/**
 * First and last answers. A first answer stays the first through Ask again, Clear the answers, Import
 * and a corrected key. It starts afresh when the question is another.
 */

/** @typedef {import("./documents.js").Documents} Documents */
/**
 * What was asked: a question with its lesson's context, or the scene that a prediction began on.
 * @typedef {{asked?: Record<string, any> | null, about?: string, opening?: string}} Asking
 */
/** @typedef {import("../protocol.js").StoredTries & Pick<Asking, "opening">} Tries */

/** Clear the answers keeps each first answer under its key with this in front. */
const CLEARED = "first/";
/** The fields of a question that say what is right. */
const KEY = ["answer", "tolerance"];

/** @param {Record<string, any>} question Choices may change places. */
function wordingOf(question) {
  const fields = Object.entries({ ...question, choices: [...(question.choices ?? [])].sort() });
  return JSON.stringify(fields.filter(([name]) => ![...KEY, "explanation"].includes(name)).sort());
}

/**
 * Whether a stored answer is to this question, as Tries.answers in exercises/tries.py judges.
 * @param {Tries} stored
 * @param {Asking} now
 */
export function answers(stored, { asked, about }) {
  const { first, last } = stored;
  /** @type {Asking["asked"]} */
  const then = stored.asked;
  if (!asked) return true;
  if (!then) return !(last || first) || (asked.choices?.includes(last || first) ?? true);
  if (wordingOf(then) !== wordingOf(asked)) return false;
  return (
    !stored.about || !about || stored.about === about || KEY.every((n) => then[n] === asked[n])
  );
}

/**
 * Whether the right answer had been shown when this was written. A stored choice always has been.
 * @param {string} key
 * @param {Tries | null} value
 */
const wasSeen = (key, value) => Boolean(value && (value.seen || key.endsWith("/choice")));

/** @param {string} key */
const isPrediction = (key) => key.endsWith("/prediction");

/**
 * The earliest answer to this question that was given or was preceded by the right one.
 * @param {Documents} documents
 * @param {string} key
 * @param {Asking} now
 * @returns {Tries | undefined}
 */
function earliest(documents, key, now) {
  const versions = (documents.versions.get(key) ?? []).map(({ value }) => value);
  return [documents.get(CLEARED + key), ...versions].find((value, place) => {
    if (!value) return false;
    if (isPrediction(key)) return value.opening === now.opening;
    return (place === 0 || wasSeen(key, value)) && answers(value, now);
  });
}

/**
 * The stored answer, if it is to this question.
 * @param {Documents} documents
 * @param {string} key
 * @param {Asking} now
 * @returns {Tries}
 */
export function currentTries(documents, key, now) {
  const stored = documents.get(key);
  return stored && answers(stored, now) ? stored : {};
}

/**
 * Stores an answer, after which the right one shows.
 * @param {Documents} documents
 * @param {string} key
 * @param {Asking & {lesson: string}} now
 * @param {string | number} last
 */
export function giveAnswer(documents, key, now, last) {
  const { first = null } = earliest(documents, key, now) ?? { first: last };
  const { typed } = documents.get(key) ?? {};
  documents.replace({ [key]: { ...now, typed, first, last, seen: true, revealed: true } });
}

/**
 * Changes what does not count, such as the text in a box, and whether the right answer shows.
 * @param {Documents} documents
 * @param {string} key
 * @param {Pick<Tries, "typed" | "revealed">} changes
 */
export function amend(documents, key, changes) {
  documents.replace({ [key]: { ...withItsFirst(documents, key), ...changes } });
}

/**
 * The current value, with the first answer of the earliest one to the same question.
 * @param {Documents} documents
 * @param {string} key
 * @returns {Tries | null}
 */
function withItsFirst(documents, key) {
  const current = documents.get(key);
  const found = current && earliest(documents, key, current);
  if (!found || isPrediction(key)) return found ?? current;
  // A box that was only typed in again has no answer to go with that first one.
  if (!wasSeen(key, current) && found === documents.get(CLEARED + key)) return current;
  return { ...found, ...current, first: found.first ?? null, seen: true };
}

/**
 * @param {Documents} documents
 * @param {string} prefix
 */
export function clearAnswers(documents, prefix) {
  const firsts = documents.keys(prefix).flatMap((key) => {
    const found = documents.get(key) && earliest(documents, key, documents.get(key));
    if (!found) return [];
    const { asked, about, first } = found;
    return [[CLEARED + key, isPrediction(key) ? found : { asked, about, first }]];
  });
  documents.replace(Object.fromEntries(firsts));
  documents.remove(prefix);
}

/**
 * Of two answers to a question, the later one counts, with the first answer of the earlier.
 * @param {Documents} documents
 * @param {import("../protocol.js").Version[]} versions
 */
export function mergeWork(documents, versions) {
  documents.merge(versions);
  for (const key of documents.keys("answer/")) {
    const merged = withItsFirst(documents, key);
    if (merged !== documents.get(key)) documents.replace({ [key]: merged });
  }
}
