/** The app's line for the preview: a WebSocket that opens again whenever it closes. */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
const MOST_IN_FLIGHT = 9;

/**
 * @param {URL} url
 * @param {import("./preview.js").Preview} preview
 */
export function connectSocket(url, preview, retry = FIRST_RETRY_MS) {
  const socket = new WebSocket(url.href.replace("http", "ws"));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    retry = FIRST_RETRY_MS;
    preview.opened((message) => socket.send(message), MOST_IN_FLIGHT);
  };
  socket.onmessage = ({ data }) => preview.answered(JSON.parse(new TextDecoder().decode(data)));
  socket.onclose = () => {
    preview.closed();
    setTimeout(() => connectSocket(url, preview, Math.min(2 * retry, LAST_RETRY_MS)), retry);
  };
}
