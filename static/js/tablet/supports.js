/** The supports of the children on this tablet. Nothing on the screen says that they are on. */

/** @import { Lesson } from "../live/types.js" */

import { speak } from "./speech.js";

const LOOKS = { large_text: "large-text", high_contrast: "high-contrast", reduced_motion: "still" };
const moreContrast = matchMedia("(prefers-contrast: more)");
const root = document.documentElement;
/** @type {string[]} */
let said = [];
let unlocked = false;

// An iPad stays silent until it has once been told to speak in a tap.
document.addEventListener(
  "click",
  () => {
    if (unlocked || !said.some(Boolean)) return;
    unlocked = true;
    if (!window.speechSynthesis?.speaking) speak(" ", root.lang);
  },
  true,
);

/**
 * @param {Lesson | null} lesson
 * @param {string[] | null} parts What the screen has to say, or null to keep quiet. Only those
 *   that have changed are read.
 */
export function support(lesson, parts) {
  const has = (/** @type {string} */ name) =>
    Boolean(lesson?.supports?.includes(name)) || (name === "high_contrast" && moreContrast.matches);
  for (const [name, look] of Object.entries(LOOKS)) root.classList.toggle(look, has(name));
  const now = has("read_aloud") ? (parts ?? []) : [];
  const words = now.filter((part, place) => part && part !== said[place]).join(". ");
  if (words) speak(words, root.lang);
  said = now;
}
