/** For each kind of action that a view can offer, what the hand points at and says. */

/** @import { BuildSum, Move, View } from "../live/types.js" */
/** @import { Tap } from "../tablet/inputs/input.js" */

import { fill, pretty } from "../live/words.js";
import { cardsIn } from "../ui/card.js";

/**
 * @typedef {object} Step `tap`, `among` and `later` are CSS selectors.
 * @property {string} words
 * @property {string} [tap] The one thing to tap now.
 * @property {string} [among] Things to choose from. The hand favours none of them.
 * @property {string} [later] What to tap when the child thinks it right. The hand waits there.
 *
 * @typedef {object} Guide
 * @property {(taps: Tap[], action: any, view: View) => Step} next Where to tap, knowing no answer.
 * @property {(move: Move, view: View) => Tap[]} [taps] The taps that make a given move.
 */

const CARDS = "oy-move oy-spread button";
const OY = ".keys .oy";
const LETTERS = ".letter-keys button";
const SIGNS = ".signs button";
const ASIDE = "oy-move > .keys > .aside";

const has = (/** @type {string} */ selector) => Boolean(document.querySelector(selector));
const isCard = (/** @type {Tap | undefined} */ tap) => typeof tap === "number";
const tapCard = (among = CARDS) => ({ among, words: gettext("Tap a card") });
const tapOy = () => ({ tap: OY, words: gettext("Now tap OY!") });
/** @param {string} among */
const whenDone = (among) => ({ among, later: OY, words: gettext("When you are done, tap OY!") });
const spell = () => ({ among: LETTERS, words: gettext("Tap the letters in order") });
const nameLetter = () => ({ among: LETTERS, words: gettext("Which letter is the OY! card?") });

/**
 * @param {View} view
 * @param {Tap | undefined} id
 */
const faceOf = (view, id) =>
  cardsIn(view, ...(view.zones ?? []).map(({ name }) => name)).find((each) => each.id === id);

/**
 * @param {Tap[]} taps
 * @param {BuildSum} build
 * @returns {Step}
 */
function nextInSum(taps, { fewest, most, equals, operations }) {
  const [last, cards] = [taps[taps.length - 1], taps.filter(isCard).length];
  const equalled = taps.includes("=");
  if (has(".pad")) {
    const words = equalled
      ? gettext("What does it make? Tap the number")
      : gettext("Tap the number");
    return /^\d$/.test(String(isCard(last) || last)) ? whenDone(SIGNS) : { among: SIGNS, words };
  }
  if (equalled && taps.lastIndexOf("oy") > taps.indexOf("=") && has(".line")) {
    return { among: ".line button", words: gettext("Tap the cards that yours will cover") };
  }
  if (equalled && last !== "=") return whenDone(CARDS);
  if (last === undefined) return tapCard();
  if (!(isCard(last) || last === "oy" || last === ")")) {
    return { among: CARDS, words: gettext("Tap another card") };
  }
  if (cards < Math.max(2, fewest - Number(equals === "card"))) {
    if (operations === "+") return { among: CARDS, words: gettext("Tap another card") };
    return { among: `${SIGNS}:not([data-key="="])`, words: gettext("Tap a yellow sign next") };
  }
  if (equals) return { tap: '[data-key="="]', words: gettext("Tap = next") };
  const words = gettext("If that makes the target, tap OY!");
  return { among: cards === most ? undefined : CARDS, later: OY, words };
}

/**
 * Converts a postfix sum to taps from left to right.
 * @param {Move} move
 * @param {View} view
 */
function tapsOfSum({ tokens = [], named = [], equals, total, cover = [] }, view) {
  const values = [...named];
  /** @type {(id: number) => Tap[]} */
  const card = (id) => (faceOf(view, id)?.wild ? [id, ...String(values.shift()), "oy"] : [id]);
  /** @type {Tap[][]} */
  const stack = [];
  for (const token of tokens) {
    if (typeof token === "number") {
      stack.push(card(token));
      continue;
    }
    const [left = [], right = []] = stack.splice(-2);
    stack.push([
      ...left,
      token,
      ...(right.filter(isCard).length > 1 ? ["(", ...right, ")"] : right),
    ]);
  }
  const result = equals === undefined ? [...(total ?? "")] : card(equals);
  return [...stack.flat(), ...(result.length ? ["=", ...result] : []), "oy", ...cover];
}

/** @type {Record<string, () => string>} */
export const BUTTONS = {
  ready: () => gettext("When you are ready, tap here"),
  cover: () => gettext("Look at the word. Then tap here to cover it"),
  again: () => gettext("Tap here to have another go"),
  next: () => gettext("Tap here for the next word"),
  deal: () => gettext("Tap here to deal a card"),
  hit: () => gettext("Tap here to take a card"),
  swap: () => gettext("If you are stuck, tap here to swap a card"),
  pass: () => gettext("If you are stuck, tap here to pass"),
  done: () => gettext("Tap here when you can find no more"),
  agree: () => gettext("If that move is fair, tap here"),
  challenge: () => gettext("Tap here only if that move was wrong"),
  undo: () => gettext("Tap here to take it back"),
  hint: () => gettext("Tap here for a hint"),
};
/** These can never be the wrong thing to tap. */
const HARMLESS = ["ready", "cover", "again", "next", "deal"];

