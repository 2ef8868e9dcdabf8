/** The stage for a game at tables. The closest game is drawn large, and the others small. */

/** @import { Live } from "../live/screen.js" */
/** @import { SeatView, Side, View } from "../live/types.js" */

import { asides, holdName, roundName, say, tableName } from "../live/words.js";
import { centrepiece } from "../ui/card.js";
import { classes, h } from "../ui/dom.js";
import { grid } from "../ui/grid.js";
import { alphabetStrip } from "../ui/letters.js";
import { bigPicture, emoji, mark, medal, scoreText, seatBadge, seatState } from "../ui/sides.js";
import { shownHands, spreads } from "../ui/spread.js";
import { phaseTimer } from "../ui/timer.js";
import { tally } from "./call.js";
import { Follower, gap } from "./closest.js";
import { figures } from "./figures.js";
import { answerCards, inSuspense, lastSeconds, startOfRound } from "./round.js";

const MOST_WITH_PLAYERS = 6;
const MOST_SMALL = 24;

const follower = new Follower();
/** @type {{match: number, seats: SeatView[]}} The followed table, as it stood before its result. */
let earlier = { match: 0, seats: [] };

/**
 * @param {Live[]} tables
 * @param {boolean} inTournament The banner shows the tournament's round, so omit each table's.
 */
export function tablesStage(tables, inTournament) {
  if (tables.some(({ view }) => view.how)) return gathering(tables);
  const followed = follower.follow(tables, performance.now());
  if (!followed) return null;
  const others = tables.filter((each) => each !== followed);
  return h(
    "div",
    { key: "followed", class: classes("stage followed", !others.length && "single") },
    table(followed, inTournament, others.length > 0),
    others.length > 0 && smallTables(others),
  );
}

/**
 * Every name, for the class to find its tables by.
 * @param {Live[]} tables
 */
function gathering(tables) {
  // The stage is 18em high above the pictures of how to play. A seat takes 2.3em.
  const high = 4 + 2.3 * Math.max(...tables.map(({ match }) => match.sides.length));
  const room = tables.some(({ view }) => view.listed) ? 16 : 18;
  const layouts = tables.map((_, place) => {
    const across = place + 1;
    const scale = Math.min(1.45, 3.4 / across, room / Math.ceil(tables.length / across) / high);
    return { across, scale };
  });
  const vars = layouts.reduce((best, each) => (each.scale > best.scale ? each : best));
  return h(
    "div",
    { key: "tables", class: "stage tables", vars },
    tables.map((live) =>
      h(
        "section",
        { key: live.match.id, class: "table" },
        h("h2", {}, tableName(live.match.table)),
        players(live, false),
        vars.across === tables.length && vars.scale < 1 && cast(live),
      ),
    ),
  );
}

/**
 * @param {Live} latest
 * @param {boolean} inTournament
 * @param {boolean} amongOthers
 */
function table(latest, inTournament, amongOthers) {
  startOfRound(latest);
  const waiting = inSuspense(latest);
  const live = waiting ? withoutWinner(latest) : latest;
  const { view, match, hold } = live;
  if (!waiting) earlier = { match: match.id, seats: view.seats ?? [] };
  const cardless = !hold && !view.zones && !view.target && !view.grid && view.phase !== "ready";
  const answers = view.phase === "result" && !view.news && answerCards(latest);
  const said = waiting ? gettext("Let’s see…") : say(view.status, match.sides);
  const aside = !cardless && !waiting && asides(live).filter(Boolean).join(" · ");
  const level = gap(live) === 0 && view.seats?.some(({ score }) => score) && !view.lowest_wins;
  const hurry = lastSeconds(live);
  const laidOut = spreads(view);
  const oneCard = view.target?.cards.length === 1 && !view.alphabet && "with-target";
  const layout = view.grid ? "with-board" : laidOut.length > 0 ? "with-spread" : oneCard;
  return h(
    "section",
    { key: match.id, class: classes("table", layout, !!hurry && "hurry") },
    amongOthers &&
      h(
        "div",
        { class: "row" },
        h("h2", {}, tableName(match.table)),
        !inTournament && h("span", {}, roundName(view)),
        level && h("b", { class: "close" }, gettext("Neck and neck!")),
      ),
    h(
      "div",
      { class: "now" },
      centrepiece(view),
      alphabetStrip(view),
      grid(view),
      laidOut,
      shownHands(live),
      cardless && inPlaceOfCards(live),
      hold && bigPicture(hold === "countdown" ? "⏳" : "⏸️"),
    ),
    h(
      "div",
      { class: "status" },
      h("b", {}, hold ? holdName(hold) : said),
      answers || h("span", {}, aside),
    ),
    players(live, true),
    h("div", { class: "time" }, phaseTimer(live)),
    hurry,
  );
}

