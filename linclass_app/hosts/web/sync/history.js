/**
 * The browser's copy of the work and its whole history: records, as workspace/records.py makes them.
 * They are opaque here but for their parts, and for the chunks of points.
 */

/** @typedef {import("../types.js").Columns} Columns */

/** A point is x and y as little-endian doubles, then its label and its role: workspace/snapshots.py. */
const ROW_BYTES = 18;
/** The upper bits of the role's byte hold the point's origin, which only the engine needs. */
const ROLE_MASK = 0b11;

export class History {
  /** @type {Map<string, {text: string, parts: string[], columns?: Columns}>} */
  records = new Map();
  /**
   * The whole work, then the same without its history.
   * @type {string[]}
   */
  roots = [];

  get root() {
    return this.roots[0] ?? "";
  }

  /**
   * A damaged record is left out, and so is found to be missing.
   * @param {Record<string, string>} texts
   */
  add(texts) {
    for (const [id, text] of Object.entries(texts)) {
      const parts = /^\[\[((?:"[\w-]+",?)*)\]/.exec(text)?.[1];
      if (parts !== undefined && !this.records.has(id)) {
        this.records.set(id, { text, parts: parts.match(/[\w-]+/g) ?? [] });
      }
    }
  }

  /**
   * Work as it was kept. If a part is missing, the engine is the one to say so.
   * @param {string} root
   * @param {Record<string, string>} texts
   */
  restore(root, texts) {
    this.add(texts);
    this.roots = [root];
  }

  /**
   * Move on to new roots, and forget what they do not need.
   * @param {string[]} roots
   * @param {Record<string, string>} texts
   */
  adopt(roots, texts) {
    this.add(texts);
    const needed = this.below(roots);
    if (!needed) return false;
    for (const id of this.records.keys()) if (!needed.has(id)) this.records.delete(id);
    this.roots = roots;
    return true;
  }

  /**
   * The ids of these records and all their parts, or null if one is missing.
   * @param {string[]} roots
   */
  below(roots) {
    const found = new Set(roots);
    for (const id of found) {
      const record = this.records.get(id);
      if (!record) return null;
      for (const part of record.parts) found.add(part);
    }
    return found;
  }

  /** @param {string} id */
  #record(id) {
    const record = this.records.get(id);
    if (!record) throw new Error("a part of the work is missing");
    return record;
  }

  /**
   * @param {string} root
   * @returns {Record<string, string>}
   */
  texts(root) {
    return Object.fromEntries(
      [...(this.below([root]) ?? [])].map((id) => [id, this.#record(id).text]),
    );
  }

  /**
   * @param {string[]} chunks
   * @returns {Columns}
   */
  columns(chunks) {
    const parts = chunks.map((id) => {
      const record = this.#record(id);
      return (record.columns ??= decoded(JSON.parse(record.text)[1]));
    });
    /**
     * @param {keyof Columns} name
     * @returns {number[]}
     */
    const column = (name) => parts.map((part) => part[name]).flat();
    return { x: column("x"), y: column("y"), labels: column("labels"), roles: column("roles") };
  }
}

/**
 * @param {string} base64
 * @returns {Columns}
 */
function decoded(base64) {
  const text = atob(base64);
  const bytes = new DataView(new ArrayBuffer(text.length));
  for (let i = 0; i < text.length; i++) bytes.setUint8(i, text.charCodeAt(i));
  /** @type {Columns} */
  const columns = { x: [], y: [], labels: [], roles: [] };
  for (let at = 0; at < text.length; at += ROW_BYTES) {
    columns.x.push(bytes.getFloat64(at, true));
    columns.y.push(bytes.getFloat64(at + 8, true));
    columns.labels.push(bytes.getInt8(at + 16));
    columns.roles.push(bytes.getInt8(at + 17) & ROLE_MASK);
  }
  return columns;
}
