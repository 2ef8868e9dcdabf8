/** Time left, as a bar or a number. It only shows the server's deadline, and decides nothing. */

/** @import { Live } from "../live/screen.js" */

import { h, render } from "./dom.js";
import { reducesMotion } from "./reduced-motion.js";

const TICK_MS = 150;

customElements.define(
  "oy-timer",
  class extends HTMLElement {
    #left = () => 0;
    #whole = 1;
    #ticker = 0;
    #seconds = 0;

    /** @param {{left: () => number, whole?: number}} data */
    set data({ left, whole = 1 }) {
      this.#left = left;
      this.#whole = whole;
      this.#draw();
    }

    connectedCallback() {
      this.setAttribute("role", "timer");
      this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    }

    disconnectedCallback() {
      clearInterval(this.#ticker);
    }

    /** With less motion, the bar moves only when the number does. */
    #tick() {
      const seconds = Math.ceil(Math.max(0, this.#left()) / 1000);
      if (seconds !== this.#seconds || !reducesMotion()) this.#draw();
    }

    #draw() {
      const left = Math.max(0, this.#left());
      const seconds = Math.ceil(left / 1000);
      this.#seconds = seconds;
      const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      render(
        this,
        h("span", { class: "track" }, h("span", { class: "left" })),
        h("span", { class: "seconds" }, seconds > 99 ? minutes : seconds),
      );
      const bar = this.querySelector(".left");
      if (bar instanceof HTMLElement) bar.style.transform = `scaleX(${left / this.#whole})`;
    }
  },
);

/** @param {Live} live */
export function phaseTimer({ view: { timer }, now }) {
  if (!timer) return null;
  const data = { left: () => timer.ends - now(), whole: timer.ends - timer.starts };
  return h("oy-timer", { key: `timer-${timer.starts}`, "data-style": "bar", data });
}

/** @param {() => number} left */
export function countdown(left) {
  return h("oy-timer", { key: "count", class: "count", "data-style": "number", data: { left } });
}
