/** One effect or piece of music being played, scheduled a bar at a time. */

/** @import { Note } from "./instruments.js" */
/** @import { Piece } from "./music.js" */

import { play } from "./instruments.js";

/** Notes are scheduled this many seconds ahead, so that a busy page does not delay them. */
const AHEAD = 0.6;
const FADE = 0.04;

export class Track {
  #fader;
  #piece;
  #bar = 0;
  #barStarts;
  #ends = 0;

  /**
   * @param {AudioNode} into
   * @param {Piece | Note[]} score
   * @param {number} wait In seconds.
   */
  constructor(into, score, wait = 0.02) {
    this.#fader = into.context.createGain();
    this.#fader.connect(into);
    this.#piece = Array.isArray(score) ? { seconds: 0, bars: 1, notes: () => score } : score;
    this.#barStarts = into.context.currentTime + wait;
    this.keepUp();
  }

  /** Call it several times a second. False once the last note has died away. */
  keepUp() {
    const now = this.#fader.context.currentTime;
    const { bars, seconds, notes } = this.#piece;
    if (this.#bar < bars && this.#barStarts < now + AHEAD) {
      // After a stall it carries on from here, and does not rush through what was missed.
      const starts = Math.max(this.#barStarts, now + 0.02);
      const bar = notes(this.#bar++);
      play(this.#fader, bar, starts);
      this.#ends = Math.max(this.#ends, ...bar.map(({ at, lasts }) => starts + at + lasts));
      this.#barStarts = starts + seconds;
    }
    const going = this.#bar < bars || now < this.#ends + FADE;
    if (!going) this.#fader.disconnect();
    return going;
  }

  stop() {
    const now = this.#fader.context.currentTime;
    this.#fader.gain.setTargetAtTime(0, now, FADE);
    this.#bar = Infinity;
    this.#ends = Math.min(this.#ends, now + 8 * FADE);
  }
}
