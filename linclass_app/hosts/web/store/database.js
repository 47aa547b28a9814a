/** The browser's IndexedDB, which all tabs, frames and sites of one origin share. */

const NAME = "linclass";
/** Versions of documents; each tab's entry; each tab's records; and a few notes on the rest. */
const TABLES = /** @type {const} */ (["documents", "tabs", "records", "notes"]);

/** @typedef {Record<typeof TABLES[number], IDBObjectStore>} Tables */

/** The errors of a connection that has died. */
const DEAD = ["InvalidStateError", "UnknownError"];

/** @param {unknown} error */
export const nameOf = (error) => /** @type {Error | null} */ (error)?.name ?? "";

export class Database {
  /** @type {IDBDatabase | null} */
  connection = null;
  /** Called when the connection has gone, perhaps with all that was stored. */
  onLost = () => {};

  /** @returns {Promise<IDBDatabase>} */
  async connect() {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () =>
      TABLES.forEach((name) => request.result.createObjectStore(name));
    await new Promise((resolve, reject) => {
      request.onsuccess = resolve;
      request.onerror = () => reject(request.error);
    });
    const connection = request.result;
    connection.onclose = connection.onversionchange = () => {
      connection.close();
      this.#lose();
    };
    return (this.connection = connection);
  }

  /**
   * Once connected, the changes are handed over before this returns, so they outlive the page.
   * @param {(tables: Tables) => void} change
   */
  async write(change) {
    await this.transact("readwrite", change);
  }

  /**
   * @param {(tables: Tables) => IDBRequest[]} ask
   * @returns {Promise<any[]>}
   */
  async read(ask) {
    return (await this.transact("readonly", ask)).map(({ result }) => result);
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(tables: Tables) => T} job
   * @returns {Promise<T>}
   */
  async transact(mode, job) {
    try {
      return await this.#transactOn(this.connection ?? (await this.connect()), mode, job);
    } catch (error) {
      // Safari drops a connection without its close event. Each job may safely be done twice.
      if (!DEAD.includes(nameOf(error))) throw error;
      this.#lose();
      return this.#transactOn(await this.connect(), mode, job);
    }
  }

  #lose() {
    this.connection?.close();
    this.connection = null;
    this.onLost();
  }

  /**
   * @template T
   * @param {IDBDatabase} connection
   * @param {IDBTransactionMode} mode
   * @param {(tables: Tables) => T} job
   * @returns {Promise<T>}
   */
  #transactOn(connection, mode, job) {
    const transaction = connection.transaction(TABLES, mode);
    const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)]));
    return new Promise((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error);
      try {
        const result = job(/** @type {Tables} */ (tables));
        transaction.oncomplete = () => resolve(result);
        transaction.commit();
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }
}

/**
 * All the keys that are arrays with this start.
 * @param {...string} start
 */
export const keysUnder = (...start) => IDBKeyRange.bound(start, [...start, []]);

/** Unlike crypto.randomUUID, this works on a page that is served over plain HTTP. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
