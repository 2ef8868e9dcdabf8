/** Team-mates' suggested moves, and the labels of a game's buttons. */

/** @import { Card, Move, Pupil, View } from "../live/types.js" */

import { written } from "../live/words.js";
import { cardsIn } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";
import { face } from "./inputs/draft.js";

/** @type {Record<string, () => string>} */
const BUTTON_NAMES = {
  oy: () => "OY!",
  pass: () => gettext("Pass"),
  done: () => gettext("We’re done"),
  swap: () => gettext("Swap a card"),
  hit: () => gettext("Take a card"),
  deal: () => gettext("Deal a card"),
  challenge: () => `🚨 ${gettext("Wrong card!")}`,
  hint: () => gettext("Hint"),
};

/** @type {Record<string, () => string>} */
const AT_THE_BOARD = {
  pass: () => gettext("Pass (+4)"),
  undo: () => gettext("Take it back"),
  challenge: () => `🚨 ${gettext("Challenge")}`,
  agree: () => `👍 ${gettext("Yes")}`,
};

/**
 * @param {string} name
 * @param {View} view
 */
export function buttonName(name, view) {
  return ((view.grid && AT_THE_BOARD[name]) ?? BUTTON_NAMES[name])?.();
}

/**
 * A move in a letter game.
 * @param {Move} move
 * @param {Card[]} used
 */
function spelled(move, used) {
  const named = Array.from(move.letters ?? "");
  const letters = used
    .map(({ wild, letter }) => (wild ? (named.shift() ?? "OY!") : letter))
    .join("");
  const parts = [letters, move.word, move.square && "💡"].filter(Boolean);
  return parts.join(" → ") + (move.reverse ? " ⇄" : "");
}

/**
 * A suggested move as text.
 * @param {Move} move
 * @param {View} view
 * @returns {string | null} Null once one of its cards has gone.
 */
function described(move, view) {
  const cards = cardsIn(view, "hand", "pool", "line", "tops", "given", "spare");
  const named = [...(move.named ?? [])];
  const tokens = move.tokens ?? move.cards ?? [];
  const ids = [...tokens, move.equals, move.card, ...(move.tops ?? [])];
  if (ids.some((id) => typeof id === "number" && !cards.some((each) => each.id === id)))
    return null;
  const value = (/** @type {number | undefined} */ id) => {
    const found = cards.find((each) => each.id === id);
    if (found?.letter) return found.letter;
    return found?.wild ? String(named.shift() ?? "OY!") : found ? face(found) : "";
  };
  if (move.kind === "press") return `${buttonName(move.button ?? "", view)} ${value(move.card)}`;
  if (view.alphabet)
    return spelled(
      move,
      ids.flatMap((id) => cards.filter((each) => each.id === id)),
    );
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
    return text === null
      ? []
      : [h("button", props, ...who, h("b", { dir: "ltr" }, written(view, text)))];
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
