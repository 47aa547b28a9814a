/** What Enter, Tab and Backspace do in Python code. */

/**
 * @typedef {{from: number, to: number, text: string, select?: boolean}} Change
 *   `text` replaces the range. With `select`, it is selected afterwards.
 */

const INDENT = "    ";
const OPENS = /^[^#]*[:([{]\s*(#.*)?$/;

/**
 * @param {string} code
 * @param {number} from The selection's start.
 * @param {number} to Its end.
 * @param {string} key
 * @param {boolean} withShift
 * @returns {Change | null} Null leaves the key to the browser.
 */
export function changeFor(code, from, to, key, withShift) {
  const start = code.slice(0, from).lastIndexOf("\n") + 1;
  const before = code.slice(start, from);
  if (key === "Enter") {
    const indent = /^[ \t]*/.exec(before)[0] + (OPENS.test(before) ? INDENT : "");
    return { from, to, text: `\n${indent}` };
  }
  if (key === "Backspace" && from === to && /^ +$/.test(before)) {
    return { from: from - (before.length % INDENT.length || INDENT.length), to, text: "" };
  }
  if (key !== "Tab") return null;
  if (from === to && !withShift) {
    return { from, to, text: INDENT.slice(before.length % INDENT.length) };
  }
  if (from === to) {
    const width = /^(\t| {0,4})/.exec(code.slice(start))[0].length;
    return { from: start, to: start + width, text: "" };
  }
  const end = `${code}\n`.indexOf("\n", to - 1);
  const lines = code.slice(start, end);
  const text = withShift ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  return { from: start, to: end, text, select: true };
}