/**
 * @param {string} name
 * @param {boolean} sure
 * @returns {Step}
 */
function pressing(name, sure) {
  const place = `[data-press="${name}"]`;
  return { [sure ? "tap" : "later"]: place, words: BUTTONS[name]?.() ?? "" };
}

/** @type {Record<string, Guide>} */
export const GUIDES = {
  sum: { next: nextInSum, taps: tapsOfSum },
  pick: {
    next: () => ({ among: CARDS, words: gettext("Tap the cards that make a fact") }),
    taps: ({ cards = [] }) => cards,
  },
  lay: {
    next: (taps) =>
      taps.length
        ? { among: ".tops button", words: gettext("Now tap a pile") }
        : { among: ".hand button", words: gettext("Tap a card that the top ones make") },
    taps: ({ card = 0, on = 0 }) => [card, on],
  },
  call: {
    next: () => ({
      among: ".pile oy-card, .pool oy-card",
      later: OY,
      words: gettext("Watch the cards. Tap OY! only when they are right"),
    }),
    taps: () => ["oy"],
  },
  swap: { next: () => ({ among: ".hand button", words: gettext("Tap the card to swap") }) },
  word: {
    next(taps, { fewest }) {
      if (has(".keyboard")) return nameLetter();
      return taps.filter(isCard).length < fewest ? { ...spell(), among: CARDS } : whenDone(CARDS);
    },
    taps({ cards = [], letters = "" }, view) {
      const named = Array.from(letters);
      const card = (/** @type {number} */ id) =>
        faceOf(view, id)?.oy ? [id, named.shift() ?? ""] : [id];
      return [...cards.flatMap(card), "oy"];
    },
  },
  letter: {
    next: (taps) => (taps.length ? whenDone(CARDS) : tapCard()),
    taps: ({ card = 0, reverse }) => [card, reverse ? "aside" : "oy"],
  },
  add: {
    next(taps) {
      if (!has(".keyboard")) return taps.length ? whenDone(CARDS) : tapCard();
      if (!has(".sum-line")) return nameLetter();
      return has("output.spelled") ? whenDone(LETTERS) : spell();
    },
    taps({ card = 0, letters = "", word = "" }, view) {
      const changes = word && view.zones?.some(({ name, caption }) => name === "word" && caption);
      return [card, ...letters, ...(changes ? ["aside"] : []), ...word, "oy"];
    },
  },
  place: {
    next(taps) {
      if (!taps.length) return { among: CARDS, words: gettext("Tap one of your tiles") };
      if (taps.length > 1) return tapOy();
      return { among: "oy-grid button", words: gettext("Tap a ringed square") };
    },
    taps: ({ card = 0, square }) => [card, `square-${square}`, "oy"],
  },
  name: {
    next: (taps) => (taps.length ? whenDone(LETTERS) : spell()),
    taps: ({ word = "" }) => [...word, "oy"],
  },
  answer: {
    next(taps, _action, view) {
      if (taps.length) return whenDone(LETTERS);
      return view.alphabet ? spell() : { among: LETTERS, words: gettext("Tap the number") };
    },
  },
  press: { next: (_taps, { name }) => pressing(name, HARMLESS.includes(name)) },
};

/**
 * @param {Tap} tap
 * @param {View} view
 * @returns {Step}
 */
function stepTo(tap, view) {
  if (tap === "oy") return tapOy();
  const here = gettext("Tap here");
  if (tap === "aside") return { tap: ASIDE, words: here };
  const named = (/** @type {string} */ thing) =>
    fill(gettext("Tap %(thing)s"), { thing: `\u2068${thing}\u2069` });
  if (typeof tap === "string") {
    const sign = view.alphabet ? tap : pretty(` ${tap} `).trim();
    const words = tap.length > 1 || "()".includes(tap) ? here : named(sign);
    return { tap: `oy-move [data-key="${tap}"]`, words };
  }
  const face = faceOf(view, tap);
  const words = !face || face.wild ? here : named(face.letter ?? pretty(face.value));
  return { tap: `${CARDS} [data-id="${tap}"]`, words };
}

/**
 * The next tap of a right move, while the child is following it.
 * @param {string} kind
 * @param {Tap[]} taps
 * @param {Move} move
 * @param {View} view
 */
export function following(kind, taps, move, view) {
  if (move.kind === "press" && move.button !== "oy") {
    return taps.length || kind === "swap" ? null : pressing(move.button ?? "", true);
  }
  const wanted = GUIDES[kind]?.taps?.(move, view) ?? [];
  const next = taps.every((tap, place) => tap === wanted[place]) ? wanted[taps.length] : undefined;
  return next === undefined ? null : stepTo(next, view);
}

/**
 * Outside a game: the names, a menu or a big button.
 * @returns {Step | null}
 */
export function elsewhere() {
  const [choices, big] = [".names .name, .menu .name, .picture-pad .name", "main .primary:enabled"];
  if (has(big)) return { tap: big, words: gettext("When you are ready, tap here") };
  return has(choices) ? { among: choices, words: gettext("Tap a picture") } : null;
}
