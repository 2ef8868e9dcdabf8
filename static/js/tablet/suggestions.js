/** Team-mates' suggestions, and the words on the buttons that they may name. */

/** @import { Move, Pupil, View } from "../live/types.js" */

import { pretty } from "../live/words.js";
import { cardsIn } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";
import { face } from "./inputs/draft.js";

/** @type {Record<string, () => string>} */
export const BUTTON_NAMES = {
  oy: () => "OY!",
  pass: () => gettext("Pass"),
  done: () => gettext("We’re done"),
  swap: () => gettext("Swap a card"),
  hit: () => gettext("Take a card"),
  deal: () => gettext("Deal a card"),
  challenge: () => `🚨 ${gettext("Wrong card!")}`,
  hint: () => gettext("Hint"),
};

/**
 * @param {Move} move
 * @param {View} view
 * @returns {string | null} Null once one of its cards has gone.
 */
function described(move, view) {
  const cards = cardsIn(view, "hand", "pool", "line", "tops");
  const named = [...(move.named ?? [])];
  const tokens = move.tokens ?? move.cards ?? [];
  const ids = [...tokens, move.equals, move.card, ...(move.tops ?? [])];
  if (ids.some((id) => typeof id === "number" && !cards.some((each) => each.id === id)))
    return null;
  const value = (/** @type {number | undefined} */ id) => {
    const found = cards.find((each) => each.id === id);
    return found?.wild ? String(named.shift() ?? "OY!") : found ? face(found) : "";
  };
  if (move.kind === "press") return `${BUTTON_NAMES[move.button ?? ""]?.()} ${value(move.card)}`;
  if (move.kind === "lay") return value(move.card);

  /** @type {{text: string, sign?: string}[]} */
  const stack = [];
  for (const token of tokens) {
    const [left, right] = typeof token === "string" ? stack.splice(-2) : [];
    if (!left || !right) {
      stack.push({ text: value(Number(token)) });
      continue;
    }
    const runs = !left.sign || ("+-".includes(left.sign) && "+-".includes(String(token)));
    const sides = [
      runs ? left.text : `(${left.text})`,
      right.sign ? `(${right.text})` : right.text,
    ];
    stack.push({ text: sides.join(` ${token} `), sign: String(token) });
  }
  const result = move.total ?? value(move.equals);
  return stack.map(({ text }) => text).join(", ") + (result ? ` = ${result}` : "");
}

/**
 * @param {View} view
 * @param {Pupil[]} pupils
 * @param {((move: Move) => void) | null} play Null on a tablet that may only suggest.
 */
export function suggestions(view, pupils, play) {
  const chips = (view.proposals ?? []).flatMap(({ by, move }) => {
    const text = described(move, view);
    const pupil = pupils.find(({ id }) => id === by);
    const props = {
      key: `${by}:${text}`,
      class: "button",
      disabled: !play,
      onclick: () => play?.(move),
    };
    const who = [emoji(pupil?.emoji ?? "💡"), h("bdi", {}, pupil?.name)];
    return text === null ? [] : [h("button", props, ...who, h("b", { dir: "ltr" }, pretty(text)))];
  });
  const none = play ? gettext("Your team’s ideas appear here") : "";
  const props = {
    key: "ideas",
    class: "ideas",
    role: "group",
    "aria-label": gettext("Suggestions"),
  };
  return h("div", props, chips.length ? chips : h("p", {}, none));
}
