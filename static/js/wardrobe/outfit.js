/** One child's outfit and stars. A change shows at once, and is saved in the background. */

/** @typedef {{slot: string, key: string, price: number, name: string}} Thing */

/** The dot-separated parts of a look, in order. */
export const SLOTS = ["character", "colour", "hat", "face", "clothes", "held", "scene"];

const SAVE_AFTER_MS = 1000;
const RETRY_MS = 3000;
const MOST_RETRIES = 40;
const TIMEOUT_MS = 8000;

/**
 * @param {string} look
 * @param {Record<string, string>} changes By slot.
 */
export function wearing(look, changes) {
  const parts = look.split(".");
  return SLOTS.map((slot, place) => changes[slot] ?? parts[place] ?? "").join(".");
}

export class Outfit {
  /** @type {Thing[]} Empty until it has loaded. */
  things = [];
  /** @type {string[]} */
  unlocked = [];
  stars = 0;
  style = "";
  problem = "";
  /** The server answered 403 or 404, so this screen may no longer change the outfit. */
  gone = false;

  #look = "";
  #token = "";
  /** @type {Record<string, string>} Unsaved changes, by slot. */
  #unsaved = {};
  #touched = false;
  #finished = false;
  #timer = 0;
  #retries = 0;
  /** @type {Promise<unknown>} Requests go one at a time, so that replies come in order. */
  #queue = Promise.resolve();
  #address;
  #changed;

  /**
   * @param {string} address
   * @param {() => void} changed
   */
  constructor(address, changed) {
    this.#address = address;
    this.#changed = changed;
  }

  get look() {
    return this.#look && wearing(this.#look, this.#unsaved);
  }

  /** @param {Thing} thing */
  has({ price, key }) {
    return !price || this.unlocked.includes(key);
  }

  async load() {
    const reply = await this.#ask({});
    if (reply) {
      this.things = reply.things;
      this.style = reply.style;
      this.#token = reply.token;
    } else if (!this.gone && !this.#finished) {
      this.#timer = setTimeout(() => this.load(), RETRY_MS);
    }
    this.#changed();
  }

  /** @param {Thing} thing */
  wear({ slot, key }) {
    this.#unsaved[slot] = key;
    this.#touched = true;
    this.#retries = 0;
    this.#saveIn(SAVE_AFTER_MS);
  }

  /**
   * Never retried, so that stars are not spent after the child has seen it fail.
   * @param {Thing} thing
   */
  async unlock(thing) {
    this.#touched = true;
    delete this.#unsaved[thing.slot];
    await this.#save({ unlock: thing.key, [thing.slot]: thing.key });
    return this.has(thing);
  }

  /**
   * Saves any last changes, and updates the lesson's other screens. False if the request failed.
   */
  async finish() {
    this.#finished = true;
    clearTimeout(this.#timer);
    return !this.#touched || (await this.#save()) || this.gone;
  }

  /** @param {number} ms */
  #saveIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), ms);
  }

  /** @param {Record<string, string>} more */
  #save(more = {}) {
    const saving = this.#queue.then(async () => {
      const sent = { ...this.#unsaved };
      const body = new URLSearchParams({ ...sent, ...more });
      if (this.#finished) body.set("done", "1");
      const headers = { "X-CSRFToken": this.#token };
      const reply = await this.#ask({ method: "POST", body, headers, keepalive: true });
      // A refused unlock saves nothing, so what went with it is sent again.
      if (reply && !(reply.problem && more.unlock)) {
        for (const slot of SLOTS) {
          if (sent[slot] === this.#unsaved[slot]) delete this.#unsaved[slot];
        }
      }
      const left = Object.keys(this.#unsaved).length > 0;
      if (left && !this.gone && this.#retries++ < MOST_RETRIES) this.#saveIn(RETRY_MS);
      this.#changed();
      return Boolean(reply);
    });
    this.#queue = saving;
    return saving;
  }

  /** @param {RequestInit} request */
  async #ask(request) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(this.#address, { ...request, signal: timeout.signal });
      this.gone = [403, 404].includes(response.status);
      if (this.gone) return null;
      const reply = await response.json();
      this.problem = reply.problem ?? "";
      if (!response.ok) return null;
      this.#look = reply.look;
      this.stars = reply.stars;
      this.unlocked = reply.unlocked;
      return reply;
    } catch {
      this.problem = gettext("No connection. Try again in a moment.");
      return null;
    }
  }
}
