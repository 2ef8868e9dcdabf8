/** A child's map and badges, on a lesson's tablet. The server draws them, with their styles. */

/** @import { Lesson, Pupil } from "../live/types.js" */

import { fill } from "../live/words.js";
import { h } from "../ui/dom.js";
import "../ui/fragment.js";

/** If this fails to load, the map can still be scrolled by touch. */
const loadScript = () => import("../goals/map.js").catch(console.warn);

/**
 * The map button. `lesson.looks` lacks the child while rewards are off, which hides it.
 * @param {Lesson} lesson
 * @param {Pupil} pupil
 * @param {string} src
 * @param {() => void} onclick
 */
export function mapButton(lesson, pupil, src, onclick) {
  const picture = h("img", { src, alt: fill(gettext("Map of %(name)s"), pupil) });
  const props = { key: `map-${pupil.id}`, class: "button to-map", onclick };
  return Boolean(lesson.looks?.[pupil.id]) && h("button", props, picture);
}

/**
 * @param {Pupil} pupil
 * @param {string} address
 * @param {() => void} back
 */
export function mapScene(pupil, address, back) {
  loadScript();
  const title = fill(gettext("Map of %(name)s"), pupil);
  return h(
    "div",
    { key: "map", class: "map-scene" },
    h(
      "div",
      { class: "row spread" },
      h("h1", {}, title),
      h("button", { class: "button", onclick: back }, gettext("Back")),
    ),
    h("oy-fragment", { key: pupil.id, "data-seconds": 5, data: `${address}?pupil=${pupil.id}` }),
  );
}
