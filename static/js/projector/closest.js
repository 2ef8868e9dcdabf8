/**
 * Chooses which table the projector follows: the one whose top two scores are closest. Equally
 * close tables take turns. It switches when a game ends, and otherwise as a round starts.
 */

/** @import { Live } from "../live/screen.js" */

/** A table keeps the screen for at least this long. */
const SHORTEST_MS = 20_000;
/** After this long, a table gives way to one that is just as close. */
const TURN_MS = 40_000;
/** After this long it may switch in mid-round, since some games have only one round. */
const LONGEST_MS = 60_000;

/**
 * The gap between the top two scores. With scores hidden, 1 if a seat leads and otherwise 0.
 * @param {Live} live
 */
export function gap({ view: { seats = [], lowest_wins: lowestWins } }) {
  const scores = seats.flatMap(({ score, out }) => (score === undefined || out ? [] : [score]));
  if (!scores.length) return seats.some(({ place }) => place === 1) ? 1 : 0;
  const [first = 0, second = first] = scores.sort((a, b) => (lowestWins ? a - b : b - a));
  // A table where nobody has scored is tied but dull, so it sorts last.
  return scores.some(Boolean) ? Math.abs(first - second) : Number.MAX_SAFE_INTEGER;
}

export class Follower {
  #match = 0;
  #cue = 0;
  /** @type {Map<number, number>} When each table last got the screen. */
  #shownAt = new Map();

  /**
   * @param {Live[]} tables
   * @param {number} now In milliseconds.
   */
  follow(tables, now) {
    const playing = tables.filter(({ view }) => view.phase !== "over");
    const present = playing.find(({ match }) => match.id === this.#match);
    const last = (/** @type {Live} */ each) => this.#shownAt.get(each.match.id) ?? -1;
    const [closest = tables[0]] = playing.sort((a, b) => gap(a) - gap(b) || last(a) - last(b));
    const stays = present && closest && !this.#givesWay(present, closest, now - last(present));
    const followed = stays ? present : closest;
    if (followed && followed.match.id !== this.#match) this.#shownAt.set(followed.match.id, now);
    [this.#match, this.#cue] = [followed?.match.id ?? 0, followed?.view.cue ?? 0];
    return followed;
  }

  /**
   * @param {Live} present
   * @param {Live} closest
   * @param {number} shown For how long the present one has had the screen.
   */
  #givesWay(present, closest, shown) {
    const { view, hold } = present;
    const atBreak = view.phase === "play" && (view.cue !== this.#cue || shown >= LONGEST_MS);
    const due = gap(closest) < gap(present) ? SHORTEST_MS : TURN_MS;
    return atBreak && hold !== "paused" && shown >= due;
  }
}
