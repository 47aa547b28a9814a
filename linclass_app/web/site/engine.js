/**
 * The page's side of the worker. If the worker dies, another starts, and the log hands it the work.
 */

/** @typedef {import("../types.js").Update} Update */

/** No fit is allowed to take nearly this long. */
const SILENCE_MS = 120_000;
const MOST_RESTARTS = 3;
const CALM_MS = 60_000;

export class Engine {
  /**
   * Those who wait for an answer, in the order in which they will get it.
   * @type {((answer: any) => void)[]}
   */
  waiting = [];
  isReady = false;
  restarts = 0;
  /** @type {any} */
  watchdog = 0;
  /**
   * The latest log, while an earlier one is being answered.
   * @type {object | null}
   */
  nextLog = null;
  isLogging = false;
  /** @type {import("../sync/preview.js").Preview | null} */
  preview = null;
  ready = new Promise((resolve) => (this.announce = resolve));

  /**
   * @param {() => object} address The page and link to arrive on.
   * @param {{onUpdate: (update: Update) => void, onFetched: () => void, onStop: (why: string |
   *   null) => void}} listeners `onStop` gets a reason if no other worker will follow.
   */
  constructor(address, listeners) {
    this.address = address;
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
    worker.onmessage = ({ data: { stage, answer, failure } }) => {
      if (stage === "alive") {
        navigator.locks?.request(name, () => stop("it was ended by the browser"));
      } else if (stage === "fetched") this.listeners.onFetched();
      else if (failure) stop(failure);
      else this.answered(JSON.parse(answer));
    };
    this.call("arrive", JSON.stringify(this.address()), (update) => {
      this.isReady = true;
      this.listeners.onUpdate(update);
      this.preview.opened((message) =>
        this.call("ask", message, (answer) => this.preview.answered(answer)),
      );
      this.announce(null);
    });
  }

  /** @param {string} why */
  restart(why) {
    console.warn(`The engine stopped: ${why}`);
    this.worker.terminate();
    this.preview.closed();
    clearTimeout(this.watchdog);
    this.worker = null;
    this.waiting = [];
    this.nextLog = null;
    this.isReady = false;
    this.isLogging = false;
    this.ready = new Promise((resolve) => (this.announce = resolve));
    const givesUp = ++this.restarts > MOST_RESTARTS;
    setTimeout(() => this.restarts--, CALM_MS);
    this.listeners.onStop(givesUp ? why.trim().split("\n").at(-1) : null);
    if (!givesUp) this.start();
  }

  /**
   * @param {string} method
   * @param {string} message
   * @param {(answer: any) => void} onAnswer
   */
  call(method, message, onAnswer) {
    this.worker.postMessage({ method, message });
    if (this.waiting.push(onAnswer) === 1) this.watch();
  }

  /** @param {any} answer */
  answered(answer) {
    const onAnswer = this.waiting.shift();
    this.watch();
    onAnswer(answer);
  }

  watch() {
    clearTimeout(this.watchdog);
    if (this.isReady && this.waiting.length) {
      this.watchdog = setTimeout(() => this.restart("it stopped answering"), SILENCE_MS);
    }
  }

  /**
   * A log holds all that the one before it did, so only the latest need wait.
   * @param {object} log
   */
  deliver(log) {
    if (!this.isReady) return;
    this.nextLog = this.isLogging ? log : null;
    if (this.isLogging) return;
    this.isLogging = true;
    this.call("log", JSON.stringify(log), (update) => {
      this.isLogging = false;
      if (this.nextLog) this.deliver(this.nextLog);
      this.listeners.onUpdate(update);
    });
  }

  /** @param {() => object} build */
  async request(build) {
    await this.ready;
    return new Promise((resolve) => this.call("ask", JSON.stringify(build()), resolve));
  }
}
