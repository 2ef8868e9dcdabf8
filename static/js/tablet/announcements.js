/** The text that describes a game to a screen reader, or is read aloud. */

/** @import { Live } from "../live/screen.js" */

import { asides, fill, pretty, say, written } from "../live/words.js";
import { cardsIn } from "../ui/card.js";
import { scoreText } from "../ui/sides.js";

const MOST_CARDS_READ = 12;

/**
 * What to do, and the cards that it depends on.
 * @param {Live} live
 */
export function task({ view, match }) {
  const cards = view.phase === "play" ? (view.target?.cards ?? cardsIn(view, "pile", "tops")) : [];
  const signs = view.target?.operator ?? "";
  const sum = cards
    .map(({ value, letter }, place) => `${letter ?? value} ${signs[place] ?? ""}`)
    .join(" ");
  const shown = written(view, sum).trim();
  const format = view.target ? gettext("The target: %(cards)s") : gettext("On top: %(cards)s");
  return [say(view.status, match.sides), shown && fill(format, { cards: shown })];
}

/**
 * The hand, the news and the score, apart so that a screen reader says only what changes.
 * @param {Live} live
 * @param {number | null | undefined} seat
 */
export function surroundings(live, seat) {
  const { view } = live;
  const hand = cardsIn(view, "hand").map(({ value, letter, wild }) =>
    wild ? "OY!" : (letter ?? pretty(value)),
  );
  const score = view.seats?.find((each) => each.seat === seat)?.score;
  const brief = hand.length > 0 && hand.length <= MOST_CARDS_READ;
  return [
    brief ? fill(gettext("Your cards: %(cards)s"), { cards: hand.join(", ") }) : "",
    asides(live).filter(Boolean).join(". "),
    score === undefined ? "" : fill(gettext("Score: %(score)s"), { score: scoreText(view, score) }),
  ];
}
