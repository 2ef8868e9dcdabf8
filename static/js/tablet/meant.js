/** "Did you mean…" after a refused word. It covers no card, and play goes on meanwhile. */

/** @import { Meant, View } from "../live/types.js" */

import { written } from "../live/words.js";
import { h } from "../ui/dom.js";

/**
 * @param {Meant} offer
 * @param {string} picked
 * @param {(word: string | null) => void} pick Null is none of them.
 * @param {View} view
 */
export function didYouMean({ words }, picked, pick, view) {
  const title = gettext("Did you mean…");
  const choices = words.map((word) =>
    h(
      "button",
      { key: word, class: "button spelled", onclick: () => pick(word) },
      written(view, word),
    ),
  );
  const none = {
    class: "button",
    "aria-label": picked ? gettext("Close") : gettext("None of these"),
    onclick: () => pick(null),
  };
  return (
    words.length > 0 &&
    h(
      "div",
      { key: "meant", class: "meant", role: "group", "aria-label": title },
      h("b", {}, picked ? gettext("It is spelled") : title),
      picked ? h("strong", { class: "spelled", dir: "auto" }, written(view, picked)) : choices,
      h("button", none, "✕"),
    )
  );
}
