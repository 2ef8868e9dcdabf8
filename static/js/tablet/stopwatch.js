/** Thinking time: from the paint of a cue to the tap, leaving out any time that it was covered. */

export class Stopwatch {
  #cue = "";
  #before = 0;
  /** @type {number | null} */
  #since = null;

  /**
   * Call after every drawing.
   * @param {string} cue
   * @param {boolean} visible
   */
  watch(cue, visible) {
    if (cue !== this.#cue) {
      this.#cue = cue;
      this.#before = 0;
      this.#since = null;
    }
    if (!visible) {
      this.#before = this.read();
      this.#since = null;
    } else if (this.#since === null) {
      const drawn = performance.now();
      this.#since = drawn;
      requestAnimationFrame(() => {
        if (this.#since === drawn) this.#since = performance.now();
      });
    }
  }

  read() {
    return Math.round(this.#before + (this.#since === null ? 0 : performance.now() - this.#since));
  }
}
