/**
 * Works out a screen's sound settings, its `Wish`, from the lesson. Checks and pauses are silent.
 * Only the projector has music. Tablets have effects if the teacher allows them, or at home if the
 * child does.
 */

/** @import { LessonScreen } from "../live/screen.js" */

import { wantedAtHome } from "./choice.js";

/**
 * @typedef {object} Wish
 * @property {boolean} on
 * @property {"projector" | "school" | "home"} place
 * @property {boolean} [offline]
 * @property {boolean} [music]
 * @property {"joining" | "one-table" | "tables" | "practice" | "ending"} [scene] The projector's.
 * @property {string} [of] Identifies the game, to tell one ending from the next.
 */

/**
 * @param {LessonScreen} screen
 * @returns {Wish}
 */
export function wishOf({ lesson, tables, connection, localName }) {
  const home = lesson?.practice?.at_home;
  const place = localName === "oy-projector" ? "projector" : home ? "home" : "school";
  if (!lesson || connection.dismissed || localName === "oy-controls") return { on: false, place };
  const { muted, paused, check, matches, playing, practice, champions, hall } = lesson;
  const testing = check || (matches[0]?.family === "quiet" && (!practice?.end || practice.set));
  const allowed = place === "projector" || (home ? wantedAtHome() : lesson.tablet_sound);
  const on = Boolean(allowed && !muted && !paused && !testing);
  const offline = !connection.online;
  if (place !== "projector") return { on, place, offline };

  /** @type {Wish["scene"]} */
  let scene = matches.length || hall?.tables || champions?.length ? "ending" : "joining";
  if (playing) scene = matches.length === 1 ? "one-table" : "tables";
  if (lesson.plan?.practising) scene = "practice";
  const held = tables.length > 0 && tables.every(({ hold }) => hold);
  const of = `${lesson.round}:${matches[0]?.id}:${champions?.length}`;
  return { on, place, offline, scene, of, music: lesson.music && !(playing && held) };
}
