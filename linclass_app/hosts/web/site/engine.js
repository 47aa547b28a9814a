/**
 * The page's side of the worker. If the worker dies, another starts, and the log hands it the work.
 */

import { STALLED, STALL_MS, downloadAll } from "./downloads.js";

/** No fit is allowed to take nearly this long. */
const SILENCE_MS = 120_000;
/** Python stops a user's code long before this, unless it hangs in compiled code. */
const CODE_SILENCE_MS = 8_000;
const MOST_RESTARTS = 3;
const CALM_MS = 60_000;
const LATE = new URL("../runtime/late.bin", import.meta.url).href;
/** @type {Record<string, string>} The requests that need that archive, and what each calls it. */
const NEED_LATE = { table: "the reader", run: "the rest of Python" };
const STOPPED = "Python has stopped";

export class Engine {
  /** The worker draws the next picture while the last one is painted. */
  mostInFlight = 2;
  /**
   * Those who wait for an answer, in the order in which they will get it.
   * @type {{resolve: (answer: any) => void, reject: (error: Error) => void}[]}
   */
  waiting = [];
  isReady = false;
  /** Only a figure sleeps: until it is first seen, and when it has been out of sight for a while. */
  isAsleep = true;
  restarts = 0;
  /** @type {Promise<ArrayBuffer> | undefined} The late archive, once it is needed. */
  late;
  /** Whether this worker has still to be given that archive. */
  lacksLate = true;
  /** Whether this worker was given code to run, and whether a user's code may be running now. */
  hasRun = false;
  isInCode = false;
  /** @type {any} */
  watchdog = 0;
  /** @type {(value: unknown) => void} */
  announce;
  /** Messages wait for this, since the first worker starts only after the first picture. */
  started = new Promise((resolve) => (this.announce = resolve));

  /**
   * @param {{onFetched: () => void, onStop: (why: string | null, byCode: boolean) => void}} listeners
   *   `onStop` gets a reason if no other worker will follow.
   */
  constructor(listeners) {
    this.listeners = listeners;
  }

  start() {
    const name = `linclass-${Math.random()}`;
    const worker = (this.worker = new Worker(new URL("worker.js", import.meta.url), {
      type: "module",
      name,
    }));
    const stop = (/** @type {string} */ why) => worker === this.worker && this.restart(why);
    worker.onerror = (event) => stop(event.message ?? "it could not be loaded");
    const unheard = setTimeout(() => stop(STALLED), STALL_MS);
    worker.onmessage = ({ data: { stage, answer, failure } }) => {
      if (stage === "alive") {
        clearTimeout(unheard);
        navigator.locks?.request(name, () => stop("it was ended by the browser")).catch(() => {});
      } else if (stage === "fetched") this.listeners.onFetched();
      else if (stage === "code") this.watchCode();
      else if (failure) stop(failure);
      else this.answered(JSON.parse(answer));
    };
    this.announce(null);
  }

  /** Starts the first worker, or the next after a sleep. */
  wake() {
    if (this.worker || !this.isAsleep) return;
    this.isAsleep = false;
    this.start();
    this.listeners.onStop(null, false);
  }

  /** Frees Python's memory. Messages wait until the next worker is woken, which is handed the work. */
  sleep() {
    if (!this.worker) return;
    this.started = new Promise((resolve) => (this.announce = resolve));
    this.isAsleep = true;
    this.end();
  }

  end() {
    this.worker.terminate();
    clearTimeout(this.watchdog);
    this.worker = null;
    this.isReady = this.isInCode = this.hasRun = false;
    this.lacksLate = true;
    for (const { reject } of this.waiting.splice(0)) reject(new Error(STOPPED));
  }

  /** @param {string} why */
  restart(why) {
    console.warn(`The engine stopped: ${why}`);
    const byCode = this.isInCode;
    // The next worker does not have the typed code, so it cannot fail in the same way.
    if (byCode && this.hasRun) this.restarts--;
    // A start that fails is never forgiven, or slow failures would go on for ever.
    else if (this.isReady) setTimeout(() => this.restarts--, CALM_MS);
    this.end();
    const givesUp = ++this.restarts > MOST_RESTARTS || why === STALLED;
    this.listeners.onStop(givesUp ? why.trim().split("\n").at(-1) : null, byCode);
    if (!givesUp) this.start();
  }

  /**
   * @param {{ask?: string}} message
   * @returns {Promise<any>}
   */
  async send(message) {
    await this.started;
    if (message.ask in NEED_LATE && this.lacksLate) {
      try {
        await this.supplyLate();
      } catch (error) {
        this.late = undefined;
        return {
          error: `${NEED_LATE[message.ask]} could not be loaded, as ${error.message}. Check the connection`,
        };
      }
    }
    if (!this.worker) throw new Error(STOPPED);
    this.hasRun ||= message.ask === "run";
    this.worker.postMessage(JSON.stringify(message));
    const answer = new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
    if (this.waiting.length === 1) this.watch();
    return answer;
  }

  /** The page fetches it, so that the worker goes on answering meanwhile. */
  async supplyLate() {
    const archive = await (this.late ??= downloadAll([LATE])[0].then((file) => file.arrayBuffer()));
    if (!this.lacksLate || !this.worker) return;
    this.worker.postMessage(archive);
    this.lacksLate = false;
  }

  /** @param {any} answer */
  answered(answer) {
    this.isReady = true;
    this.isInCode = false;
    this.waiting.shift().resolve(answer);
    this.watch();
  }

  watchCode() {
    this.isInCode = true;
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.restart("a user's code hung"), CODE_SILENCE_MS);
  }

  watch() {
    clearTimeout(this.watchdog);
    if (this.isReady && this.waiting.length) {
      this.watchdog = setTimeout(() => this.restart("it stopped answering"), SILENCE_MS);
    }
  }
}
