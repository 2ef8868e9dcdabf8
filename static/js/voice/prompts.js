/** Collects the text to read aloud from the DOM, so that nothing hidden is spoken. */

import { spoken } from "./spoken.js";

/** Each match is one utterance. */
const PROMPTS = `h1, h2, h3, p, li, label, output, summary, .button, .name, .own-go, .own-lesson,
  .target, .given, .tops, .pile, .hand, .solution, .meant, .question > b`;
/** Never read: keys, names and pictures, and anything that would give away a test's spellings. */
const UNSAID = `[data-unsaid], [aria-hidden="true"], .unseen, .top-line, .rivals, .names, .drawing,
  .letter-keys, .signs, .picture-pad, .oy, oy-timer, output.spelled, .gapped, .own-marks,
  oy-dictation .question > b`;
const NAMED = ".target, .given, .tops, .pile, .hand";

/** @param {Element} element */
function inSight(element) {
  const { top, bottom, width } = element.getBoundingClientRect();
  const folded = element.closest("details:not([open]) > :not(summary)");
  return width > 0 && bottom > 0 && top < innerHeight && !folded;
}

/**
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches(UNSAID) || !node.getClientRects().length) return "";
  const name = node.getAttribute("aria-label");
  if (node.matches("[role=img]")) {
    const pause = node.closest(".given, .tops, .pile, .hand") ? "," : "";
    return ` \u2068${name}\u2069${pause} `;
  }
  const inside = Array.from(node.childNodes, textOf).join("");
  if (node.matches(NAMED)) return `${name}: ${inside}`;
  if (node.matches("li :is(h2, p)")) return ` ${inside.trim().replace(/[^.!?]$/u, "$&.")} `;
  return getComputedStyle(node).display === "inline" ? inside : ` ${inside} `;
}

/** @param {string} wanted A selector, to read only some prompts. */
export function prompts(wanted = PROMPTS) {
  const found = Array.from(document.querySelectorAll(wanted)).filter(
    (each) => each.closest("main") && !each.closest(UNSAID) && inSight(each),
  );
  return found
    .filter((each) => !found.some((other) => other !== each && other.contains(each)))
    .map((element) => ({ element, text: textOf(element).trim() }))
    .filter(({ text }) => /[\p{L}\d]/u.test(spoken(text)));
}
