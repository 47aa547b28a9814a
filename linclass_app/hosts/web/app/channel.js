/** The app's line to the engine: a WebSocket, or plain requests while that is closed or blocked. */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
/** No fit is allowed to take nearly this long. */
const SILENCE_MS = 90_000;
const MOST_IN_FLIGHT = 9;
const NO_ANSWER = "the server does not answer";

export class Channel {
  /** @type {WebSocket | null} */
  socket = null;
  /**
   * Replies come in the order of asking.
   * @type {{resolve: (reply: any) => void, reject: (error: Error) => void}[]}
   */
  waiting = [];
  watchdog = 0;
  onOpen = () => {};

  /** @param {URL} base The folder of the server's routes. */
  constructor(base) {
    this.postUrl = new URL("ask", base);
    this.socketUrl = new URL("preview", base).href.replace("http", "ws");
    this.connect(FIRST_RETRY_MS);
  }

  /** Requests can overtake one another, so only one picture is asked for at a time. */
  get mostInFlight() {
    return this.socket ? MOST_IN_FLIGHT : 1;
  }

  /** @param {number} retry */
  connect(retry) {
    const socket = new WebSocket(this.socketUrl);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      retry = FIRST_RETRY_MS;
      this.socket = socket;
      this.onOpen();
    };
    socket.onmessage = ({ data }) => {
      this.waiting.shift().resolve(JSON.parse(new TextDecoder().decode(data)));
      this.watch();
    };
    socket.onclose = () => {
      socket.onclose = socket.onmessage = this.socket = null;
      for (const { reject } of this.waiting.splice(0)) reject(new Error(NO_ANSWER));
      setTimeout(() => this.connect(Math.min(2 * retry, LAST_RETRY_MS)), retry);
    };
  }

  /** A line that has died without a word is given up. */
  watch() {
    clearTimeout(this.watchdog);
    const { socket } = this;
    if (!this.waiting.length) return;
    this.watchdog = setTimeout(() => {
      socket.close();
      socket.onclose?.(null);
    }, SILENCE_MS);
  }

  /**
   * @param {object} message
   * @returns {Promise<any>}
   */
  async send(message) {
    const body = JSON.stringify(message);
    if (this.socket) {
      this.socket.send(body);
      const reply = new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
      if (this.waiting.length === 1) this.watch();
      return reply;
    }
    const signal = AbortSignal.timeout(SILENCE_MS);
    const response = await fetch(this.postUrl, { method: "POST", body, signal }).catch(() => null);
    if (!response?.ok) throw new Error(NO_ANSWER);
    return response.json();
  }

  /** @param {object} message It is sent even though the page is going. */
  sendLast(message) {
    navigator.sendBeacon(this.postUrl, JSON.stringify(message));
  }
}
