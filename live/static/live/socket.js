// A WebSocket that reconnects, for the live regions and for the game. It queues nothing: htmx's
// extension would send old moves with no regard to what the server has acknowledged.

const CONNECT_MS = 10_000;
const RETRY_MS = { first: 250, usual: 1500, blocked: 15_000 };
const TRIES_UNTIL_BLOCKED = 60;

/**
 * @typedef {object} Options
 * @property {() => void} opened
 * @property {(message: string) => boolean} received Gives false if the server refuses the socket.
 * @property {() => void} [closed]
 * @property {number} [silenceMs] A socket that receives nothing for this long is replaced.
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;

  /** @param {string} path @param {Options} options */
  constructor(path, options) {
    const language = document.documentElement.lang;
    this.address = `${location.origin.replace("http", "ws")}${path}?language=${language}`;
    this.options = options;
    this.connect();
    // An open socket would keep the page out of the browser's back and forward cache.
    addEventListener("pagehide", () => this.#close());
    for (const type of ["pageshow", "online", "visibilitychange"]) {
      addEventListener(type, () => document.hidden || this.connect());
    }
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {string} message */
  send(message) {
    this.#socket?.send(message);
  }

  connect() {
    if (this.#socket) return;
    const { opened, received, closed, silenceMs } = this.options;
    const socket = new WebSocket(this.address);
    this.#socket = socket;
    // Some networks leave a handshake hanging instead of refusing it.
    this.#reconnectAfter(CONNECT_MS);
    socket.onclose = () => this.reconnect();
    socket.onopen = () => {
      this.#reconnectAfter(silenceMs);
      socket.onclose = () => {
        this.reconnect();
        closed?.();
      };
      opened();
    };
    socket.onmessage = ({ data }) => {
      this.#reconnectAfter(silenceMs);
      this.#failures = received(data) ? 0 : TRIES_UNTIL_BLOCKED;
    };
  }

  reconnect() {
    this.#close();
    const usual = Math.min(RETRY_MS.first * 2 ** this.#failures, RETRY_MS.usual);
    const wait = this.#failures++ < TRIES_UNTIL_BLOCKED ? usual : RETRY_MS.blocked;
    // Pages that lost the server together should not come back together.
    this.#timer = setTimeout(() => this.connect(), wait * (0.5 + Math.random() / 2));
  }

  /** @param {number} [ms] */
  #reconnectAfter(ms) {
    clearTimeout(this.#timer);
    if (ms) this.#timer = setTimeout(() => this.reconnect(), ms);
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    // A dead socket can take minutes to report that it has closed.
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
