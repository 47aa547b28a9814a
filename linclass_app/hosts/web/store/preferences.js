/** Small choices that outlast the page, such as an open fold. Where storage is blocked they do not. */

/** @type {Map<string, boolean | undefined>} */
const known = new Map();

/** @param {string} name */
export function preference(name) {
  try {
    if (!known.has(name)) known.set(name, JSON.parse(localStorage[`linclass-${name}`]));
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
    localStorage[`linclass-${name}`] = JSON.stringify(value);
  } catch {
    // It holds for this page.
  }
}
