/**
 * The balloon race beside a game. Every right answer lifts a team, a house or the whole class. The
 * server chooses the balloons and their heights (`competitions/live/track.py`).
 */

/** @import { Runner, Show } from "../live/types.js" */

import { fill } from "../live/words.js";
import { classes, h } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";
import { moment } from "./director.js";

/** In steps. A step is one right answer for each of a balloon's seats. */
const LAP = 5;
/** In steps. A lap ends when everyone is past its line, so the leaders need sky above that. */
const HEIGHT = LAP + 1.5;
const SKIES = ["day", "sunset", "night", "space"];
const COLOURS = ["orange", "blue", "green", "purple", "yellow", "red", "teal", "pink"];

/** @param {Show} show */
export function track(show) {
  const alone = { name: gettext("All of us"), emoji: "😀", colour: "red", scored: show.right > 0 };
  const runners = show.runners.length ? show.runners : [{ ...alone, at: show.together }];
  const lap = Math.floor(Math.min(...runners.map(({ at }) => at)) / LAP);
  if (show.right) moment(`step:${show.game}:${show.right}`, "step");
  if (lap) moment(`lap:${show.game}:${lap}`, "star");
  return h(
    "section",
    {
      key: "race",
      class: classes("race", runners.length === 1 && "as-one"),
      "aria-label": gettext("Balloon race"),
      vars: { lanes: runners.length, line: LAP / HEIGHT },
    },
    h(
      "p",
      { class: "so-far" },
      h("b", { key: show.right }, show.right),
      " ",
      ngettext("right answer", "right answers", show.right),
    ),
    h(
      "div",
      { key: `${show.game}:${lap}`, class: "sky", "data-sky": SKIES[lap % SKIES.length] },
      h(
        "ul",
        {},
        runners.map((each, place) => lane(each, place, lap, show.right)),
      ),
      h("p", { class: "lap" }, fill(gettext("Lap %(number)s"), { number: lap + 1 })),
    ),
  );
}

/**
 * @param {Runner} runner
 * @param {number} place The lane, from the left. It is not a rank.
 * @param {number} lap
 * @param {number} beat Changes with each right answer.
 */
function lane({ name, emoji: mascot, colour, at, scored }, place, lap, beat) {
  return h(
    "li",
    { key: `${name}:${mascot}`, "data-colour": colour || COLOURS[place] },
    h("bdi", {}, name),
    h(
      "div",
      { class: "flight", vars: { up: Math.min(1, (at - lap * LAP) / HEIGHT).toFixed(3) } },
      h("div", { class: "balloon" }, scored && h("i", { key: beat }), emoji(mascot)),
    ),
  );
}

/**
 * The highest balloons, or none if more than half tie, which would single out the rest.
 * @param {Show} show
 */
export function highest({ runners }) {
  const top = Math.max(...runners.map(({ at }) => at));
  const leaders = runners.filter(({ at }) => at === top);
  return leaders.length <= runners.length / 2 ? leaders : [];
}
