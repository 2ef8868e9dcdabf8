/** The class's goal, filling with stars. */

/** @import { Lesson } from "../live/types.js" */

import { classes, h } from "../ui/dom.js";
import { moment } from "./director.js";

/** @param {Lesson} lesson */
export function goalMeter({ goal }) {
  if (!goal) return null;
  const { name, stars, target, reached } = goal;
  // Play the fanfare only if the goal was already on screen, not if the page opens with it met.
  const filling = moment(`goal:${name}`) > 0;
  if (reached) moment(`goal-reached:${name}`, filling ? "badge" : undefined);
  return h(
    "div",
    { key: "goal", class: classes("goal-meter", reached && "reached") },
    h("i", { key: stars }),
    h("bdi", {}, name),
    h("b", {}, reached ? gettext("We did it!") : `${stars}/${target}`),
    h("span", { vars: { share: reached ? 1 : Math.min(1, stars / target) } }),
  );
}
