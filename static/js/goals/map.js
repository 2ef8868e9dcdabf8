/** `<oy-map>`: scrolls a child's server-rendered map, and opens an island's facts. */

import { cue } from "../sound/cues.js";
import "./new-badges.js";

class SeaMap extends HTMLElement {
  /** @type {HTMLElement | null} The button of the island whose facts are on show. */
  #opened = null;
  /** The stylesheet may load later, and the map has no width to scroll until then. */
  #observer = new ResizeObserver(() => this.#scrollToBoat());

  connectedCallback() {
    this.#observer.observe(this);
    this.onclick = (/** @type {Event} */ { target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (!button) return;
      cue("tap");
      if (button.dataset.sails) this.#scroll(Number(button.dataset.sails));
      else this.#openIsland(button.dataset.opens ? button : null);
    };
    this.onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Escape") this.#openIsland(null);
    };
  }

  disconnectedCallback() {
    this.#observer.disconnect();
  }

  get #sea() {
    return /** @type {HTMLElement} */ (this.querySelector(".sea"));
  }

  #scrollToBoat() {
    if (!this.offsetWidth) return;
    this.#observer.disconnect();
    const here = this.querySelector("[aria-current]")?.parentElement;
    if (here) this.#sea.scrollLeft = here.offsetLeft + here.offsetWidth - this.offsetWidth / 2;
  }

  /** @param {number} way */
  #scroll(way) {
    const still = Number.parseFloat(getComputedStyle(this).getPropertyValue("--move")) === 0;
    this.#sea.scrollBy({ left: 0.7 * way * this.offsetWidth, behavior: still ? "auto" : "smooth" });
  }

  /** @param {HTMLElement | null} button An island's button, or null to return to the map. */
  #openIsland(button) {
    const left = this.#opened;
    this.#opened = button;
    for (const part of this.children) {
      if (!(part instanceof HTMLElement)) continue;
      const { island } = part.dataset;
      if (!island) part.style.visibility = button ? "hidden" : "";
      else part.hidden = island !== button?.dataset.opens;
      if (!island || part.hidden) continue;
      const picture = button?.querySelector(".island")?.cloneNode(true);
      part.querySelector("[data-picture]")?.replaceChildren(picture ?? "");
      part.querySelector("button")?.focus({ preventScroll: true });
    }
    if (!button) left?.focus({ preventScroll: true });
  }
}

customElements.define("oy-map", SeaMap);
