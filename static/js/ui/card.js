/** Cards: `<oy-card>`, the target and the pile. */

/** @import { Card, Target, View } from "../live/types.js" */

import { fill, pretty } from "../live/words.js";
import { classes, h, render } from "./dom.js";

const MOST_DOTS = 16;

customElements.define(
  "oy-card",
  class extends HTMLElement {
    /** @param {{card: Card, dots: boolean}} data */
    set data({ card: { value, oy, wild, letter }, dots }) {
      if (letter) {
        this.#drawLetter(letter, value, Boolean(oy));
        return;
      }
      const numeral = wild ? "?" : pretty(value);
      this.dataset.suit = oy ? "oy" : String(Math.abs(value) % 4);
      this.setAttribute("role", "img");
      const worth = fill(gettext("OY! card, worth %(value)s"), { value: numeral });
      this.setAttribute("aria-label", wild ? gettext("Wild OY! card") : oy ? worth : numeral);
      const counted = dots && !wild && value >= 0 && value <= (oy ? 5 : MOST_DOTS);
      render(
        this,
        oy && h("span", { class: "shout" }, "OY!"),
        h("span", { class: classes("value", numeral.length > 2 && "long") }, numeral),
        counted &&
          h(
            "span",
            { class: classes("dots", value > 10 && "many") },
            Array.from({ length: value }, () => h("i")),
          ),
      );
    }

    /**
     * @param {string} letter
     * @param {number} points
     * @param {boolean} oy
     */
    #drawLetter(letter, points, oy) {
      this.dataset.suit = oy ? "oy" : /^[aeiou]/.test(letter.normalize("NFD")) ? "3" : "0";
      this.setAttribute("role", "img");
      this.setAttribute("aria-label", letter === "?" ? gettext("Wild OY! card") : letter);
      render(
        this,
        oy && h("span", { class: "shout" }, "OY!"),
        h("span", { class: "value letter" }, letter),
        points > 0 && h("span", { class: "points" }, points),
      );
    }
  },
);

/**
 * @param {Card} face
 * @param {boolean} dots
 */
export function card(face, dots = false) {
  return h("oy-card", { key: face.id, "data-id": face.id, data: { card: face, dots } });
}

/**
 * @param {Target} shown
 * @param {boolean} dots
 */
export function target({ cards, operator = "" }, dots = false) {
  return h(
    "div",
    {
      key: "target",
      class: classes("target", cards.length > 1 && "two", cards.length > 2 && "three"),
      role: "group",
      "aria-label": gettext("Target"),
    },
    cards.flatMap((face, place) => [
      place > 0 && h("span", { class: "operator" }, pretty(operator[place - 1] ?? "")),
      card({ ...face, wild: false }, dots),
    ]),
  );
}

/**
 * The cards that a call depends on, with the newest ringed in gold.
 * @param {View} view
 */
function pile(view) {
  const cards = cardsIn(view, "pile");
  const faces = cards.map((face, place) => {
    const newest = place === cards.length - 1;
    const shown = card({ ...face, wild: face.wild && newest }, view.dots);
    return h("span", { key: face.id, class: newest ? "newest" : "below" }, shown);
  });
  const props = { key: "pile", class: "pile", role: "group", "aria-label": gettext("The pile") };
  const way = view.zones?.find(({ name }) => name === "pile")?.caption;
  const arrow = way && h("b", { key: "way", class: "way", dir: "ltr" }, way);
  return cards.length > 0 && h("div", props, way === "←" ? [arrow, ...faces] : [...faces, arrow]);
}

/**
 * The target or the pile, for the middle of the table. Nothing when a target letter is among the
 * tappable cards, or in Manic, whose pile matters only for a challenge.
 * @param {View} view
 */
export function centrepiece(view) {
  if (cardsIn(view, "given").length) return false;
  if (view.target) return target(view.target, view.dots);
  return !cardsIn(view, "tops").length && pile(view);
}

/**
 * @param {View} view
 * @param {string[]} names
 */
export function cardsIn(view, ...names) {
  const zones = (view.zones ?? []).filter((zone) => names.includes(zone.name));
  return zones.flatMap((zone) => (zone.cards ?? []).flatMap((each) => (each ? [each] : [])));
}
