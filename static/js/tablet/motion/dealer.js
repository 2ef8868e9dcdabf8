/**
 * Animates cards by comparing the DOM before and after each drawing. So games say nothing about
 * motion, and the screen works without this module. While a child is being timed, a new card is
 * readable in its place from the first frame, and only a back flies in beneath it.
 */

/** @import { Live } from "../../live/screen.js" */
/** @import { SeatView, View } from "../../live/types.js" */
/** @import { Place } from "./flights.js" */

import { isPraise } from "../../live/words.js";
import { cue } from "../../sound/cues.js";
import { reducesMotion } from "../../ui/reduced-motion.js";
import { cardAt, Flights, placeOf } from "./flights.js";

const CARDS = ".play :is(oy-spread, .pile, .target, .shown) oy-card";
/** Where a side lays its cards for all to see. */
const SHARED = ".line, .word, .pile, .tops, .shown";
/** Past this many at once, an old tablet would drop frames. */
const MOST_FLYING = 12;
const STAGGER_MS = 45;

/**
 * @typedef {object} Seen
 * @property {HTMLElement} card
 * @property {Place} place
 * @property {boolean} chosen
 * @property {boolean} held It is in the hand.
 */

export class Dealer {
  #screen;
  #flights;
  /** @type {Map<string, Seen>} */
  #seen = new Map();
  /** @type {Live | undefined} */
  #live;
  /** @type {Live | undefined} The game at the previous comparison. */
  #before;
  #seat = -1;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#flights = new Flights(screen);
    this.#seen = this.#measure();
    // Spreads draw themselves once they know their size, which may be after the screen has.
    const changes = { subtree: true, childList: true, attributeFilter: ["aria-pressed"] };
    new MutationObserver(() => this.#animateChanges()).observe(screen, changes);
    // After a resize or rotation, measure again without animating.
    const measureAgain = () => {
      this.#seen = this.#measure();
    };
    new ResizeObserver(() => setTimeout(measureAgain)).observe(screen);
  }

  /**
   * Call after every drawing.
   * @param {Live | undefined} live The game, if it is on show.
   * @param {number} seat
   */
  follow(live, seat) {
    [this.#live, this.#seat] = [live, seat];
    this.#animateChanges();
  }

  /** For a right answer. */
  cheer() {
    const from = this.#find(".feedback", ".scene > .picture", ".scene > h1");
    if (from && !reducesMotion()) this.#flights.burst(from);
  }

  /**
   * A card-sized place on the first visible match of these selectors.
   * @param {string[]} selectors
   */
  #find(...selectors) {
    const place = selectors.map((each) => placeOf(this.#screen.querySelector(each))).find(Boolean);
    return place && cardAt(place);
  }

  /** @returns {Place} The stock, or a spot above the screen if none is shown. */
  get #stock() {
    const beyond = { x: innerWidth * 0.7, y: -80, width: 60, height: 83 };
    return this.#find(".beside > .card-back") ?? beyond;
  }

  /** @param {number} seat */
  #stackOf(seat) {
    const ours = seat === this.#seat ? [".top-line .side"] : [];
    return this.#find(`.won-stack[data-seat="${seat}"]`, `[data-seat="${seat}"]`, ...ours);
  }

