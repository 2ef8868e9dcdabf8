/** Keeps a half-typed answer while a pause or a dropped connection hides its question. */

/** @import { Live } from "../live/screen.js" */

let kept = { question: "", text: "" };

/** @param {Live} live */
const questionOf = ({ match, view }) => `${match.id}:${view.cue}`;

/**
 * @param {Live} live
 * @param {string} text
 */
export function keepTyped(live, text) {
  kept = { question: questionOf(live), text };
}

/** @param {Live} live */
export const typedFor = (live) => (kept.question === questionOf(live) ? kept.text : "");
