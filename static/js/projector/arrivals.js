/** The names on the joining screen, pair by pair. */

/** @import { Pupil } from "../live/types.js" */

import { classes, h } from "../ui/dom.js";
import { badge } from "../ui/sides.js";

const MOST_SHOWN = 64;

/**
 * @param {Pupil[]} pupils
 * @param {boolean} crowded Too many to show, so list only pairs with someone still to join.
 */
export function pairsOf(pupils, crowded) {
  return pupils
    .map((first) => pupils.filter(({ id }) => id === first.id || first.partners?.includes(id)))
    .filter((pair, place) => pair[0] === pupils[place])
    .filter((pair) => !crowded || pair.some(({ taken }) => !taken));
}

/** @param {Pupil[]} pupils */
export function arrivals(pupils, crowded = pupils.length > MOST_SHOWN) {
  return h(
    "ul",
    { class: classes("arrivals", pupils.length > 36 && "many") },
    pairsOf(pupils, crowded).map((pair) =>
      h(
        "li",
        {},
        pair.map((pupil) => h("span", { class: !pupil.taken && "awaited" }, badge(pupil))),
      ),
    ),
  );
}
