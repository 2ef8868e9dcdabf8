/** The skill that a sum must use, as a picture: 7 × ▢. */

/** @import { View } from "../live/types.js" */

import { pretty } from "../live/words.js";
import { classes, h } from "../ui/dom.js";

/** With this many times tables or more, the picture shows "?" and not a list. */
const EVERY_TABLE = 8;

/**
 * In a form, "?" is any card, and "twin" is one of two alike.
 * @type {Record<string, {forms: string[], words?: () => string}>}
 */
const PICTURES = {
  "adding-to-ten": { forms: ["? + ?"] },
  "subtracting-to-ten": { forms: ["? - ?"] },
  "bonds-10": { forms: ["? + ? = 10", "10 - ?"] },
  "bonds-20": { forms: ["? + ? = 20", "20 - ?"] },
  doubles: { forms: ["twin + twin"], words: () => gettext("Two the same") },
  "crossing-ten": { forms: ["? + ?", "? - ?"], words: () => gettext("Go across 10") },
  teens: { forms: ["? + ?", "? - ?"], words: () => gettext("Numbers from 10 to 20") },
  "past-twenty": { forms: ["? + ?"], words: () => gettext("Go past 20") },
  dividing: { forms: ["? / ?"] },
};

/**
 * @param {string[]} keys
 * @param {string} kind
 */
function tables(keys, kind) {
  const numbers = keys.flatMap((key) => (key.startsWith(kind) ? [key.slice(kind.length)] : []));
  return numbers.length >= EVERY_TABLE ? "?" : numbers.join(",");
}

/**
 * @param {string[]} keys
 * @param {number | undefined} target
 */
function formsOf(keys, target) {
  const [times, divide] = [tables(keys, "times-"), tables(keys, "divide-")];
  const forms = keys.flatMap((key) => {
    const [first, second] = PICTURES[key]?.forms ?? [];
    // Of a bond's two forms, only one can make a given target.
    const whole = key.startsWith("bonds-") && target !== undefined && Number(key.slice(6));
    return whole ? [target === whole ? first : second] : [first, second];
  });
  const all = [...forms, times && `${times} * ?`, divide && `? / ${divide}`];
  return [...new Set(all.flatMap((form) => (form ? [form] : [])))];
}

/** @param {string} token */
function part(token) {
  if (token === "?") return h("span", { class: "slot" }, "?");
  if (token === "twin") return h("span", { class: "slot twin" }, "◆");
  if (!/^\d/.test(token)) return h("b", {}, pretty(token));
  // Without commas, the tables of 3, 4 and 8 would read as 348.
  return token
    .split(",")
    .flatMap((n, place) => [place > 0 && h("b", {}, ","), h("span", { class: "slot known" }, n)]);
}

/**
 * @param {View} view
 * @param {number} reminders The picture shakes whenever this changes, unless to 0.
 */
export function sumRule(view, reminders) {
  const asked = view.actions?.find(({ kind }) => kind !== "press");
  const skills = !view.alphabet && asked && "skills" in asked && asked.skills;
  if (!skills) return false;
  const keys = skills.split(",");
  const forms = formsOf(keys, view.target?.value);
  const words = keys.length === 1 && PICTURES[skills]?.words?.();
  return h(
    "div",
    {
      key: `rule-${reminders}`,
      class: classes("sum-rule", reminders > 0 && "again", forms.length > 3 && "many"),
      role: "group",
      "aria-label": gettext("Make it like this"),
    },
    forms.map((form) => h("span", { class: "form", dir: "ltr" }, form.split(" ").flatMap(part))),
    words && h("span", { class: "words" }, words),
  );
}
