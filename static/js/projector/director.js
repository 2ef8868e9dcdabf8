/**
 * Timing for the projector, which lets its stages be plain drawing functions with no timers.
 * `direct` runs a drawing. Within it, `reached` asks whether a time has come, and schedules a
 * redraw if not. `moment` plays a sound the first time that something is drawn.
 */

import { cue } from "../sound/cues.js";

/** @type {Map<string, number>} The moments in the last drawing, and when each was first drawn. */
let before = new Map();
/** @type {Map<string, number>} */
let present = new Map();
let soonest = Infinity;
let timer = 0;

/** @param {() => void} draw */
export function direct(draw) {
  clearTimeout(timer);
  [before, present, soonest] = [present, new Map(), Infinity];
  draw();
  if (soonest < Infinity) timer = setTimeout(() => direct(draw), Math.ceil(soonest));
}

/**
 * Whether `elapsed` has reached `due`, in milliseconds. If not, schedules a redraw for then.
 * @param {number} elapsed
 * @param {number} due
 */
export function reached(elapsed, due) {
  if (elapsed < due) soonest = Math.min(soonest, due - elapsed);
  return elapsed >= due;
}

/**
 * Records that `key` is on screen. Plays `sound` unless it was in the previous drawing too.
 * @param {string} key
 * @param {Parameters<typeof cue>[0]} [sound]
 * @returns {number} For how many milliseconds it has been there.
 */
export function moment(key, sound) {
  const since = present.get(key) ?? before.get(key);
  if (since === undefined && sound) cue(sound);
  present.set(key, since ?? performance.now());
  return since === undefined ? 0 : performance.now() - since;
}
