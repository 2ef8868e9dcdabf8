/** Letters to tap, in alphabetical order. The tablet's own keyboard would correct the spelling. */

/** @import { Child } from "../../ui/dom.js" */
/** @import { Surround } from "./input.js" */

import { classes, h } from "../../ui/dom.js";
import { letGo } from "../focus.js";

export const MOST_LETTERS = 20;

/**
 * @param {Surround} around
 * @param {string} letters
 * @param {(letter: string) => string | undefined | void} press
 * @param {Child[]} footer
 */
export function keyboard({ edit }, letters, press, ...footer) {
  const keys = Array.from(letters, (letter) =>
    h(
      "button",
      { class: "button", "data-key": letter, onclick: () => edit(() => press(letter)) },
      letter,
    ),
  );
  const group = { class: "letter-keys", role: "group", "aria-label": gettext("Letters") };
  return h(
    "div",
    { key: "keyboard", class: "keyboard" },
    h("div", group, keys),
    h("div", { key: "footer", class: "keys" }, ...footer),
  );
}

/**
 * @param {Surround} around
 * @param {string} label
 * @param {() => string | undefined | void} change
 */
export function sideButton({ edit }, label, change) {
  return h("button", { key: label, class: "button aside", onclick: () => edit(change) }, label);
}

/**
 * The word so far, and the key that takes its last letter back.
 * @param {Surround} around
 * @param {string} word
 * @param {string} empty What to show before the first letter.
 * @param {() => void} undo
 */
export function wordLine({ edit }, word, empty, undo) {
  const look = classes(word ? "spelled" : "empty", word.length > 12 && "long");
  const back = { class: "button", "aria-label": gettext("Undo"), onclick: () => edit(undo) };
  return h(
    "div",
    { key: "line", class: "sum-line" },
    h("output", { class: look, dir: "auto" }, word || empty),
    h("button", back, "⌫"),
  );
}

/**
 * Handles a physical key for a spelling input. Returns whether it was used.
 * @param {Surround} around
 * @param {string} key
 * @param {string} letters
 * @param {Record<"press" | "undo" | "call", (letter: string) => string | undefined | void>} does
 */
export function typing({ edit }, key, letters, does) {
  const letter = key.toLowerCase();
  const enters = key === "Enter" && !(document.activeElement instanceof HTMLButtonElement);
  const known = Array.from(letters).includes(letter);
  const act =
    key === "Backspace" ? does.undo : key === "=" || enters ? does.call : known && does.press;
  if (known) letGo();
  if (act) edit(() => act(letter));
  return Boolean(act);
}

/** @param {string} word */
export const lessLast = (word) => Array.from(word).slice(0, -1).join("");
