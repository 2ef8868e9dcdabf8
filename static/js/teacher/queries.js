/** The words that the dictionary refused, with buttons to accept or dismiss each. */

/** @import { Live } from "../live/screen.js" */

import { fill } from "../live/words.js";
import { classes, h } from "../ui/dom.js";
import { DoubleTap } from "../ui/double-tap.js";

const doubleTap = new DoubleTap(600);
/** @type {string[]} The words on show, in the order that they came. */
let order = [];

/**
 * @param {Live[]} tables
 * @param {(request: object) => void} ask
 * @param {boolean} inHall
 */
export function refusedWords(tables, ask, inHall) {
  const lines = tables.flatMap(({ view, match }) =>
    (view.queries ?? []).map(({ word, seat, invented, late }) => {
      const button = (/** @type {boolean} */ accept, /** @type {string} */ label) => {
        // The next word slides into its place, where the second half of a double tap would land.
        const onclick = () => {
          if (!doubleTap.repeats()) ask({ type: "word", match: match.id, word, accept });
        };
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
          word &&
            h(
              "small",
              { class: "quiet" },
              late ? gettext("Too late to score") : gettext("May still score"),
            ),
        ),
        word && button(true, gettext("Accept")),
        button(false, invented ? gettext("Decline") : gettext("Dismiss")),
      );
    }),
  );
  const keys = lines.map(({ props }) => props.key);
  order = [...new Set([...order.filter((key) => keys.includes(key)), ...keys])];
  lines.sort((a, b) => order.indexOf(a.props.key) - order.indexOf(b.props.key));
  const none = gettext("They appear here, and no other child sees them. Accept one and it counts.");
  return [
    h("h2", {}, gettext("Refused words")),
    inHall && h("p", { key: "which" }, gettext("Only the tables on this page")),
    lines.length ? h("ul", { class: "queries" }, lines) : h("p", { class: "queries quiet" }, none),
  ];
}
