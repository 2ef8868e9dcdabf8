/** A card's face. */

/** @import { Card, Target } from "../live/types.js" */

import { fill, pretty } from "../live/words.js";
import { classes, h, render } from "./dom.js";

const MOST_DOTS = 16;

customElements.define(
  "oy-card",
  class extends HTMLElement {
    /** @param {{card: Card, dots: boolean}} data */
    set data({ card: { value, oy }, dots }) {
      const numeral = pretty(value);
      this.dataset.suit = oy ? "oy" : String(Math.abs(value) % 4);
      this.setAttribute("role", "img");
      this.setAttribute(
        "aria-label",
        oy ? fill(gettext("OY! card, worth %(value)s"), { value: numeral }) : numeral,
      );
      const counted = dots && value >= 0 && value <= (oy ? 5 : MOST_DOTS);
      render(
        this,
        oy && h("span", { class: "shout" }, "OY!"),
        h("span", { class: classes("value", numeral.length > 2 && "long") }, numeral),
        counted &&
          h(
            "span",
            { class: "dots" },
            Array.from({ length: value }, () => h("i")),
          ),
      );
    }
  },
);

/**
 * @param {Card} face
 * @param {boolean} dots
 */
export function card(face, dots = false) {
  return h("oy-card", { key: face.id, data: { card: face, dots } });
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
      class: classes("target", cards.length > 1 && "two"),
      role: "group",
      "aria-label": gettext("Target"),
    },
    cards.flatMap((face, place) => [
      place > 0 && h("span", { class: "operator" }, pretty(operator)),
      card(face, dots),
    ]),
  );
}
