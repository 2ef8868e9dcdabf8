/** After a miss, an answer that was in the hand, as the cards themselves. */

/** @import { Live } from "../live/screen.js" */
/** @import { Solution, View } from "../live/types.js" */

import { pretty, written } from "../live/words.js";
import { card } from "../ui/card.js";
import { classes, h } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";

const ON_TOP_MS = 10_000;

/**
 * @param {Solution} solution
 * @param {View} view
 */
function heading({ parts, impossible }, view) {
  // Beside new cards, it must not be taken for their answer.
  const past = view.phase === "play" && view.actions;
  if (parts) {
    const words = past ? gettext("Last time, you had") : gettext("Here is one way");
    return { picture: "💡", words };
  }
  if (!impossible) return { picture: "🤔", words: gettext("That was a tricky one!") };
  const words = past
    ? gettext("There was no way last time")
    : gettext("There was no way this time");
  return { picture: "🤷", words };
}

/**
 * The solution as text, to be read aloud.
 * @param {Live} live
 */
export function solutionWords({ solution, view }) {
  if (!solution) return "";
  const parts = (solution.parts ?? []).map((part) =>
    typeof part === "string" ? part : (part.letter ?? part.value),
  );
  const answer = written(view, (view.alphabet && solution.text) || parts.join(" "));
  return [heading(solution, view).words, answer].filter(Boolean).join(": ");
}

/** @param {Live} live */
export function solutionPanel({ solution, view }) {
  if (!solution) return null;
  const { picture, words } = heading(solution, view);
  const parts = solution.parts ?? [];
  const drawn = parts.map((part, place) => {
    if (typeof part !== "string") return card(part, view.dots);
    const total = parts[place - 1] === "=";
    return h("b", { class: total && "total" }, view.alphabet ? part : pretty(` ${part} `).trim());
  });
  // In widths of a card, so that the row can be scaled to fit.
  const wide = parts.reduce(
    (sum, part) => sum + (typeof part === "string" ? 0.25 + 0.35 * part.length : 1.1),
    0,
  );
  return h(
    "div",
    { key: "solution", class: "solution", vars: { wide } },
    h("p", {}, emoji(picture), " ", words),
    parts.length > 0 && h("div", { class: "way", dir: view.alphabet ? "auto" : "ltr" }, drawn),
  );
}

/** The solution laid over a game in progress. It closes after `ON_TOP_MS`, or on a tap. */
export class SolutionSlip {
  #closed = "";
  #timer = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {Live} live */
  draw(live) {
    const { solution, view, match } = live;
    const which = `${match.id}:${solution?.at}`;
    const left = (solution?.at ?? 0) + ON_TOP_MS - live.now();
    clearTimeout(this.#timer);
    if (!solution || left <= 0 || which === this.#closed) return null;
    const close = () => {
      this.#closed = which;
      this.#redraw();
    };
    this.#timer = setTimeout(close, left);
    // It must hide nothing from a child who has something to do.
    const busy = Boolean(view.actions) || view.phase === "over";
    return h(
      "div",
      { key: "slip", class: classes("slip", busy && "thin") },
      solutionPanel(live),
      h("button", { class: "button", "aria-label": gettext("Close"), onclick: close }, "✕"),
    );
  }
}
