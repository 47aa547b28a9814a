/** Questions that follow the hand. One of each kind is in flight at a time, and the latest wish wins. */

/** @typedef {{question: object, onAnswer: (answer: any) => void}} Asking */

export class Preview {
  /** By kind. A question is built only when it is sent. @type {Map<string, () => Asking | null>} */
  wishes = new Map();
  /** By kind, in the order in which the answers will come. @type {Map<string, Asking>} */
  inFlight = new Map();
  /** @type {((message: string) => void) | null} */
  send = null;

  /** @param {() => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
  }

  get isOpen() {
    return Boolean(this.send);
  }

  /** @param {(message: string) => void} send */
  opened(send) {
    this.send = send;
    this.onOpen();
  }

  closed() {
    this.send = null;
    this.inFlight.clear();
  }

  /** @param {any} answer To the oldest question in flight. */
  answered(answer) {
    const [[kind, { onAnswer }]] = this.inFlight;
    this.inFlight.delete(kind);
    this.sendNext();
    onAnswer(answer);
  }

  /** @param {string} kind @param {() => Asking | null} build */
  ask(kind, build) {
    this.wishes.set(kind, build);
    this.sendNext();
  }

  sendNext() {
    for (const [kind, build] of this.wishes) {
      if (this.inFlight.has(kind) || !this.send) continue;
      this.wishes.delete(kind);
      const asking = build();
      if (!asking) continue;
      this.inFlight.set(kind, asking);
      this.send(JSON.stringify(asking.question));
    }
  }
}
