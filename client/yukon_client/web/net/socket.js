// A WebSocket that notices when it has died, and comes back by itself.

import { Clock } from "./clock.js";
import { FIRST_FINAL_CLOSE, LAST_FINAL_CLOSE } from "./constants.js";
import { reloadIfStale } from "./server.js";

/** @import { Message, Request } from "../protocol.js" */

/**
 * @typedef {object} Link
 * @property {"connecting" | "open" | "lost" | "closed"} state `lost` mends itself, `closed` not.
 * @property {number} [code] The close code.
 * @property {string} [reason] The server's reason for closing, if it gave one.
 *
 * @typedef {object} Listener
 * @property {(message: Message) => void} onMessage
 * @property {(link: Link) => void} [onLink]
 * @property {() => Request} [hello] The first message on each connection.
 */

const PING_EVERY_MS = 5000;
const PATIENCE_MS = 8000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

export class Socket {
  clock = new Clock();
  /** @type {Link} */
  link = { state: "connecting" };
  /** @type {WebSocket | null} */
  #socket = null;
  #url;
  #listener;
  #failures = 0;
  /** When each unanswered ping left. @type {number[]} */
  #pings = [];
  #deadline = 0;
  #retry = 0;

  /**
   * @param {string} path Such as `ws/activity`.
   * @param {Listener} listener
   * @param {AbortSignal} signal Closes it for good.
   */
  constructor(path, listener, signal) {
    this.#url = new URL(path, location.href).href.replace(/^http/, "ws");
    this.#listener = listener;
    if (signal.aborted) return;
    const pinging = setInterval(() => this.#ping(), PING_EVERY_MS);
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("offline", () => this.link.state === "open" && this.#lose(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(pinging);
      this.#drop();
    });
    this.connect();
  }

  /**
   * @param {Request} request
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(request));
    return true;
  }

  /** Starts afresh, also after a close that does not mend itself. */
  connect() {
    this.#drop();
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#deadline = setTimeout(() => this.#lose(), PATIENCE_MS);
    socket.onopen = () => {
      if (this.#listener.hello) this.send(this.#listener.hello());
      this.#ping();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code, reason }) => {
      if (code < FIRST_FINAL_CLOSE || code > LAST_FINAL_CLOSE) return this.#lose(code, reason);
      this.#drop();
      this.#setLink({ state: "closed", code, reason });
    };
  }

  /** @param {Message} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    if (this.link.state !== "open" && message.type !== "refused") {
      if (this.link.state !== "connecting") reloadIfStale();
      this.#setLink({ state: "open" });
    }
    if (message.type !== "pong") return this.#listener.onMessage(message);
    // Only a pong ends the back-off: a server may well greet a client and then close.
    this.#failures = 0;
    const sentAt = this.#pings.shift();
    if (sentAt !== undefined) this.clock.measured(message.now, sentAt);
  }

  #ping() {
    if (!this.send({ type: "ping" })) return;
    this.#pings.push(performance.now());
    this.#deadline ||= setTimeout(() => this.#lose(), PATIENCE_MS);
  }

  /** A phone that is unlocked, or back on the network, should not wait for the next timer. */
  #wake() {
    if (document.hidden) return;
    if (this.link.state === "lost") this.connect();
    else this.#ping();
  }

  /**
   * @param {number} [code]
   * @param {string} [reason]
   */
  #lose(code, reason) {
    this.#drop();
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** this.#failures++, LONGEST_PAUSE_MS);
    // Spread out, so that a room's players do not all return to a restarted server at once.
    this.#retry = setTimeout(() => this.connect(), pause * (0.5 + Math.random() / 2));
    this.#setLink({ state: "lost", code, reason });
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    this.#pings = [];
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Link} link */
  #setLink(link) {
    this.link = link;
    this.#listener.onLink?.(link);
  }
}
