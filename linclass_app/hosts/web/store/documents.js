/**
 * What a person has written: answers and courses, as JSON values under keys of their own.
 *
 * One tab's unbroken work on a key is one version, with its own row in the database. So no tab ever
 * writes over another's text. The latest version of a key is current, and the rest can be had back.
 * A version's id is stored in the field `run`.
 */

import { randomId } from "./database.js";

/** @typedef {import("../protocol.js").Version} Version */

/** @param {Version} version */
const rowOf = ({ key, run, time }) => [key, run, time];
/** @param {unknown[]} row */
const nameOf = (row) => row.join("\n");

/**
 * All the strings in a value, such as a question's words and choices.
 * @param {unknown} value
 * @returns {string}
 */
export function textOf(value) {
  if (value && typeof value === "object") {
    return [...new Set(Object.values(value).map(textOf))].filter(Boolean).join("\n");
  }
  return typeof value === "string" ? value : "";
}

export class Documents {
  /**
   * By key, oldest first.
   * @type {Map<string, Version[]>}
   */
  versions = new Map();
  /**
   * Those that the database does not have yet.
   * @type {Set<Version>}
   */
  unsaved = new Set();
  /**
   * Those that the database still has.
   * @type {Set<Version>}
   */
  discarded = new Set();
  /** @type {Set<string>} */
  ownIds = new Set();
  /** Goes up as a write begins and as it ends, which outdates any reading under way. */
  revision = 0;
  /** @type {Set<(keys: string[], isOwn: boolean) => void>} */
  listeners = new Set();

  /**
   * @param {import("./database.js").Database} database
   * @param {(write: () => Promise<void>) => Promise<unknown>} keep Tries until it is stored.
   */
  constructor(database, keep) {
    this.database = database;
    this.keep = keep;
  }

  /** @param {string} key */
  get(key) {
    return this.versions.get(key)?.at(-1)?.value ?? null;
  }

  keys(prefix = "") {
    return [...this.versions.keys()].filter((key) => key.startsWith(prefix));
  }

  get all() {
    return [...this.versions.values()].flat();
  }

  /**
   * The displaced versions whose text no later one holds, latest first.
   * @param {string} key
   * @param {number} most
   * @param {(value: any) => string} [text]
   */
  earlier(key, most, text = textOf) {
    const [current, ...displaced] = (this.versions.get(key) ?? []).toReversed();
    const read = (/** @type {Version=} */ version) =>
      (version?.value ?? null) === null ? "" : text(version?.value).trim();
    const [found, texts] = [/** @type {Version[]} */ ([]), [read(current)]];
    for (const version of displaced) {
      if (found.length === most) break;
      const own = read(version);
      if (texts.some((later) => later.includes(own))) continue;
      found.push(version);
      texts.push(own);
    }
    return found;
  }

  /**
   * For what is typed. Other versions stay.
   * @param {Record<string, unknown>} values
   */
  write(values) {
    for (const [key, value] of Object.entries(values)) this.add(this.following(key, value));
    return this.changed(Object.keys(values));
  }

  /**
   * For what holds no text, such as a choice or a scene. No earlier version stays.
   * @param {Record<string, unknown>} values
   */
  replace(values) {
    for (const [key, value] of Object.entries(values)) {
      const version = this.following(key, value);
      this.versions.get(key)?.forEach((each) => this.discard(each));
      if (value !== null) this.add(version);
    }
    return this.changed(Object.keys(values));
  }

  /** What this tab has typed so far stays, as an earlier version, when it writes again. */
  startNewVersions() {
    this.ownIds.clear();
  }

  /** @param {string} prefix */
  remove(prefix) {
    return this.replace(Object.fromEntries(this.keys(prefix).map((key) => [key, null])));
  }

