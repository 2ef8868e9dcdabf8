/** The classroom from above, board at the top. Desks stand still, and tokens go between them. */

/** @import { Live } from "../live/screen.js" */
/** @import { Desk, SeatView, Side } from "../live/types.js" */
/** @import { Child } from "./dom.js" */
/** @import { Trail } from "./floor.js" */

import { fill } from "../live/words.js";
import { classes, h } from "./dom.js";
import "./floor.js";
import { emoji, mark } from "./sides.js";

/** How many colours of carpet `room.css` has. */
const CARPETS = 5;
/** Extra width for a single word, which may be all wide letters, as in Mohammed. */
const WIDE_WORD = 1.25;

/**
 * @typedef {object} Furniture
 * @property {Desk} desk
 * @property {boolean} [gold] A pair in the champions' row sits here. Nothing else is gold.
 * @property {boolean} [throne] Its pair holds the back of a row.
 * @property {boolean} [ours]
 *
 * @typedef {object} Token
 * @property {string | number} key
 * @property {Desk} desk
 * @property {Desk} [from] Where its journey began.
 * @property {string} [state] Its classes.
 * @property {Child} shape
 *
 * @typedef {object} Layout
 * @property {Furniture[]} desks
 * @property {Token[]} tokens
 * @property {Trail[]} [trails]
 * @property {boolean} [fresh] Since the regroup, each row has a new carpet.
 */

/** @param {Desk} desk */
export function deskName([column, depth]) {
  return fill(gettext("Row %(row)s, desk %(desk)s"), { row: column + 1, desk: depth + 1 });
}

/** @param {Layout} layout */
export function room({ desks, tokens, trails = [], fresh }) {
  const first = Math.min(...desks.map(({ desk }) => desk[0]));
  const columns = Math.max(...desks.map(({ desk }) => desk[0])) - first + 1;
  const depths = Math.max(...desks.map(({ desk }) => desk[1])) + 1;
  /** @type {(desk: Desk) => Desk} */
  const shown = ([column, depth]) => [column - first, depth];
  const ways = trails.map((each) => ({ ...each, from: shown(each.from), to: shown(each.to) }));
  const data = JSON.stringify({ columns, depths, trails: ways });
  return h(
    "div",
    { key: "room", class: classes("room", fresh && "fresh"), vars: { columns, depths } },
    h("div", { class: "board" }, gettext("Board")),
    h(
      "div",
      { class: "row-numbers", "aria-hidden": true },
      Array.from({ length: columns }, (_, place) =>
        h("span", {}, fill(gettext("Row %(row)s"), { row: first + place + 1 })),
      ),
    ),
    h(
      "div",
      { class: "desks" },
      desks.map(({ desk, gold, throne, ours }) =>
        h("div", {
          key: String(desk),
          class: classes("desk", gold && "gold", throne && "throne", ours && "ours"),
          "data-carpet": desk[0] % CARPETS,
          vars: { column: desk[0] - first, depth: desk[1] },
        }),
      ),
      h("oy-floor", { key: "floor", "aria-hidden": true, data }),
      tokens.map(({ key, desk, from = desk, state, shape }) => {
        const [[column, depth], [left, before]] = [shown(desk), shown(from)];
        // Towards the aisle that its trail is in.
        const aisle = column === left ? Math.sign(depth - before) : 0;
        const vars = { column, depth, aisle, "from-column": left, "from-depth": before };
        return h("div", { key, class: classes("token", state), vars }, h("div", {}, shape));
      }),
    ),
  );
}

/**
 * The seats that have desks, each with the one that its children really sit at.
 * @param {Live} live
 */
export function seated({ match, view }) {
  return [...(view.seats ?? [])]
    .sort((a, b) => a.seat - b.seat)
    .flatMap((seat) => {
      const [side, desk] = [match.sides[seat.seat], seat.sits_at ?? seat.desk];
      return side && desk ? [{ seat, side, desk }] : [];
    });
}

/**
 * Styles each desk by the place its pair has won, so a pair that cannot walk still gets a throne.
 * @param {{seat: SeatView, desk: Desk}[]} pairs
 * @returns {Furniture[]} In an order that a move does not change.
 */
export function furniture(pairs) {
  return pairs
    .map(({ seat, desk }) => ({ desk, gold: seat.champions_row, throne: seat.at_back }))
    .sort((a, b) => a.desk[0] - b.desk[0] || a.desk[1] - b.desk[1]);
}

/**
 * A name label. `--letters` sizes its text so that no name is broken or cut.
 * @param {Side} side
 */
export function namePlate({ name }) {
  const longest = Math.max(...name.split(" ").map((word) => word.length));
  const vars = { letters: Math.max(longest * WIDE_WORD, Math.ceil(name.length / 2) + 1) };
  return h("span", { key: "plate", class: "plate", vars }, h("bdi", {}, name));
}

/**
 * Every seat at its desk, or null in a game that has none.
 * @param {Live} live
 * @param {(side: Side) => Child} picture
 */
export function classAtDesks(live, picture = (side) => emoji(side.emoji)) {
  const pairs = seated(live);
  const tokens = pairs.map(({ seat, side, desk }) => {
    const shape = [
      picture(side),
      namePlate(side),
      h("span", { class: "unseen" }, deskName(desk)),
      mark({ ...seat, done: seat.done && live.view.phase !== "result" }),
    ].flat();
    return { key: seat.seat, desk, shape, state: classes(seat.won && "won") };
  });
  const fresh = pairs.some(({ seat }) => seat.champions_row);
  return pairs.length ? room({ desks: furniture(pairs), tokens, fresh }) : null;
}
