/** The numbered log of edits: each entry is resent until the engine acknowledges it. */

/** @typedef {import("../types.js").Entry} Entry */

/** A head start for the preview, which would otherwise share the processor with the rerun. */
const SEND_MS = 30;
const FIRST_RESEND_MS = 1500;
const LAST_RESEND_MS = 30_000;

export class Log {
  session = "";
  acknowledged = 0;
  /** @type {Entry[]} */
  pending = [];
  /** Whether the engine has been silent for longer than it should. */
  isLate = false;
  attempt = 0;
  patience = FIRST_RESEND_MS;
  /** @type {any} */
  timer = 0;
  /** @type {any} */
  sendTimer = 0;

  /**
   * @param {(message: object) => void} deliver
   * @param {() => void} onLate
   */
  constructor(deliver, onLate) {
    this.deliver = deliver;
    this.onLate = onLate;
  }

  get isRestoring() {
    return this.pending.some(({ kept }) => kept);
  }

  /**
   * The edits that still have to be made on the kept records.
   * @returns {Entry[]}
   */
  get edits() {
    return this.pending.flatMap((entry) => entry.kept?.pending ?? [entry]);
  }

  /** @param {Entry} entry */
  add(entry) {
    this.pending.push(entry);
    this.sendTimer ||= setTimeout(() => {
      this.sendTimer = 0;
      this.send();
    }, SEND_MS);
  }

  /**
   * A new session knows nothing of the work, so the log starts again by handing it over.
   * @param {string} session
   * @param {number} acknowledged
   * @param {import("../types.js").Kept | null} kept
   */
  restart(session, acknowledged, kept) {
    if (kept && !this.isRestoring) this.pending.unshift({ kept });
    this.session = session;
    this.acknowledged = acknowledged;
    this.patience = FIRST_RESEND_MS;
    this.isLate = false;
    if (this.pending.length) this.send();
  }

  /** @param {number} count Of all the entries that this session has applied. */
  acknowledge(count) {
    if (count > this.acknowledged || !this.pending.length) {
      this.isLate = false;
      this.patience = FIRST_RESEND_MS;
    }
    this.pending.splice(0, count - this.acknowledged);
    this.acknowledged = Math.max(count, this.acknowledged);
    if (!this.pending.length) clearTimeout(this.timer);
  }

  send() {
    const { session, pending } = this;
    this.deliver({
      session,
      first: this.acknowledged + 1,
      entries: [...pending],
      attempt: ++this.attempt,
    });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.resend(), this.patience);
  }

  resend() {
    if (!this.pending.length) return;
    this.isLate = true;
    this.patience = Math.min(2 * this.patience, LAST_RESEND_MS);
    this.send();
    this.onLate();
  }
}