  /** @param {Version[]} versions From a file, or from an earlier release. */
  merge(versions) {
    for (const version of versions) {
      const same = this.versions.get(version.key)?.find(({ run }) => run === version.run);
      // Typing has gone on since the file was saved, and what the file holds must not be lost.
      const isOverwritten = same && same.time > version.time;
      const run = isOverwritten
        ? `${version.run.slice(0, 24)}-${version.time}`.slice(0, 40)
        : version.run;
      this.add({ ...version, run });
    }
    return this.changed([...new Set(versions.map(({ key }) => key))], false);
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {Version}
   */
  following(key, value) {
    const current = this.versions.get(key)?.at(-1);
    const run = current && this.ownIds.has(current.run) ? current.run : randomId();
    this.ownIds.add(run);
    return { key, run, time: Math.max(Date.now(), (current?.time ?? 0) + 1), value };
  }

  /** @param {Version} version It takes the place of an older one with its id. */
  add(version, isSaved = false) {
    const same = this.versions.get(version.key)?.find(({ run }) => run === version.run);
    if (same && same.time >= version.time) return;
    if (same) this.drop(same);
    const versions = [...(this.versions.get(version.key) ?? []), version];
    versions.sort((a, b) => a.time - b.time || (a.run < b.run ? -1 : 1));
    this.versions.set(version.key, versions);
    if (!isSaved) this.unsaved.add(version);
  }

  /** @param {Version} version */
  discard(version) {
    this.drop(version);
    this.discarded.add(version);
  }

  /** @param {Version} version */
  drop(version) {
    const rest = (this.versions.get(version.key) ?? []).filter((each) => each !== version);
    if (rest.length) this.versions.set(version.key, rest);
    else this.versions.delete(version.key);
    this.unsaved.delete(version);
  }

  /** @param {string[]} keys */
  changed(keys, isOwn = true) {
    const saving = this.keep(() => this.save());
    for (const listener of this.listeners) listener(keys, isOwn);
    return saving;
  }

  /** It reads nothing first, since a page that is closing would not live to get the answer. */
  async save() {
    const [unsaved, discarded] = [[...this.unsaved], [...this.discarded]];
    const upTo = (/** @type {Version} */ version) =>
      IDBKeyRange.bound([version.key, version.run], rowOf(version));
    this.revision++;
    await this.database.write(({ documents }) => {
      for (const version of [...discarded, ...unsaved]) documents.delete(upTo(version));
      for (const version of unsaved) documents.put(version, rowOf(version));
    });
    this.revision++;
    for (const version of unsaved) this.unsaved.delete(version);
    for (const version of discarded) this.discarded.delete(version);
  }

  /**
   * Take up what other tabs have written or removed.
   * @returns {Promise<void>}
   */
  async refresh() {
    const { revision, database } = this;
    const [rows] = await database.read(({ documents }) => [documents.getAllKeys()]);
    const held = new Set([...this.all, ...this.discarded].map((each) => nameOf(rowOf(each))));
    const missing = rows.filter((/** @type {unknown[]} */ row) => !held.has(nameOf(row)));
    /** @type {Version[]} */
    const added = await database.read(({ documents }) =>
      missing.map((/** @type {IDBValidKey} */ row) => documents.get(row)),
    );
    if (revision !== this.revision || !added.every(Boolean)) return this.refresh();
    const stored = new Set(rows.map(nameOf));
    const gone = this.all.filter((v) => !this.unsaved.has(v) && !stored.has(nameOf(rowOf(v))));
    for (const version of gone) this.drop(version);
    for (const version of added) this.add(version, true);
    const keys = [...new Set([...gone, ...added].map(({ key }) => key))];
    if (keys.length) for (const listener of this.listeners) listener(keys, false);
  }

  /** After Start over, which has emptied the database. */
  forget() {
    const keys = this.keys();
    for (const each of [this.versions, this.unsaved, this.discarded]) each.clear();
    this.revision++;
    for (const listener of this.listeners) listener(keys, false);
  }
}
