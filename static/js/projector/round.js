/** The timed parts of a round: its opening sound, its countdown and the reveal of its answers. */

/** @import { Live } from "../live/screen.js" */

import { fill, written } from "../live/words.js";
import { classes, h } from "../ui/dom.js";
import { moment, reached } from "./director.js";

const LAST_SECONDS = 5;
/** A shorter round would be mostly countdown, so it gets none. */
const SHORTEST_COUNTED_MS = 10_000;
const SUSPENSE_MS = 1100;
const TURN_OVER_MS = 450;
/** A shorter result phase speeds up the reveal in proportion, so it never delays the game. */
const WHOLE_RESULT_MS = 5000;

/** @param {Live} live */
export function startOfRound({ view, match, hold }) {
  if (view.phase === "ready") return;
  // Record these moments during a pause too, silently, or they would sound again after it.
  const playing = view.phase === "play";
  moment(`go:${match.id}`, !hold && playing && view.round <= 1 ? "go" : undefined);
  if (playing && view.cue > 1) moment(`deal:${match.id}:${view.cue}`, hold ? undefined : "deal");
}

/**
 * The big 5, 4, 3, 2, 1, or nothing before then.
 * @param {Live} live
 */
export function lastSeconds({ view: { timer, phase }, match, hold, now }) {
  if (hold || phase !== "play" || !timer || timer.ends - timer.starts < SHORTEST_COUNTED_MS) {
    return null;
  }
  const at = now();
  const seconds = Math.ceil((timer.ends - at) / 1000);
  if (seconds < 1) return null;
  // Draws again at the next number.
  reached(at, timer.ends - 1000 * Math.min(seconds - 1, LAST_SECONDS));
  if (seconds > LAST_SECONDS) return null;
  moment(`tick:${match.id}:${timer.ends}:${seconds}`, "tick");
  return h("b", { key: `last-${seconds}`, class: "last-seconds", "aria-hidden": true }, seconds);
}

/**
 * Whether the answer at index `place` is face up yet. It follows the match's clock, so a reload
 * does not restart the reveal.
 * @param {Live} live
 */
export function turned({ view: { timer, phase, answers, seats }, hold, now }, place = 0) {
  const worthWaiting = answers?.length || seats?.some(({ won }) => won);
  if (hold || phase !== "result" || !timer || !worthWaiting) return true;
  const pace = Math.min(1, (timer.ends - timer.starts) / WHOLE_RESULT_MS);
  return reached(now() - timer.starts, (SUSPENSE_MS + place * TURN_OVER_MS) * pace);
}

/**
 * Whether the result is still hidden. Also plays the drum roll, and the reveal after it.
 * @param {Live} live
 */
export function inSuspense(live) {
  const waiting = !turned(live);
  if (waiting) moment(`drumroll:${live.match.id}:${live.view.cue}`, "drumroll");
  else if (live.view.phase === "result")
    moment(`result:${live.match.id}:${live.view.cue}`, "reveal");
  return waiting;
}

/**
 * The round's answers: face down at first, and then turned over one at a time.
 * @param {Live} live
 */
export function answerCards(live) {
  const { view } = live;
  const cards = (view.answers ?? []).map((answer, place) => {
    if (!turned(live, place)) return h("li", { key: place, class: "face-down" }, "?");
    if (place) moment(`answer:${live.match.id}:${view.cue}:${place}`, "deal");
    const props = { key: answer, class: classes(answer.length > 20 && "long"), dir: "ltr" };
    return h("li", props, written(view, answer));
  });
  return cards.length > 0 && h("ul", { key: "answers", class: "answers" }, cards);
}

/**
 * How many have answered. A pass counts, and a wrong answer looks like no answer yet, so the class
 * cannot tell who was wrong.
 * @param {Live} live
 */
export function answeredSoFar({ view: { seats = [], phase }, hold }) {
  if (hold || phase !== "play") return null;
  const count = { done: seats.filter(({ done }) => done).length, all: seats.length };
  return h(
    "p",
    { key: "answered", class: "answered" },
    h(
      "span",
      {},
      seats.map((_, place) => h("i", { class: place < count.done && "in" })),
    ),
    fill(gettext("Answered: %(done)s of %(all)s"), count),
  );
}
