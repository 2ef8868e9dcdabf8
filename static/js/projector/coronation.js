/** The regroup's ceremony: the champions are called up one pair at a time, and crowned. */

/** @import { Live } from "../live/screen.js" */

import { h } from "../ui/dom.js";
import { namePlate, seated } from "../ui/room.js";
import { confetti } from "../ui/sides.js";
import { moment } from "./director.js";
import { figures } from "./figures.js";

const MOST_IN_A_LINE = 5;

/**
 * Champions appear in the order of their old rows, from the left, so the order ranks nobody.
 * @param {Live} live
 * @param {number} crowned How many have been called.
 */
export function coronation(live, crowned) {
  const champions = seated(live)
    .filter(({ seat }) => seat.champions_row)
    .sort((a, b) => (a.seat.came_from ?? a.desk)[0] - (b.seat.came_from ?? b.desk)[0]);
  const sound = crowned ? (crowned === 1 ? "reveal" : "step") : "drumroll";
  moment(`crowned:${live.match.id}:${live.view.cue}:${crowned}`, sound);
  const lines = Math.ceil(champions.length / MOST_IN_A_LINE);
  const vars = { lines, across: Math.ceil(champions.length / lines) };
  return h(
    "div",
    { key: "coronation", class: "coronation", vars },
    h(
      "ul",
      {},
      champions.map(({ seat, side }, place) =>
        place < crowned
          ? h("li", { key: seat.seat, class: "called" }, figures(side, "cheer"), namePlate(side))
          : h("li", { key: seat.seat, "aria-hidden": true }, h("b", {}, "?")),
      ),
    ),
    crowned === champions.length && confetti(),
  );
}
