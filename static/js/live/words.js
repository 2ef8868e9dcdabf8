/** The games' message keys, put into words. */

/** @import { Message, Side, View } from "./types.js" */

/** @type {Record<string, (count: number) => string>} */
const WORDS = {
  "status.start": () => gettext("Get ready!"),
  "status.void": () => gettext("Let’s play that round again."),
  "status.find-desk": () => gettext("Find your desk"),
  "status.find-table": () => gettext("Find your table"),
  "status.regroup": () => gettext("Row winners go to the gold desks!"),
  "status.through": () => gettext("You’re in the champions’ row!"),
  "status.make": (count) =>
    count > 2 ? gettext("Make this with %(count)s cards or more") : gettext("Make this number"),
  "status.make-longest": (count) =>
    count > 2
      ? gettext("Use %(count)s cards or more. Most cards wins!")
      : gettext("Make this. Most cards wins!"),
  "status.try-longer": () => gettext("%(count)s cards! Can you use more?"),
  "status.waiting": () => gettext("Your answer is in"),
  "status.passed": () => gettext("You passed. You can still try!"),
  "status.next-round": () => gettext("You join in the next round"),
  "status.you-won": () => gettext("You won the round!"),
  "status.round-won": () => gettext("This round goes to %(who)s"),
  "status.target-stays": () => gettext("No winner. The next one takes this card too!"),
  "status.practice-over": () => gettext("That was practice. Now it counts!"),
  "status.round-over": () => gettext("Round over"),
  "status.winners-move": () => gettext("Winners go to the back!"),
  "status.nobody": () => gettext("A tricky one! Everyone stays."),
  "status.champion": () => gettext("Well done, %(who)s!"),
  "status.over": () => gettext("Well played, everyone!"),
  "note.right": () => gettext("Yes! %(answer)s = %(value)s"),
  "note.wrong-total": () => gettext("Not yet: %(answer)s is %(value)s"),
  "note.divided-by-zero": () => gettext("Not yet: nothing can be shared into 0 groups"),
  "refused.not-a-sum": () => gettext("Finish your sum first"),
  "refused.too-few-cards": () => gettext("Use %(count)s cards or more"),
  "refused.locked-out": () => gettext("Take a moment to think"),
  "refused.answered": () => gettext("You have given that answer already"),
  "refused.too-late": () => gettext("Just too late. Here’s a new one!"),
  "refused.not-now": () => gettext("Wait for the next round"),
  "refused.over": () => gettext("This game is over"),
  "refused.paused": () => gettext("The game is paused"),
  "refused.moved-on": () => gettext("The game has already moved on."),
  "refused.table-full": () => gettext("This table is full"),
  "refused.not-your-seat": () => gettext("You are not in that game"),
  "refused.not-in-class": () => gettext("That name is not in this class"),
  "refused.ask-teacher": () => gettext("Please ask your teacher"),
  "refused.locked": () => gettext("The room is locked. Please ask your teacher."),
  "refused.not-saved": () => gettext("That could not be saved yet"),
  "refused.too-fast": () => gettext("Slow down a little"),
  "refused.too-big": () => gettext("That was too much to send"),
  "refused.malformed": () => gettext("Something went wrong. Try again."),
  "refused.not-allowed": () => gettext("This screen cannot do that"),
};

/** @type {Record<string, string>} */
const SIGNS = { "-": "−", "*": "×", "/": "÷" };

/**
 * A sum with the signs that children are taught. The slash in a fraction has no spaces, and stays.
 * @param {string | number} sum
 */
export function pretty(sum) {
  return String(sum).replace(/[-*]|^\/$|\/(?= )/g, (sign) => SIGNS[sign] ?? sign);
}

/**
 * @param {string} format
 * @param {object} values
 */
export function fill(format, values) {
  return interpolate(format, values, true);
}

/**
 * @param {Message} message
 * @param {Side[]} sides
 */
export function say({ key, params = {}, seats = [] }, sides = []) {
  const values = Object.fromEntries(Object.entries(params).map(([k, v]) => [k, pretty(v)]));
  const who = seats.map((seat) => `\u2068${sides[seat]?.name ?? ""}\u2069`).join(", ");
  return fill(WORDS[key]?.(Number(params.count)) ?? "", { ...values, who });
}

/** @param {View} view */
export function roundName({ round, rounds, phase }) {
  if (phase === "over") return "";
  if (round === 0) return gettext("Practice");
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
