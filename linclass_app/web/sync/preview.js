/**
 * Questions that follow the hand. The latest wish wins, and answers come in the order of asking.
 */

/** @typedef {{question: object, onAnswer: (answer: any) => void}} Asking */

const FRAME_MS = 14;
/** While answers are quicker than this, the next is worked out as the last one is painted. */
const OVERLAP_MS = 100;

export class Preview {
  /**
   * By kind. A question is built only when it is sent.
   * @type {Map<string, () => Asking | null>}
   */
  wishes = new Map();
  /** @type {(Asking & {kind: string, sentAt: number})[]} */
  inFlight = [];
  /** @type {((message: string) => void) | null} */
  send = null;
  mostInFlight = 1;
  /** The quickest answer so far, which is about the line's own delay. */
  roundTrip = Infinity;
  lastTrip = Infinity;

  /** @param {() => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
  }

  get isOpen() {
    return Boolean(this.send);
  }

  /**
   * @param {(message: string) => void} send
   * @param {number} [mostInFlight] Pictures, on a line with a delay.
   */
  opened(send, mostInFlight = 1) {
    this.send = send;
    this.mostInFlight = mostInFlight;
    this.roundTrip = Infinity;
    this.onOpen();
  }

  closed() {
    this.send = null;
    this.inFlight = [];
  }

  /** @param {any} answer To the oldest question in flight. */
  answered(answer) {
    const { onAnswer, sentAt } = this.inFlight.shift();
    this.lastTrip = performance.now() - sentAt;
    this.roundTrip = Math.min(this.roundTrip, this.lastTrip);
    this.sendNext();
    onAnswer(answer);
  }

  /**
   * @param {string} kind
   * @param {() => Asking | null} build
   */
  ask(kind, build) {
    this.wishes.set(kind, build);
    this.sendNext();
  }

  /**
   * Enough pictures to fill the line with one a frame, and one of any other kind.
   * @param {string} kind
   */
  hasRoomFor(kind) {
    const isDistant = kind === "picture" && this.roundTrip > FRAME_MS && this.roundTrip < Infinity;
    const room = isDistant
      ? Math.min(this.mostInFlight, 1 + Math.ceil(this.roundTrip / FRAME_MS))
      : 1;
    const overlaps = kind === "picture" && this.lastTrip < OVERLAP_MS;
    return (
      this.inFlight.filter((each) => each.kind === kind).length < Math.max(room, overlaps ? 2 : 1)
    );
  }

  sendNext() {
    for (const [kind, build] of this.wishes) {
      if (!this.send || !this.hasRoomFor(kind)) continue;
      this.wishes.delete(kind);
      const asking = build();
      if (!asking) continue;
      this.inFlight.push({ ...asking, kind, sentAt: performance.now() });
      this.send(JSON.stringify(asking.question));
    }
  }
}
