/** The joining screen. The code and its QR code are the biggest things on it. */

/** @import { Lesson, Pupil } from "../live/types.js" */
/** @import { Shape } from "../ui/dom.js" */

import { fill } from "../live/words.js";
import { h } from "../ui/dom.js";
import { bigPicture, confetti } from "../ui/sides.js";
import { arrivals } from "./arrivals.js";
import { moment } from "./director.js";
import { crowd } from "./figures.js";
import { classCounts, headCount } from "./hall.js";
import { byHouse, houseArrivals } from "./houses.js";

const GREETED_TOGETHER_MS = 50;

/**
 * @param {Lesson} lesson
 * @param {Shape} qr
 * @param {DOMStringMap} joining The address and the code.
 */
export function lobby({ pupils, locked, hall, playing }, qr, { address, code }) {
  const how = locked
    ? [bigPicture("🔒"), h("p", { class: "address" }, gettext("The room is locked"))]
    : [qr, h("p", { class: "address" }, address), h("p", { class: "code" }, code)];
  const present = pupils.filter(({ taken }) => taken);
  const { here, all } = hall ? headCount(hall) : { here: present.length, all: pupils.length };
  const count = fill(gettext("%(here)s of %(all)s are here"), { here, all });
  const everyone = here > 0 && here === all;
  // This is also drawn for an instant when a game starts, until its first view comes.
  if (here && !playing) moment(`here:${here}`, everyone ? "win" : "step");
  const houses = hall?.houses ?? byHouse(pupils);
  const task = houses.length
    ? gettext("Pair up in your house, then scan")
    : gettext("Find your partner, then scan");
  const usual = () => (hall ? classCounts(hall) : arrivals(pupils));
  const stage = h(
    "div",
    { key: "lobby", class: "stage lobby" },
    h("div", { class: "how call" }, how),
    h(
      "div",
      {},
      h("h2", {}, here ? count : task),
      greeting(present, everyone),
      houses.length ? houseArrivals(houses) : usual(),
    ),
  );
  return [stage, !hall && crowd(pupils, everyone ? "cheer" : "rest"), everyone && confetti()];
}

/**
 * Greets the latest arrivals, if there are at most three. So a reload greets no whole class.
 * @param {Pupil[]} present
 * @param {boolean} everyone
 */
function greeting(present, everyone) {
  const waited = present.map(({ id }) => moment(`arrived:${id}`));
  const least = Math.min(...waited);
  const latest = present.filter((_, place) => (waited[place] ?? 0) - least < GREETED_TOGETHER_MS);
  const names = latest.map(({ name }) => `\u2068${name}\u2069`).join(" & ");
  const hello = names && latest.length <= 3 ? fill(gettext("Hello, %(names)s!"), { names }) : "";
  const words = everyone ? gettext("Everyone is here!") : hello;
  return h("p", { key: words, class: "greeting" }, words);
}
