/**
 * The timeline of the animation between Bonus rounds, in milliseconds. It follows the match's
 * clock, so it resumes after a reload or a pause.
 */

/** @import { Live } from "../live/screen.js" */

import { reached } from "./director.js";
import { turned } from "./round.js";

/** A result lasts five seconds at least, so a move is always seen to its end. */
const SET_OFF_MS = 2300;
/** As long as a token's transition in `whole-class.css`. */
const TRAVEL_MS = 2200;
/** The champions are crowned from `first` to `last`, at most `each` apart. The rest are `Beats`. */
const REGROUP = { first: 1200, each: 600, last: 3600, gold: 5000, setOff: 5700, fresh: 8800 };
/** On foot, the regroup's swaps set off in turn over this long. */
const IN_TURN_MS = 2000;
/** When nobody walks, the regroup is over in five seconds. */
const SEATED_PACE = 0.48;

/**
 * @typedef {object} Beats
 * @property {boolean} known The winners have been revealed.
 * @property {number | null} crowned While the champions are being announced, how many have been.
 * @property {boolean} setOff Tokens have left their old desks.
 * @property {boolean} landed
 * @property {boolean} gold The champions' desks are laid out.
 * @property {boolean} fresh The other rows have their new carpets.
 */

/** @param {Live} live */
export const isRegroup = ({ view }) => view.status.key === "status.regroup";

/**
 * @param {Live} live
 * @returns {Beats}
 */
export function beats(live) {
  const { seats = [], timer } = live.view;
  const elapsed = live.now() - (timer?.starts ?? 0);
  const champions = seats.filter((each) => each.champions_row).length;
  const journey = (/** @type {number} */ due, spread = 0) => {
    const still = !seats.some((each) => each.came_from);
    return {
      setOff: still || reached(elapsed, due),
      landed: still || reached(elapsed, due + spread + TRAVEL_MS),
    };
  };
  if (!isRegroup(live)) {
    const regrouped = champions > 0;
    const known = turned(live);
    return { known, crowned: null, ...journey(SET_OFF_MS), gold: regrouped, fresh: regrouped };
  }
  const onFoot = seats.some((each) => each.walks);
  const pace = onFoot ? 1 : SEATED_PACE;
  const past = (/** @type {number} */ due) => reached(elapsed, due * pace);
  const gap = Math.min(REGROUP.each, (REGROUP.last - REGROUP.first) / champions);
  const called = Array.from({ length: champions }, (_, n) => past(REGROUP.first + n * gap));
  const gold = past(REGROUP.gold);
  return {
    known: past(REGROUP.first),
    crowned: gold ? null : called.filter(Boolean).length,
    ...journey(REGROUP.setOff * pace, onFoot ? IN_TURN_MS : 0),
    gold,
    fresh: past(REGROUP.fresh),
  };
}
