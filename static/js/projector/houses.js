/** A house tournament's check-in, where children pair up within their houses. */

/** @import { HouseCount, Pupil } from "../live/types.js" */

import { h } from "../ui/dom.js";
import { badge, houseKey } from "../ui/sides.js";
import { arrivals, pairsOf } from "./arrivals.js";

/** As many as fit beside the code. */
const MOST_LISTED = { houses: 4, pupils: 32 };

/**
 * Groups the pupils by house, sorted by the house's name.
 * @param {Pupil[]} pupils
 */
export function byHouse(pupils) {
  /** @type {Map<string, HouseCount & {members: Pupil[]}>} */
  const houses = new Map();
  for (const pupil of pupils) {
    if (!pupil.house) continue;
    const key = houseKey(pupil);
    const house = houses.get(key) ?? { ...pupil.house, here: 0, all: 0, members: [] };
    houses.set(key, house);
    house.members.push(pupil);
    house.all += 1;
    if (pupil.taken) house.here += 1;
  }
  return [...houses.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/**
 * Each house's count, with its pairs if they fit, or else the last few who are still to come.
 * @param {(HouseCount & {members?: Pupil[]})[]} houses
 */
export function houseArrivals(houses) {
  const everyone = houses.flatMap(({ members = [] }) => members);
  const crowded = everyone.length > MOST_LISTED.pupils;
  const listed = pairsOf(everyone, crowded).flat().length;
  if (listed && listed <= MOST_LISTED.pupils && houses.length <= MOST_LISTED.houses) {
    const lists = houses.map((e) => h("div", {}, count(e), arrivals(e.members ?? [], crowded)));
    return h("div", { key: "names", class: "house-arrivals" }, lists);
  }
  return h(
    "div",
    { key: "counts", class: "house-counts", vars: { across: houses.length > 5 ? 2 : 1 } },
    houses.map(count),
  );
}

/** @param {HouseCount} house */
function count(house) {
  const figure = house.here === house.all ? "✓" : `${house.here}/${house.all}`;
  return h("p", { class: "house-count" }, badge(house), h("b", {}, figure));
}
