/** What letter games show beside their cards. */

/** @import { Pattern, View } from "../live/types.js" */

import { cardsIn } from "./card.js";
import { classes, h } from "./dom.js";

const MOST_LISTED = 24;
/** In characters. */
const LONG_LIST = 120;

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
 * What a word must have, when the teacher has chosen spellings to practise.
 * @param {View | undefined} view
 */
export function wordRule(view) {
  const patterns = view?.patterns ?? [];
  const props = { key: "word-rule", class: classes("word-rule", patterns.length > 1 && "several") };
  return patterns.length > 0 && h("div", props, patterns.map(pattern));
}

/** @param {Pattern} shown */
function pattern({ skill, letters = [], example = "" }) {
  /** @type {Record<string, string>} */
  const names = {
    list: `📋 ${gettext("A word from our list")}`,
    tricky: gettext("A tricky word"),
  };
  // The pattern's letters are in brackets, so splitting puts them at odd indexes.
  const parts = example.split(/[[\]]/).map((part, n) => (n % 2 ? h("u", {}, part) : part));
  const like = pgettext("before an example of a spelling pattern", "like");
  return h(
    "p",
    { key: skill },
    h("span", { class: !names[skill] && "lead" }, names[skill] ?? gettext("A word with")),
    letters.map((each) => h("b", { class: skill === "list" && "clue", dir: "auto" }, each)),
    example && [h("span", { class: "lead" }, like), h("i", { lang: "en" }, parts)],
  );
}

/**
 * The week's spelling list. A longer one is set smaller, to leave the cards their room.
 * @param {string[] | undefined} listed
 * @param {boolean} scrolls It is in a box that may be too small for it.
 */
export function bonusWords(listed = [], scrolls = false) {
  const words = listed.slice(0, MOST_LISTED).join(", ") + (listed.length > MOST_LISTED ? "…" : "");
  const label = h("b", {}, "📋 ", h("span", {}, `${gettext("Bonus words:")} `));
  const props = { key: "listed", class: classes("listed", words.length > LONG_LIST && "long") };
  return (
    words && h("div", { ...props, ...(scrolls && { tabindex: 0 }) }, label, h("bdi", {}, words))
  );
}
