/** The supports of the children on this tablet. Nothing on the screen says that they are on. */

/** @import { Lesson } from "../live/types.js" */

import { speak } from "./speech.js";

let said = "";

/**
 * @param {HTMLElement} tablet
 * @param {Lesson | null} lesson
 * @param {string | null} words What the game has to say, or null to keep quiet.
 */
export function support(tablet, lesson, words) {
  const has = (/** @type {string} */ name) => Boolean(lesson?.supports?.includes(name));
  tablet.classList.toggle("large-text", has("large_text"));
  tablet.classList.toggle("still", has("reduced_motion"));
  const shown = () => tablet.querySelector(".scene > h1")?.textContent ?? "";
  const text = has("read_aloud") && words !== null ? words.trim() || shown() : "";
  if (text && text !== said) speak(text, lesson?.voice ?? "en");
  said = text;
}
