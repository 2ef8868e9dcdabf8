/** A WebSocket that reconnects by itself, and resends each request until it is answered. */

/** @import { Ack, Frame, Message, Refusal } from "./types.js" */

import { Assembler } from "./assembler.js";

/** With no frame for this long, not even a ping, the socket is taken as dead. */
const SILENCE_MS = 8000;
const SHORTEST_SLEEP_MS = 500;
const RETRY_MS = 1000;
const LONGEST_WAIT_MS = 2500;

/** `crypto.randomUUID` needs HTTPS, which a school's own network seldom has. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(9));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @typedef {object} Pending
 * @property {string} text
 * @property {(refusal: Message | null) => void} settle
 * @property {number} answers How many replies to wait for.
 * @property {(Message | null)[]} replies The replies since it was last sent.
 * @property {number} [retry] The timer that will send it again.
 */

export class Connection {
  online = false;
  /** @type {string | null} Why the server has said not to come back. */
  dismissed = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Pending>} */
  #unanswered = new Map();
  #failures = 0;
  #timer = 0;
  #notify;

  /**
   * @param {string} path
   * @param {(frame: Frame | null) => void} notify Gets null when only the connection's state changed.
   */
  constructor(path, notify) {
    /** A change takes effect at the next reconnect. */
    this.path = path;
    this.#notify = notify;
    this.#open();
    // Reconnect after sleep: the socket may look open but be dead. Even a short sleep puts the
    // game's timers behind, since `performance.now` stops.
    let hid = { date: 0, ms: 0 };
    document.addEventListener("visibilitychange", () => {
      const now = { date: Date.now(), ms: performance.now() };
      const away = Math.abs(now.date - hid.date);
      const slept = away > SILENCE_MS || away - (now.ms - hid.ms) > SHORTEST_SLEEP_MS;
      if (document.hidden) hid = now;
      else if (!this.online || slept) this.#open();
    });
    addEventListener("online", () => this.#open());
  }

  get struggling() {
    return this.#failures >= 2;
  }

  /**
   * @param {object} request
   * @param {number} answers One for each table addressed. One success counts as success.
   * @returns {Promise<Message | null>} The refusal, or null once the server has saved it.
   */
  ask(request, answers = 1) {
    const key = newKey();
    return new Promise((settle) => {
      const text = JSON.stringify({ ...request, key });
      this.#unanswered.set(key, { text, settle, answers, replies: [] });
      this.#send(key);
    });
  }

  /**
   * Closes the socket until `tryAgain`. Unanswered requests are kept for then.
   * @param {string} reason
   */
  leave(reason) {
    this.dismissed = reason;
    clearTimeout(this.#timer);
    this.#abandon();
    this.#notify(null);
  }

  /** Reconnects after `leave`, or a `bye` for a temporary reason. */
  tryAgain() {
    this.dismissed = null;
    this.online = false;
    this.#open();
    this.#notify(null);
  }

  /** @param {string} key */
  #send(key) {
    const request = this.#unanswered.get(key);
    if (!request || this.#socket?.readyState !== WebSocket.OPEN) return;
    request.replies = [];
    this.#socket.send(request.text);
  }

  #open() {
    if (this.dismissed) return;
    this.#abandon();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}${this.path}?v=2`);
    this.#socket = socket;
    socket.onopen = () => {
      for (const key of this.#unanswered.keys()) this.#send(key);
    };
    const assembler = new Assembler();
    socket.onmessage = (event) => {
      this.#after(SILENCE_MS, () => this.#lost());
      const frame = assembler.take(JSON.parse(event.data));
      if (frame) this.#receive(frame);
    };
    socket.onclose = () => this.#lost();
    this.#after(SILENCE_MS, () => this.#lost());
  }

  #abandon() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    this.#abandon();
    this.online = false;
    // Exponential backoff, with jitter so that a class does not reconnect all at once.
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#open());
    this.#notify(null);
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "ping") {
      this.#socket?.send(JSON.stringify({ type: "pong", id: frame.id }));
    } else if (frame.type === "ack" || frame.type === "refused") {
      if (this.#answered(frame)) this.#notify(frame);
    } else {
      if (frame.type === "bye") this.dismissed = frame.reason;
      this.online = true;
      this.#failures = 0;
      for (const key of acksOn(frame)) this.#answered({ type: "ack", key });
      this.#notify(frame);
    }
  }

  /**
   * @param {Ack | Refusal} answer
   * @returns {boolean} False while other tables have still to answer.
   */
  #answered(answer) {
    const key = answer.key ?? "";
    const request = this.#unanswered.get(key);
    if (!request) return true;
    if (answer.type === "refused" && answer.retry) {
      clearTimeout(request.retry);
      request.retry = setTimeout(() => this.#send(key), RETRY_MS);
      return true;
    }
    const { replies } = request;
    replies.push(answer.type === "ack" ? null : answer.message);
    if (replies.length < request.answers) return false;
    request.settle(replies.includes(null) ? null : (replies[0] ?? null));
    this.#unanswered.delete(key);
    return true;
  }
}

/** @param {Frame} frame */
export function viewsIn(frame) {
  if (frame.type === "views") return frame.views;
  return frame.type === "view" ? [frame] : [];
}

/**
 * The keys of the requests that a frame's views acknowledge.
 * @param {Frame} frame
 */
export const acksOn = (frame) => viewsIn(frame).flatMap(({ acks }) => acks ?? []);
