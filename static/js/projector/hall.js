/** The projector in a hall: a lobby of over 100 pupils, shown as counts and not names. */

/** @import { Hall } from "../live/types.js" */

import { fill, holdName } from "../live/words.js";
import { classes, h } from "../ui/dom.js";
import { bigPicture } from "../ui/sides.js";

const MOST_CLASSES = 48;

/** @param {Hall} hall */
export function headCount(hall) {
  const sum = (/** @type {"here" | "all"} */ key) =>
    hall.classes.reduce((total, each) => total + each[key], 0);
  return { here: sum("here"), all: sum("all") };
}

/**
 * How many of each class have joined. With too many classes, the complete ones are left out.
 * @param {Hall} hall
 */
export function classCounts({ classes: every }) {
  if (every.length < 2) return null;
  const awaited = every.filter(({ here, all }) => here < all);
  const shown = every.length > MOST_CLASSES ? awaited.slice(0, MOST_CLASSES) : every;
  const across = shown.length > 36 ? 4 : shown.length > 12 ? 3 : 2;
  return h(
    "ul",
    { class: "class-counts", vars: { across } },
    shown.map(({ name, here, all }) =>
      h(
        "li",
        { class: classes(here === all && "complete"), vars: { share: here / all } },
        h("bdi", { class: name.length > 12 && "long" }, name),
        h("b", {}, here === all ? "✓" : `${here}/${all}`),
      ),
    ),
  );
}

/** @param {Hall} hall */
export function tablesLeft({ tables, playing }) {
  const still = ngettext("table is still playing", "tables are still playing", playing);
  const done = fill(gettext("Finished: %(done)s of %(all)s"), {
    done: tables - playing,
    all: tables,
  });
  return h(
    "div",
    { key: "hall", class: "stage call hall" },
    h("h2", {}, h("strong", {}, playing), " ", still),
    h("progress", { max: tables, value: tables - playing, "aria-label": done }),
    h("p", {}, done),
  );
}

export function hallPaused() {
  return h(
    "div",
    { key: "paused", class: "stage call" },
    bigPicture("⏸️"),
    h("h2", {}, holdName("paused")),
  );
}
