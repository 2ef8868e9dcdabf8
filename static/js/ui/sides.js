/** Badges, scores and medals for the sides in a game. */

/** @import { Live } from "../live/screen.js" */
/** @import { Match, Pupil, SeatView, Side, View } from "../live/types.js" */

import { fill } from "../live/words.js";
import { h } from "./dom.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** @param {string} picture */
export function emoji(picture) {
  return h("span", { class: "emoji", "aria-hidden": true }, picture);
}

/** @param {string} picture */
export function bigPicture(picture) {
  return h("span", { key: picture, class: "emoji picture", "aria-hidden": true }, picture);
}

/** One short shower, for winners. */
export function confetti() {
  const pieces = Array.from({ length: 28 }, (_, place) =>
    h("i", { vars: { across: (place * 37) % 100, late: (place * 11) % 9 } }),
  );
  return h("div", { key: "confetti", class: "confetti", "aria-hidden": true }, pieces);
}

/** @param {Side | undefined} side */
export function badge(side) {
  const props = { class: "side", "data-colour": side?.colour };
  return side && h("span", props, emoji(side.emoji), h("bdi", {}, side.name));
}

/**
 * A string that is equal for children of the same house.
 * @param {Pupil} pupil
 */
export const houseKey = ({ house }) => JSON.stringify(house ?? null);

/**
 * @param {Match} match
 * @param {SeatView | undefined} seat
 */
export function seatBadge({ sides }, seat) {
  const shown = seat && badge(sides[seat.seat]);
  if (seat?.deals) shown?.children.push(h("small", { class: "deals" }, gettext("dealer")));
  return shown;
}

/** @param {number} place */
export function medal(place) {
  const label = fill(gettext("Place %(place)s"), { place });
  const picture = MEDALS[place - 1];
  return h(
    "span",
    { class: picture && "emoji", role: "img", "aria-label": label },
    picture ?? place,
  );
}

/** @param {SeatView} seat */
export function mark({ won, done }) {
  const label = won ? gettext("Won the round") : gettext("Done");
  const props = { key: label, class: "mark", role: "img", "aria-label": label };
  return (won || done) && h("span", props, won ? "🏁" : "✓");
}

/** @param {SeatView} seat */
export const seatState = ({ active, out }) => (out ? "out" : active && "active");

/**
 * @param {View} view
 * @param {number} score
 */
export function scoreText(view, score) {
  if (view.lowest_wins && !view.penalties) return fill(gettext("%(score)s left"), { score });
  return fill(ngettext("%(score)s point", "%(score)s points", score), { score });
}

/**
 * A table's seats with their scores: in seat order during play, and in order of place after it.
 * @param {Live} live
 */
export function scores({ match, view }) {
  const seats = [...(view.seats ?? [])].sort((a, b) => (a.place ?? 99) - (b.place ?? 99));
  return h(
    "ul",
    { key: "scores", class: "scores" },
    seats.map((seat) =>
      h(
        "li",
        { key: seat.seat, class: seatState(seat) },
        seat.place && medal(seat.place),
        seatBadge(match, seat),
        view.phase !== "over" && mark({ ...seat, done: seat.done && view.phase !== "result" }),
        seat.score !== undefined && h("span", { class: "score" }, scoreText(view, seat.score)),
      ),
    ),
  );
}

/** @param {Live} live */
export function podium({ match, view }) {
  const placed = (view.seats ?? []).flatMap(({ seat, place }) => (place ? [{ seat, place }] : []));
  return h(
    "ol",
    { class: "podium" },
    placed
      .sort((a, b) => a.place - b.place)
      .map(({ seat, place }) =>
        h(
          "li",
          { key: seat, class: place === 1 && "first" },
          medal(place),
          badge(match.sides[seat]),
        ),
      ),
  );
}
