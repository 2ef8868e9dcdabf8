/** What letter games show beside their cards. */

/** @import { View } from "../live/types.js" */

import { cardsIn } from "./card.js";
import { h } from "./dom.js";

const MOST_LISTED = 24;

/**
 * The alphabet, with the pile's letters marked.
 * @param {View} view
 */
export function alphabetStrip(view) {
  const showing = cardsIn(view, "pile").map(({ letter }) => letter);
  const letters = Array.from(view.alphabet ?? "", (letter) =>
    h("span", { class: showing.includes(letter) && "here" }, letter),
  );
  const props = {
    key: "strip",
    class: "strip",
    role: "img",
    "aria-label": gettext("The alphabet"),
  };
  return view.strip && h("div", props, letters);
}

/**
 * The class's list, while a game is about to start.
 * @param {string[] | undefined} listed
 */
export function bonusWords(listed = []) {
  const words = listed.slice(0, MOST_LISTED).join(", ") + (listed.length > MOST_LISTED ? "…" : "");
  const label = h("b", {}, `⭐ ${gettext("Bonus words:")} `);
  return words && h("div", { key: "listed", class: "listed" }, label, h("bdi", {}, words));
}
