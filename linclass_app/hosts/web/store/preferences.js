/** Small choices that outlast the page, such as an open fold. Where storage is blocked they do not. */

/** @type {Map<string, boolean | undefined>} */
const known = new Map();
/** @type {() => Record<string, string>} */
let storage = () => localStorage;

/** A figure opens the same every time. */
export function keepNoPreferences() {
  storage = () => ({});
}

/** @param {string} name */
export function preference(name) {
  try {
    if (!known.has(name)) known.set(name, JSON.parse(storage()[`linclass-${name}`]));
  } catch {
    known.set(name, undefined);
  }
  return known.get(name);
}

/**
 * @param {string} name
 * @param {boolean} value
 */
export function setPreference(name, value) {
  known.set(name, value);
  try {
    storage()[`linclass-${name}`] = JSON.stringify(value);
  } catch {
    // It holds for this page.
  }
}
