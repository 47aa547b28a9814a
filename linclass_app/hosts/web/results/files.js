/** Finds the hand-ins among chosen files, dropped folders and zips. */

import { entriesOf } from "./zip.js";

/** @typedef {import("../protocol.js").Limits} Limits */
/** @typedef {import("./zip.js").Entry & {blob?: Blob}} Found */
/** @typedef {{name: string, text?: string, reason?: string}} Read A file's text, or why it has none. */
/** @typedef {{files: number, bytes: number}} Allowance What may still be read. */

const HEAD_LENGTH = 400;
/** What comes before a hand-in's data says which release made it. */
const TOP_LENGTH = 4000;
const FIRST_BYTES = 2 ** 17;

/** @type {(pattern: string, text: string) => boolean} */
const matches = (pattern, text) => new RegExp(pattern, "i").test(text);

/** @param {Found} file */
const blobOf = async ({ blob, open }) => blob ?? new Response(await open()).blob();

/** @param {Found} file */
const bytesOf = async ({ open }) => new Uint8Array(await new Response(await open()).arrayBuffer());

/** @param {Found} file Its first characters that are ASCII, in whichever encoding. */
async function headOf({ open }) {
  const reader = (await open()).getReader();
  const { value = new Uint8Array() } = await reader.read();
  reader.cancel().catch(() => {});
  return String.fromCharCode(...value.subarray(0, HEAD_LENGTH).filter((n) => n && n < 128));
}

/**
 * A hand-in's first lines and its data, without the pictures that are most of its size.
 * @param {Found} file
 * @param {string} id Of the element that holds the data.
 */
async function withoutPictures(file, id) {
  const bytes = await bytesOf(file);
  const decoder = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]]);
  // The data comes before the pictures, so most of the file need not be decoded.
  for (let length = FIRST_BYTES; ; length *= 2) {
    const text = decoder.decode(bytes.subarray(0, length));
    const start = text.indexOf(`<pre id="${id}"`);
    const end = start < 0 ? -1 : text.indexOf("</pre>", start);
    if (end >= 0) {
      return text.slice(0, Math.min(start, TOP_LENGTH)) + text.slice(start, end + "</pre>".length);
    }
    if (length >= bytes.length) return text;
  }
}

/**
 * A zip's entry is looked at twice, and this spares unpacking it twice.
 * @param {Found} file
 * @returns {Promise<Found>}
 */
async function unpacked(file) {
  const bytes = await bytesOf(file);
  const start = (/** @type {ReadableStreamDefaultController} */ stream) => {
    stream.enqueue(bytes);
    stream.close();
  };
  return { ...file, open: async () => new ReadableStream({ start }) };
}

/** Goes through files and the zips among them by the rules of marking/folders.py. */
export class Reader {
  /** How many files are known of, and how many of those have been opened. */
  known = 0;
  opened = 0;

  /** @param {Limits} limits */
  constructor(limits) {
    this.limits = limits;
  }

  /**
   * @param {Found[]} files
   * @returns {AsyncGenerator<Read>}
   */
  async *all(files) {
    const wanted = files.filter(({ name }) => !matches(this.limits.ignored, name));
    this.known += wanted.length;
    for (const file of wanted) yield* this.one(file, 0);
  }

  /**
   * A file is known by its content, whatever its name.
   * @param {Found} file
   * @param {number} depth
   * @param {Allowance} [shared]
   * @returns {AsyncGenerator<Read>}
   */
  async *one(file, depth, shared) {
    const { limits } = this;
    const { name, size } = file;
    this.opened++;
    try {
      if (!file.blob && size <= limits.fileBytes) file = await unpacked(file);
      const head = await headOf(file);
      if (!head.startsWith("PK")) yield await this.page(file, head);
      else if (depth >= limits.depth) yield { name, reason: limits.tooDeep };
      else if (depth && size > limits.inner[1]) yield { name, reason: limits.tooMuch };
      else yield* this.inAZip(file, depth, shared);
    } catch {
      yield { name, reason: limits.unreadable };
    }
  }

  /**
   * @param {Found} file
   * @param {string} head
   * @returns {Promise<Read>}
   */
  async page(file, head) {
    const { webPage, notHandIn, fileBytes, tooLarge, dataId } = this.limits;
    const { name, size } = file;
    if (!matches(webPage, head)) return { name, reason: notHandIn };
    if (size > fileBytes) return { name, reason: tooLarge };
    const text = await withoutPictures(file, dataId);
    // A file that is not text grows several times over in a message.
    const isTooLarge = new Blob([JSON.stringify(text)]).size > fileBytes;
    return isTooLarge ? { name, reason: tooLarge } : { name, text };
  }

  /**
   * Likely hand-ins are read first, and small files before large ones.
   * @param {Found} zip
   * @param {number} depth
   * @param {Allowance} [shared]
   * @returns {AsyncGenerator<Read>}
   */
  async *inAZip(zip, depth, shared) {
    const { limits } = this;
    const [files, bytes] = depth ? limits.inner : limits.outer;
    const most = Math.min(bytes, limits.fileBytes + limits.growth * zip.size);
    const left = shared ?? { files, bytes: most };
    const rank = (/** @type {Found} */ { name }) =>
      Number(!matches(limits.readFirst, name.split("/").at(-1)));
    const entries = (await entriesOf(await blobOf(zip)))
      .filter(({ name }) => !matches(limits.ignored, name))
      .map((entry) => ({ ...entry, name: `${zip.name}/${entry.name}` }))
      .sort((a, b) => rank(a) - rank(b) || a.size - b.size);
    this.known += Math.min(entries.length, left.files);
    let isWhole = true;
    for (const entry of entries) {
      const cost = Math.min(entry.size, limits.inner[1]);
      if (left.files && cost <= left.bytes) {
        Object.assign(left, { files: left.files - 1, bytes: left.bytes - cost });
        yield* this.one(entry, depth + 1, depth ? left : undefined);
      } else isWhole = false;
    }
    if (!isWhole) yield { name: zip.name, reason: limits.tooMuch };
  }
}

/**
 * @param {File} file
 * @returns {Found}
 */
export const chosen = (file, name = file.name) => ({
  name,
  size: file.size,
  open: async () => file.stream(),
  blob: file,
});

/**
 * @param {any} entry A file or a folder.
 * @returns {Promise<Found[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    return [chosen(await new Promise(entry.file.bind(entry)), entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length;) {
    found.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
  return found;
}

/** @param {DataTransfer} transfer */
export async function dropped({ items }) {
  const files = [...items].filter(({ kind }) => kind === "file");
  const found = files.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : [chosen(item.getAsFile())];
  });
  return (await Promise.all(found)).flat();
}
