/** Applies the accessibility supports of this tablet's children. No label shows who has them. */

/** @import { Lesson } from "../live/types.js" */

import { hush, speak, tell } from "./speech.js";

const LOOKS = { large_text: "large-text", high_contrast: "high-contrast", reduced_motion: "still" };
const FEEDBACK_MS = 1500;
const moreContrast = matchMedia("(prefers-contrast: more)");
const root = document.documentElement;
/** @type {string[]} */
let said = [];
let spokeAt = Number.NEGATIVE_INFINITY;
let unlocked = false;
let aloud = false;

// Unlock speech: an iPad allows it only after one call inside a tap.
document.addEventListener(
  "click",
  () => {
    if (unlocked) return;
    unlocked = true;
    if (!window.speechSynthesis?.speaking) speak(" ", root.lang);
  },
  true,
);

/**
 * @param {Lesson | null} lesson
 * @param {string[] | null} parts Text to read aloud, or null for none. Only changed parts are read.
 *   The first is the feedback on an answer.
 */
export function support(lesson, parts) {
  const has = (/** @type {string} */ name) =>
    Boolean(lesson?.supports?.includes(name)) || (name === "high_contrast" && moreContrast.matches);
  for (const [name, look] of Object.entries(LOOKS)) root.classList.toggle(look, has(name));
  hush(Boolean(lesson?.muted));
  aloud = has("read_aloud") || Boolean(lesson?.speech);
  const now = aloud ? (parts ?? []) : [];
  const words = now.filter((part, place) => part && part !== said[place]).join(". ");
  // Queue behind recent feedback, so that the round's result does not cut it off.
  if (words) tell(words, performance.now() - spokeAt < FEEDBACK_MS);
  if (words && now[0] && now[0] !== said[0]) spokeAt = performance.now();
  said = now;
}

export const readsAloud = () => aloud;

/** @param {string} words Spoken only if read-aloud is on. */
export function readAloud(words) {
  if (aloud && words) tell(words);
}
