/** How to play, in pictures that need no reading. `docs/adding-a-game.md` has the notation. */

/** @import { Picture } from "../live/types.js" */

import { pretty, say } from "../live/words.js";
import { card } from "./card.js";
import { h } from "./dom.js";
import { emoji } from "./sides.js";

const SIGNS = new Set("-+*/=≠→⇄");

/**
 * @param {string} token
 * @param {number} id
 * @param {boolean} dots
 */
function part(token, id, dots) {
  if (/^\d+$/.test(token)) return card({ id, value: Number(token) }, dots);
  if (/^\[\d+\]$/.test(token)) {
    return h("span", { class: "target" }, card({ id, value: Number(token.slice(1, -1)) }, dots));
  }
  const [, open, letter] = token.match(/^([[(]?)(\p{L})[\])]?$/u) ?? [];
  if (letter && open === "(") return h("span", { class: "to-come" }, h("i", {}, letter));
  if (letter) return h("span", { class: open && "target" }, card({ id, value: 0, letter }));
  if (token === "oy") return card({ id, value: 0, oy: true, wild: true });
  if (token === "OY!") return h("span", { class: "shouted" }, token, emoji("👆"));
  if (token === "#") return h("span", { class: "card-back" });
  return SIGNS.has(token) ? h("b", {}, pretty(token)) : emoji(token);
}

/** @param {Picture[] | undefined} pictures */
export function howToPlay(pictures = [], dots = false) {
  const steps = pictures.map(({ caption, drawing }) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "drawing", dir: "ltr" },
        drawing.split(" ").map((token, id) => part(token, id, dots)),
      ),
      h("p", {}, say(caption)),
    ),
  );
  const props = { key: "how", class: "how-to", "aria-label": gettext("How to play") };
  return steps.length > 0 && h("ol", props, steps);
}
