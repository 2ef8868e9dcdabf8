/** The end of a game, a check or a practice: each child's own result, which the server draws. */

/** @import { Child } from "../ui/dom.js" */

import { h } from "../ui/dom.js";
import "../goals/new-badges.js";
import "../ui/fragment.js";

/**
 * The results fragment, which retries until it loads.
 * @param {string} address
 */
export function ownResult(address) {
  const props = { class: "results", "aria-live": "polite", "data-seconds": 3 };
  // On a small screen it scrolls, which a keyboard must be able to do too.
  const region = { role: "group", tabindex: 0, "aria-label": gettext("How you did") };
  return h("oy-fragment", { key: address, ...props, ...region, data: address });
}

/**
 * An ending without its results fragment, for while a test's marks are hidden.
 * @param {Child} ending
 */
export function withoutResult(ending) {
  return [ending]
    .flat()
    .filter((each) => typeof each !== "object" || each?.props.class !== "results");
}