  #measure() {
    /** @type {Map<string, Seen>} */
    const seen = new Map();
    const moving = new Set(
      document.getAnimations().map(({ effect }) => /** @type {KeyframeEffect} */ (effect).target),
    );
    for (const card of /** @type {NodeListOf<HTMLElement>} */ (
      this.#screen.querySelectorAll(CARDS)
    )) {
      // A game may use an id again, for another face or for its target.
      const key = `${card.dataset.id}:${card.textContent}:${Boolean(card.closest(".target"))}`;
      const was = this.#seen.get(key);
      const place = was?.card === card && moving.has(card) ? was.place : placeOf(card);
      const chosen = card.parentElement?.getAttribute("aria-pressed") === "true";
      if (place) seen.set(key, { card, place, chosen, held: Boolean(card.closest(".hand")) });
    }
    // A hand that a keyboard has hidden is still held, and is not dealt again.
    if (this.#screen.querySelector(".play .hand")?.clientHeight === 0)
      for (const [key, each] of this.#seen) if (each.held) seen.set(key, each);
    return seen;
  }

  /** Compares the cards with the last drawing's, and animates the differences. */
  #animateChanges() {
    const [live, before, was] = [this.#live, this.#before, this.#seen];
    // The stopwatch is running, so every face must be readable and nothing may cover one.
    const timed = Boolean(live?.view.phase === "play" && live.view.actions);
    if (timed && (live?.view.cue !== before?.view.cue || !before?.view.actions))
      this.#flights.land();
    const now = this.#measure();
    [this.#seen, this.#before] = [now, live];
    const come = [...now].filter(([key]) => !was.has(key)).map(([, each]) => each);
    if (come.length) cue("deal");
    if (!live || reducesMotion()) return this.#flights.clear();

    const earlier = before?.match.id === live.match.id ? before.view : undefined;
    const gone = [...was].filter(([key]) => !now.has(key)).map(([, each]) => each);
    if (earlier) this.#sweep(gone, earlier, live.view, timed);
    this.#deal(come, earlier?.seats?.find(({ active }) => active)?.seat, timed);
    for (const [key, each] of now) {
      const then = was.get(key);
      if (then) this.#move(then, each, timed);
    }
  }

  /**
   * @param {Seen[]} come
   * @param {number | undefined} player The seat whose turn it has just been.
   * @param {boolean} timed
   */
  #deal(come, player, timed) {
    if (!come.length) return;
    const stock = this.#stock;
    const rival = player !== undefined && player !== this.#seat && this.#stackOf(player);
    const every = Math.ceil(come.length / MOST_FLYING);
    come.forEach(({ card, place }, order) => {
      if (order % every) return;
      const delay = (order / every) * STAGGER_MS;
      const laidBy = card.closest(SHARED) && rival;
      if (timed) {
        this.#flights.slap(card, order);
        this.#flights.fly(null, laidBy || stock, place, { under: true, delay: delay / 2, ms: 260 });
      } else if (laidBy) this.#flights.slide(card, laidBy, place);
      else this.#flights.deal(card, stock, place, delay);
    });
  }

  /**
   * Animates a card that stays on the table: into or out of the answer, or to a new place.
   * @param {Seen} then
   * @param {Seen} now
   * @param {boolean} timed
   */
  #move(then, { card, place, chosen }, timed) {
    if (Math.hypot(place.x - then.place.x, place.y - then.place.y) > place.width / 2) {
      if (timed) this.#flights.fly(card, then.place, place, { under: true });
      else this.#flights.slide(card, then.place, place);
    } else if (chosen !== then.chosen) {
      const line = this.#find(".sum-line output");
      if (line && chosen) this.#flights.fly(card, place, line, { ms: 260 });
      else if (line) this.#flights.fly(card, line, place, { under: true, ms: 420 });
    }
  }

  /**
   * Cards that were won go to their winner's stack, and the others back to the stock.
   * @param {Seen[]} gone
   * @param {View} earlier
   * @param {View} view
   * @param {boolean} timed
   */
  #sweep(gone, earlier, view, timed) {
    const gainers = (view.seats ?? []).filter((seat) => gain(seat, earlier, view) > 0);
    const winner = gainers.find(({ seat }) => seat === this.#seat) ?? gainers[0];
    if (!gone.length && !winner) return;
    const stack = winner && this.#stackOf(winner.seat);
    const ours = winner?.seat === this.#seat && stack;
    const laid = this.#find("oy-grid .tile.newest");
    const answered = isPraise(view.note) && this.#find(".scene > .picture");
    const stock = this.#stock;
    let won = 0;
    gone.slice(0, MOST_FLYING).forEach(({ card, place, chosen, held }, order) => {
      const to = chosen ? laid || ours || answered : !held && stack;
      won += Number(to === stack);
      const way = { under: timed || !to, delay: to ? order * STAGGER_MS : 0, turn: 12 };
      this.#flights.fly(card, place, to || stock, { ...way, ms: to ? 520 : 300 });
    });
    if (!winner || !stack || won) return;
    // The cards had left this screen already, so their backs stand in for them.
    const [x, y] = [innerWidth / 2, innerHeight / 4];
    const middle = cardAt({ x, y, width: innerWidth / 5, height: innerHeight / 6 });
    for (let order = 0; order < Math.min(gain(winner, earlier, view), 5); order++)
      this.#flights.fly(null, middle, stack, { under: true, delay: order * 90, ms: 520, turn: 12 });
  }
}

/**
 * How much a seat's score has grown, in a game where that is good.
 * @param {SeatView} seat
 * @param {View} earlier
 * @param {View} view
 */
function gain({ seat, score }, earlier, view) {
  const was = earlier.seats?.find((each) => each.seat === seat)?.score;
  return view.lowest_wins || score === undefined || was === undefined ? 0 : score - was;
}
