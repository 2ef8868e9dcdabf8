/** The classroom from above, board at the top. Desks are keyed, so they glide when they move. */

/** @import { Live } from "../live/screen.js" */
/** @import { Desk } from "../live/types.js" */
/** @import { Shape } from "./dom.js" */

import { fill } from "../live/words.js";
import { classes, h } from "./dom.js";
import { emoji, mark } from "./sides.js";

/** @param {Desk} desk */
export function deskName([column, depth]) {
  return fill(gettext("Row %(row)s, desk %(desk)s"), { row: column + 1, desk: depth + 1 });
}

/** @param {{key: string | number, desk: Desk, shape: Shape, front?: boolean}[]} places */
export function room(places) {
  const first = Math.min(...places.map(({ desk }) => desk[0]));
  const columns = Math.max(...places.map(({ desk }) => desk[0])) - first + 1;
  const depths = Math.max(...places.map(({ desk }) => desk[1])) + 1;
  return h(
    "div",
    { key: "room", class: "room", vars: { columns, depths } },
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
      places.map(({ key, desk, shape, front }) => {
        const vars = { column: desk[0] - first, depth: desk[1] };
        return h("div", { key, class: classes("place", front && "front"), vars }, shape);
      }),
    ),
  );
}

/**
 * Every seat at its desk, or null in a game that has none.
 * @param {Live} live
 */
export function classAtDesks({ match, view }) {
  const seats = [...(view.seats ?? [])].sort((a, b) => a.seat - b.seat);
  const places = seats.flatMap((seat) => {
    const side = match.sides[seat.seat];
    if (!seat.desk || !side) return [];
    const shape = h(
      "div",
      { class: classes("desk", seat.champions_row && "champions", seat.won && "won") },
      emoji(side.emoji),
      h("bdi", { class: side.name.length > 18 && "long" }, side.name),
      h("span", { class: "unseen" }, deskName(seat.desk)),
      mark({ ...seat, done: seat.done && view.phase !== "result" }),
    );
    return [{ key: seat.seat, desk: seat.desk, shape, front: seat.won }];
  });
  return places.length ? room(places) : null;
}
