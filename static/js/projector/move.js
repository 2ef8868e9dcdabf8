/** The stage between a Bonus game's rounds: who won, where everyone goes, and who has arrived. */

/** @import { Live } from "../live/screen.js" */
/** @import { SeatView } from "../live/types.js" */
/** @import { Beats } from "./move-beats.js" */

import { fill, say } from "../live/words.js";
import { target } from "../ui/card.js";
import { classes, h } from "../ui/dom.js";
import { deskName, furniture, namePlate, room, seated } from "../ui/room.js";
import { mark } from "../ui/sides.js";
import { phaseTimer } from "../ui/timer.js";
import { coronation } from "./coronation.js";
import { moment } from "./director.js";
import { figures } from "./figures.js";
import { beats, isRegroup } from "./move-beats.js";
import { answerCards, inSuspense, startOfRound } from "./round.js";

/** @param {Live} live */
export function isMoving({ view: { phase, seats }, hold }) {
  return !hold && ["ready", "result"].includes(phase) && Boolean(seats?.some(({ desk }) => desk));
}

/** @param {Live} live */
export function moveStage(live) {
  const { view, match } = live;
  const now = beats(live);
  const regroup = isRegroup(live);
  const seats = view.seats ?? [];
  startOfRound(live);
  if (regroup ? now.gold && !now.fresh : now.setOff && !now.landed) {
    moment(`move:${match.id}:${view.cue}`, regroup ? "regroup" : "move");
  }
  const title = heading(live, now);
  const walking =
    view.status.key === "status.find-desk" || seats.some(({ walks, done }) => walks || !done);
  const onFoot = seats.some(({ walks }) => walks);
  const told = now.known && now.crowned === null;
  return h(
    "div",
    {
      key: "whole-class",
      class: classes("stage move", regroup && "regroup", onFoot && "on-foot"),
    },
    h(
      "div",
      { key: "head", class: "move-head" },
      h("h2", { key: title }, title),
      told && (walking ? arrivals(live) : seats.some((each) => each.came_from) && staySeated()),
    ),
    floor(live, now, walking),
    now.crowned !== null && coronation(live, now.crowned),
    regroup ? freshStart(now, live) : view.phase === "result" && answers(live),
  );
}

/**
 * @param {Live} live
 * @param {Beats} now
 */
function heading(live, { crowned }) {
  if (crowned === 0) return gettext("Who is in the champions’ row?");
  if (crowned) return gettext("Our champions!");
  return inSuspense(live) ? gettext("Let’s see…") : say(live.view.status, live.match.sides);
}

/**
 * @param {Live} live
 * @param {Beats} now
 * @param {boolean} walking Whether children leave their seats.
 */
function floor(live, now, walking) {
  const pairs = seated(live);
  const regroup = isRegroup(live);
  const allHere = walking && now.landed && pairs.every(({ seat }) => seat.done);
  const honoured = (/** @type {SeatView} */ seat) =>
    now.known && Boolean(regroup ? seat.champions_row : seat.won);
  const tokens = pairs.map(({ seat, side, desk }) => {
    const from = seat.came_from;
    const cheering = honoured(seat) || allHere || (regroup && now.fresh);
    const here = walking && now.landed && now.known && seat.done;
    return {
      key: seat.seat,
      desk: now.setOff ? desk : (from ?? desk),
      from,
      state: classes(
        honoured(seat) && (regroup ? "crowned" : "won"),
        from && now.setOff && !now.landed && "travelling",
        now.landed && cheering && "glad",
      ),
      shape: [
        figures(side, cheering ? "cheer" : "rest"),
        namePlate(side),
        h("span", { class: "unseen" }, deskName(desk)),
        now.known && seat.won && mark({ seat: seat.seat, won: true }),
        here && mark({ seat: seat.seat, done: true }),
      ],
    };
  });
  // A trail stays until its pair has arrived, for anyone who looked up late.
  const trails = pairs.flatMap(({ seat, desk }) => {
    const shown = now.setOff && !(now.landed && seat.walks && seat.done);
    const kind = honoured(seat) ? (regroup ? "crowned" : "won") : "";
    return seat.came_from && shown ? [{ from: seat.came_from, to: desk, kind }] : [];
  });
  const desks = furniture(pairs).map((each) => ({ ...each, gold: each.gold && now.gold }));
  return room({ desks, tokens, trails, fresh: now.fresh });
}

/**
 * The count of pairs in place. It keeps no record time, which would be a reason to run.
 * @param {Live} live
 */
function arrivals(live) {
  const { view, match } = live;
  const seats = view.seats ?? [];
  const count = { done: seats.filter(({ done }) => done).length, all: seats.length };
  const complete = count.done === count.all;
  if (seats.some(({ walks, done }) => walks && done)) {
    moment(`arrived:${match.id}:${view.cue}:${count.done}`, complete ? "right" : "step");
  }
  return h(
    "div",
    { key: "arrivals", class: classes("in-place", complete && "complete") },
    h("p", {}, complete ? gettext("Everyone’s in place!") : gettext("Walking feet!")),
    h("b", { key: count.done }, fill(gettext("%(done)s of %(all)s"), count)),
    h(
      "span",
      {},
      seats.map((_, place) => h("i", { class: place < count.done && "in" })),
    ),
    phaseTimer(live),
  );
}

function staySeated() {
  return h("p", { key: "seated", class: "stay-seated" }, gettext("Stay in your seats"));
}

/** @param {Live} live */
function answers(live) {
  const { view } = live;
  return h(
    "div",
    { key: "foot", class: "move-foot" },
    view.target && target(view.target, view.dots),
    answerCards(live),
    view.news && h("p", { key: "news" }, say(view.news)),
  );
}

/**
 * @param {Beats} now
 * @param {Live} live
 */
function freshStart({ fresh }, { view }) {
  // The status has a count only when the regroup goes by times, which carry on afterwards.
  const words = view.status.params?.count
    ? say({ key: "status.times-count" })
    : gettext("A fresh start: every row has a new race!");
  return h(
    "div",
    { key: "foot", class: "move-foot" },
    fresh && h("p", { class: "fresh-start" }, words),
  );
}
