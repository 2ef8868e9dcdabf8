/** The projector's "Tap for sound" prompt, since browsers block audio until a tap. */

import { h, render } from "../ui/dom.js";

const WORDS_MS = 20_000;

export class Invitation {
  #corner = document.createElement("div");
  #shown = false;
  #timer = 0;
  /** The words have timed out, and only the icon is left. */
  #said = false;

  constructor() {
    document.querySelector("main")?.append(this.#corner);
  }

  /** @param {boolean} shown */
  show(shown) {
    this.#shown = shown;
    if (shown) {
      this.#timer ||= setTimeout(() => {
        this.#said = true;
        this.show(this.#shown);
      }, WORDS_MS);
    }
    // Any tap on the page will do, so it needs no handler.
    const button = h(
      "button",
      { class: "sound-invitation" },
      h("span", { "aria-hidden": true }, "🔈"),
      h("span", { class: this.#said && "unseen" }, gettext("Tap for sound")),
    );
    render(this.#corner, shown && button);
  }
}
