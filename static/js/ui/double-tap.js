/** Detects the second tap of a double tap, which must not undo or repeat the first. */

export class DoubleTap {
  /** @type {unknown} */
  #on = null;
  #at = Number.NEGATIVE_INFINITY;
  #ms;

  /** @param {number} ms */
  constructor(ms) {
    this.#ms = ms;
  }

  /** @param {unknown} on What was tapped. */
  repeats(on = null) {
    const now = performance.now();
    if (on === this.#on && now - this.#at < this.#ms) return true;
    this.#on = on;
    this.#at = now;
    return false;
  }
}
