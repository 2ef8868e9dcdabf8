/** Children as the projector draws them: by their characters, or else by their pictures. */

/** @import { Pupil, Side } from "../live/types.js" */

import { character } from "../ui/character.js";
import { h } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";

const MOST_IN_A_CROWD = 40;
const MOST_OF_A_SIDE = 3;
/** Drawn for a never-displayed child, whom a gap among the characters would single out. */
const STAND_IN = "cat.yellow";

/**
 * @param {Side} side
 * @param {"rest" | "cheer"} pose
 */
export function figures({ looks = [], pupils = [], player, emoji: picture }, pose = "rest") {
  const count = looks.length && !player ? Math.min(pupils.length, MOST_OF_A_SIDE) : 0;
  const standIns = Array.from({ length: Math.max(0, count - looks.length) }, () => STAND_IN);
  const drawn = [...looks, ...standIns].flatMap(
    (look) => character(look, { pose, scene: false }) ?? [],
  );
  return h("span", { class: "figures" }, drawn.length ? drawn : emoji(picture));
}

/**
 * Everyone who is here, along the foot of the screen.
 * @param {Pupil[]} pupils
 * @param {"rest" | "cheer"} pose
 */
export function crowd(pupils, pose = "rest") {
  const here = pupils.filter(({ taken }) => taken).slice(0, MOST_IN_A_CROWD);
  const standIn = pupils.some(({ look }) => look) ? STAND_IN : "";
  return h(
    "div",
    { key: "crowd", class: `crowd ${pose}`, "aria-hidden": true },
    here.map(({ id, look, emoji: picture }) =>
      h(
        "span",
        { key: id, vars: { late: id % 7 } },
        character(look ?? standIn, { pose, scene: false }) ?? emoji(picture),
      ),
    ),
  );
}
