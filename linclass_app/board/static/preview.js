/** The preview socket. One request of each kind is in flight at a time, and the latest wish wins. */

/** @typedef {{scene: object, request: object, onReply: (reply: any) => void}} Question */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

export class Preview {
  /** @param {URL} url @param {() => void} onOpen */
  constructor(url, onOpen) {
    Object.assign(this, { url, onOpen });
    /** By kind. A question is built only when it is sent. @type {Map<string, () => Question | null>} */
    this.wishes = new Map();
    /** By kind, in the order in which the replies will come. @type {Map<string, Question>} */
    this.inFlight = new Map();
    /** @type {object | null} */
    this.sentScene = null;
    this.retry = FIRST_RETRY_MS;
    this.socket = this.connect();
  }

  get isOpen() {
    return this.socket.readyState === WebSocket.OPEN;
  }

  /** @returns {WebSocket} */
  connect() {
    const socket = new WebSocket(this.url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.retry = FIRST_RETRY_MS;
      this.onOpen();
    };
    socket.onmessage = ({ data }) => {
      const [[kind, question]] = this.inFlight;
      this.inFlight.delete(kind);
      this.sendNext();
      question.onReply(JSON.parse(new TextDecoder().decode(data)));
    };
    socket.onclose = () => {
      this.inFlight.clear();
      this.sentScene = null;
      setTimeout(() => (this.socket = this.connect()), this.retry);
      this.retry = Math.min(2 * this.retry, LAST_RETRY_MS);
    };
    return socket;
  }

  /** @param {string} kind @param {() => Question | null} build */
  ask(kind, build) {
    this.wishes.set(kind, build);
    this.sendNext();
  }

  sendNext() {
    for (const [kind, build] of this.wishes) {
      if (this.inFlight.has(kind) || !this.isOpen) continue;
      this.wishes.delete(kind);
      const question = build();
      if (!question) continue;
      this.inFlight.set(kind, question);
      const { scene, request } = question;
      this.socket.send(JSON.stringify(scene === this.sentScene ? request : { ...request, scene }));
      this.sentScene = scene;
    }
  }
}
