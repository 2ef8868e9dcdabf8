/** The podium, which fills from third place to first. */

/** @import { Side } from "../live/types.js" */

import { fill } from "../live/words.js";
import { classes, h } from "../ui/dom.js";
import { badge } from "../ui/sides.js";
import { moment, reached } from "./director.js";
import { figures } from "./figures.js";

/** @typedef {{side: Side, place: number, note?: string}} Placed */

/** The pause before each place is revealed. */
const WAIT_MS = { 3: 1200, 2: 1500, 1: 2200 };
/** The most sides on a step that still get their characters. A lone step is wider. */
const MOST_WITH_FIGURES = { beside: 2, alone: 5 };

/**
 * Equals share a step, and a place that nobody has is left out.
 * @param {Placed[]} placed
 * @param {string} key The reveal starts again when this changes.
 */
export function podium(placed, key) {
  const elapsed = moment(key);
  const shown = new Map();
  let due = 0;
  for (const place of /** @type {const} */ ([3, 2, 1])) {
    const theirs = placed.filter((each) => each.place === place);
    if (!theirs.length) continue;
    if (place === 1 && reached(elapsed, due + 500)) moment(`${key}:wait`, "drumroll");
    due += WAIT_MS[place];
    const up = reached(elapsed, due);
    if (up) moment(`${key}:${place}`, place === 1 ? "podium" : "reveal");
    shown.set(place, step(place, theirs, up, theirs.length === placed.length));
  }
  const steps = [1, 2, 3].map((place) => shown.get(place));
  return { shape: h("ol", { key, class: "podium steps" }, steps), complete: elapsed >= due };
}

/**
 * @param {number} place
 * @param {Placed[]} theirs
 * @param {boolean} up
 * @param {boolean} alone
 */
function step(place, theirs, up, alone) {
  const count = theirs.length;
  const roomy = count <= (alone ? MOST_WITH_FIGURES.alone : MOST_WITH_FIGURES.beside);
  const standing = theirs.map(({ side, note }) =>
    h(
      "div",
      { class: "winner" },
      roomy && figures(side, "cheer"),
      badge(side),
      note && roomy && h("small", {}, note),
    ),
  );
  const label = fill(gettext("Place %(place)s"), { place });
  return h(
    "li",
    {
      key: place,
      class: classes(["first", "second", "third"][place - 1], count > 1 && "shared", up && "up"),
      vars: {
        across: roomy ? count : alone ? 3 : 2,
        scale: Math.min(count > 1 ? 0.85 : 1, Math.sqrt((alone ? 7 : 3) / count)).toFixed(2),
      },
    },
    up
      ? h("div", { key: "on", class: "on-step" }, standing)
      : h("b", { class: "mystery", "aria-hidden": true }, "?"),
    h("div", { class: "block", role: "img", "aria-label": label }, place),
  );
}
