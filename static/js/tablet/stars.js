/** The stars that a tablet has earned, and those that fly there after a right answer. */

/** @import { Live } from "../live/screen.js" */

import { fill } from "../live/words.js";
import { cue } from "../sound/cues.js";
import { h, render } from "../ui/dom.js";

const MOST_FLYING = 5;
const FLIGHT_MS = 700;
const ADVICE_MS = 4000;

/** @typedef {{stars: number, guessing: boolean}} Earned */

/**
 * @param {Live} live
 * @param {number} run The count starts again when this changes.
 * @param {number} before What was earned in a practice's earlier steps.
 */
export function starCount({ stars, guessing }, run, before = 0) {
  return h("oy-stars", { key: `stars:${run}`, data: { stars: before + stars, guessing } });
}

class Stars extends HTMLElement {
  /** @type {Earned | null} */
  #shown = null;
  #count = document.createElement("span");

  /** @param {Earned} now */
  set data(now) {
    const before = this.#shown;
    if (before?.stars === now.stars && before.guessing === now.guessing) return;
    this.#shown = now;
    const { stars } = now;
    const label = fill(ngettext("%(count)s star", "%(count)s stars", stars), { count: stars });
    if (!before) this.append(this.#count);
    this.#count.setAttribute("role", "img");
    this.#count.setAttribute("aria-label", label);
    render(this.#count, h("i", { class: "star" }), h("b", { key: stars }, stars));
    this.classList.toggle("guessing", now.guessing);
    // Celebrate only an increase, not the first count after a reload.
    if (before && stars > before.stars) this.#celebrate(stars - before.stars);
    if (before && now.guessing && !before.guessing) {
      this.#say("advice", `🐢 ${gettext("Take your time. Guesses win no stars.")}`, ADVICE_MS);
    }
  }

  /** @param {number} more */
  #celebrate(more) {
    cue("star");
    this.#say("more", `+${more}`, 2 * FLIGHT_MS);
    for (let place = 0; place < Math.min(more, MOST_FLYING); place += 1) {
      const star = this.#briefly("i", "star flying", 2 * FLIGHT_MS);
      star.style.setProperty("--place", String(place));
    }
  }

  /**
   * @param {string} kind
   * @param {string} words
   * @param {number} ms
   */
  #say(kind, words, ms) {
    this.querySelector(".said")?.remove();
    const said = this.#briefly("span", `said ${kind}`, ms);
    said.setAttribute("role", "status");
    said.textContent = words;
  }

  /**
   * @param {string} tag
   * @param {string} className
   * @param {number} ms
   */
  #briefly(tag, className, ms) {
    const element = this.appendChild(Object.assign(document.createElement(tag), { className }));
    setTimeout(() => element.remove(), ms);
    return element;
  }
}

customElements.define("oy-stars", Stars);