/**
 * The view with its seats as they were before the result, so that it gives no winner away.
 * @param {Live} live
 * @returns {Live}
 */
function withoutWinner(live) {
  const { view, match } = live;
  const before = earlier.match === match.id ? earlier.seats : [];
  const seats = view.seats?.map(({ seat }) => before.find((e) => e.seat === seat) ?? { seat });
  return { ...live, view: { ...view, seats } };
}

/**
 * The sides, in seat order. Only the better half show scores, so nobody is seen to be last.
 * @param {Live} live
 * @param {boolean} playing
 */
function players({ match, view }, playing) {
  const seats = view.seats ?? [];
  const roomy = view.target && !view.grid && !spreads(view).length;
  const hasLooks = (/** @type {SeatView} */ { seat }) => Boolean(match.sides[seat]?.looks?.length);
  const merit = (/** @type {SeatView} */ { score = 0 }) => (view.lowest_wins ? -score : score);
  const leads = (/** @type {SeatView} */ seat) => {
    const asGood = seats.filter((other) => merit(other) >= merit(seat)).length;
    const allEqual = seats.every((other) => merit(other) === merit(seat));
    return seat.score !== undefined && (allEqual ? seat.score > 0 : asGood <= seats.length / 2);
  };
  return h(
    "ul",
    { key: "scores", class: "scores", vars: { seats: seats.length } },
    seats.map((seat) =>
      h(
        "li",
        { key: seat.seat, class: classes(seatState(seat), seat.won && "won") },
        playing && roomy && hasLooks(seat) && atTheTable(match.sides[seat.seat], seat, view),
        seatBadge(match, seat),
        seat.place && medal(seat.place),
        view.phase !== "over" && mark({ ...seat, done: seat.done && view.phase !== "result" }),
        playing && leads(seat) && score(view, seat.score ?? 0),
      ),
    ),
  );
}

/**
 * A side's characters, who cheer once they have answered.
 * @param {Side | undefined} side
 * @param {SeatView} seat
 * @param {View} view
 */
function atTheTable(side, { done, won }, { phase }) {
  return side ? figures(side, won || (done && phase === "play") ? "cheer" : "rest") : null;
}

/**
 * A score without the word "points", to leave room for the names.
 * @param {View} view
 * @param {number} count
 */
function score(view, count) {
  const words = scoreText(view, count);
  const props = { key: count, class: "score", role: "img", "aria-label": words };
  return h("span", props, view.lowest_wins && !view.penalties ? words : count);
}

/** @param {Live[]} tables */
function smallTables(tables) {
  const brief = tables.length > MOST_WITH_PLAYERS;
  const going = tables.filter(({ view }) => view.phase !== "over");
  const shown = tables.length > MOST_SMALL ? going.slice(0, MOST_SMALL) : tables;
  return h(
    "div",
    { key: "others", class: classes("others", brief && "brief"), vars: { count: shown.length } },
    shown.map(({ match, view }) =>
      h(
        "section",
        { key: match.id, class: "table" },
        h("h2", {}, tableName(match.table), view.phase === "over" && emoji(" 🏁")),
        !brief &&
          h(
            "ul",
            {},
            (view.seats ?? []).map((seat) =>
              h(
                "li",
                { key: seat.seat, class: classes(seatState(seat), seat.won && "won") },
                emoji(match.sides[seat.seat]?.emoji ?? ""),
                h("span", { class: "unseen" }, match.sides[seat.seat]?.name),
                view.phase !== "over" &&
                  mark({ ...seat, done: seat.done && view.phase === "play" }),
              ),
            ),
          ),
      ),
    ),
  );
}

/**
 * A table's characters, who cheer once they have answered.
 * @param {Live} live
 */
function cast({ view, match }) {
  const seats = view.seats ?? [];
  const drawn = seats.map((seat) => atTheTable(match.sides[seat.seat], seat, view));
  return h(
    "div",
    { key: "cast", class: "cast", vars: { rows: Math.ceil(seats.length / 2) } },
    drawn,
  );
}

/**
 * Fills the space when the server hides a level game's cards: the round's tally, or else the
 * winning, active or leading side.
 * @param {Live} live
 */
function inPlaceOfCards(live) {
  const { view, match } = live;
  if (view.news) return [cast(live), tally(view.news)];
  const seats = view.seats ?? [];
  const star = seats.find(({ won, active }) => won || active) ?? seats.find((s) => s.place === 1);
  const side = match.sides[star?.seat ?? -1];
  return side ? figures(side, star?.won ? "cheer" : "rest") : bigPicture("👀");
}
