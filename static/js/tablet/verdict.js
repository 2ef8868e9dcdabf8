/** Whether an answer was right, for the sound and the sparks that go with it. */

/** @import { View } from "../live/types.js" */

import { isPraise } from "../live/words.js";

const NO_VERDICT = /^note\.(hint|no-hint|tell-teacher)/;

/**
 * @param {{kind?: string, button?: string}} move
 * @param {number} seat
 * @param {View} before
 * @param {View} after The view after the move.
 * @returns {"right" | "not-yet" | null} Null for a pass, a hint, or a move that is judged later.
 */
export function verdict({ kind, button }, seat, before, after) {
  if (kind === "press" && button !== "oy") return null;
  const { note } = after;
  if (note) return NO_VERDICT.test(note.key) ? null : isPraise(note) ? "right" : "not-yet";
  // A right answer that ends a turn leaves no note. It scores, or it is a word that was taken.
  const [was = 0, now = 0] = [before, after].map(
    (view) => view.seats?.find((each) => each.seat === seat)?.score,
  );
  const scored = after.lowest_wins ? now < was : now > was;
  // In Manic, a card that gets no note may be a cheat's, for the others to challenge.
  const unjudged = before.actions?.some((action) => action.kind === "lay");
  return (scored && !unjudged) || kind === "name" ? "right" : null;
}
