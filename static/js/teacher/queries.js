/** Words that the dictionary refused, each one tap from counting. */

/** @import { Live } from "../live/screen.js" */

import { fill } from "../live/words.js";
import { classes, h } from "../ui/dom.js";

/**
 * @param {Live[]} tables
 * @param {(request: object) => void} ask
 */
export function refusedWords(tables, ask) {
  const lines = tables.flatMap(({ view, match }) =>
    (view.queries ?? []).map(({ word, seat, invented }) => {
      const button = (/** @type {boolean} */ accept, /** @type {string} */ label) => {
        const onclick = () => ask({ type: "word", match: match.id, word, accept });
        return h(
          "button",
          { class: "button", "aria-label": `${label} ${word}`, onclick },
          accept ? label : "✕",
        );
      };
      const name = match.sides[seat]?.name;
      return h(
        "li",
        { key: `${match.id}:${seat}:${word}`, class: classes(invented && "invented") },
        h(
          "span",
          {},
          word ? h("b", { dir: "auto" }, word) : h("i", {}, gettext("A blocked word")),
          h("small", {}, invented ? fill(gettext("Invented by %(name)s"), { name }) : name),
        ),
        word && button(true, gettext("Accept")),
        button(false, invented ? gettext("Decline") : gettext("Dismiss")),
      );
    }),
  );
  const none = gettext("They appear here, and no other child sees them. Accept one and it counts.");
  return [
    h("h2", {}, gettext("Refused words")),
    lines.length ? h("ul", { class: "queries" }, lines) : h("p", { class: "queries quiet" }, none),
  ];
}
