/** Formats messages, sums and names for display. */

/** @import { Message, Side, View } from "./types.js" */

import { LETTER_WORDS } from "./letter-messages.js";
import { WORDS } from "./messages.js";

/** @type {Record<string, string>} */
const SIGNS = { "-": "−", "*": "×", "/": "÷", r: "√" };

/** @param {string} digits */
const raised = (digits) => Array.from(digits, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");

/**
 * A sum with the signs that children are taught. The slash in a fraction has no spaces, and stays.
 * @param {string | number} sum
 */
export function pretty(sum) {
  return String(sum)
    .replace(/(\d+) r /g, (_, index) => `${raised(index)}√`)
    .replace(/ \^ (\d+)/g, (_, power) => raised(power))
    .replace(/(^| )([/r])(?= |$)/g, (_, space, sign) => space + SIGNS[sign])
    .replace(/[-*]/g, (sign) => SIGNS[sign] ?? sign);
}

/**
 * Formats an answer. A word skips `pretty`, and takes its capitals from the spelling list.
 * @param {View} view
 * @param {string} answer
 */
export function written(view, answer) {
  if (!view.alphabet) return pretty(answer);
  return view.listed?.find((word) => word.toLowerCase() === answer) ?? answer;
}

/** @param {Message | undefined} note */
export function isPraise(note) {
  const reasons = [
    "right",
    "right-call",
    "wild",
    "word",
    "listed-word",
    "in-reach",
    "accepted-late",
  ];
  return reasons.some((reason) => note?.key === `note.${reason}`);
}

/**
 * @param {string} format
 * @param {object} values
 */
export function fill(format, values) {
  return interpolate(format, values, true);
}

/**
 * Translates a message. U+2068 and U+2069 isolate names and words for bidirectional text.
 * @param {Message} message
 * @param {Side[]} sides
 */
export function say({ key, params = {}, seats = [] }, sides = []) {
  const values = Object.fromEntries(
    Object.entries(params).map(([name, value]) => [
      name,
      ["word", "letter"].includes(name) ? `\u2068${value}\u2069` : pretty(value),
    ]),
  );
  if (values.signs) values.signs = values.signs.replace(/ /g, "\u00a0");
  const who = seats.map((seat) => `\u2068${sides[seat]?.name ?? ""}\u2069`).join(", ");
  return fill((WORDS[key] ?? LETTER_WORDS[key])?.(Number(params.count)) ?? "", { ...values, who });
}

/** @param {View} view */
export function roundName({ round, rounds, phase }) {
  if (phase === "over") return "";
  if (round === 0) return gettext("Practice");
  if (rounds === 1) return "";
  const format = rounds ? gettext("Round %(round)s of %(rounds)s") : gettext("Round %(round)s");
  return fill(format, { round, rounds });
}

/** @param {number} number */
export function tableName(number) {
  return fill(gettext("Table %(number)s"), { number });
}

/** @param {string} hold */
export function holdName(hold) {
  if (hold === "paused") return gettext("Paused");
  return hold === "waiting" ? gettext("Waiting for the tablets") : gettext("Get ready!");
}

export const strengthNames = () => ({
  easy: gettext("Easy"),
  medium: gettext("Medium"),
  hard: gettext("Hard"),
});

/**
 * The lines under the status: the latest news or the answer, and the numbers to look out for.
 * @param {import("./screen.js").Live} live
 */
export function asides({ view, match, solution }) {
  const { news, answers = [], coming = [], phase, target } = view;
  const [list, next] = [answers, coming].map((all) => all.map((n) => written(view, n)).join(", "));
  // Skip news of a missed answer on the tablet that already shows it as a solution.
  const repeats = solution && news?.key === "news.missed";
  const happened = news && !repeats ? say(news, match.sides) : "";
  if (phase !== "play" || target) return [happened || list];
  return [
    happened,
    list && fill(gettext("Now: %(list)s"), { list }),
    next && fill(gettext("Next, look for %(list)s"), { list: next }),
  ];
}
