/** The numbered log of edits: each is resent until the server acknowledges it. */

/** @typedef {import("./types.js").Edit} Edit */

const STORAGE_KEY = "linclass-work-1";
/** A head start for the preview, which would otherwise share the processor with the rerun. */
const SEND_MS = 30;
const RESEND_MS = 1500;

export class Log {
  /** @param {(message: object) => void} deliver @param {() => void} onChange */
  constructor(deliver, onChange) {
    Object.assign(this, { deliver, onChange });
    this.session = "";
    this.acknowledged = this.attempt = this.timer = this.sendTimer = 0;
    /** Whether the server has been silent for longer than it should. */
    this.isLate = false;
    /** Whether the browser refused to store the work. */
    this.isUnsaved = false;
    /** @type {{moment: object | null, pending: Edit[]}} */
    const saved = this.stored() ?? { moment: null, pending: [] };
    /** The last scene that the server acknowledged. */
    this.moment = saved.moment;
    this.pending = saved.pending;
    addEventListener("pagehide", () => this.store());
  }

  /** @param {Edit} edit */
  add(edit) {
    this.pending.push(edit);
    this.sendTimer ||= setTimeout(() => {
      this.sendTimer = 0;
      this.send();
      this.store();
    }, SEND_MS);
  }

  /** @param {{session: string, acknowledged: number, moment: object, fixedPoints: boolean}} data */
  receive({ session, acknowledged, moment, fixedPoints }) {
    const isNewSession = session !== this.session;
    if (!isNewSession) this.pending.splice(0, acknowledged - this.acknowledged);
    else if (this.moment) {
      // After a reload or a restart, the server knows nothing of the work so far.
      const edits = this.pending.filter((edit) => edit.op !== "restore");
      this.pending = [{ op: "restore", moment: this.moment }, ...edits];
    }
    Object.assign(this, { session, acknowledged, isLate: false });
    if (!fixedPoints && this.pending[0]?.op !== "restore") this.moment = moment;
    if (!this.pending.length) clearTimeout(this.timer);
    else if (isNewSession) this.send();
    this.store();
  }

  send() {
    const { session, pending } = this;
    this.deliver({ session, first: this.acknowledged + 1, edits: [...pending], attempt: ++this.attempt });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!this.pending.length) return;
      this.isLate = true;
      this.send();
      this.onChange();
    }, RESEND_MS);
  }

  /** Each tab keeps its own work. Storage can be full, or forbidden in a frame. */
  store() {
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ moment: this.moment, pending: this.pending }));
      this.isUnsaved = false;
    } catch {
      this.isUnsaved = true;
    }
  }

  stored() {
    try {
      return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
    } catch {
      return null;
    }
  }
}
