/** The inputs that take a tap or two: calling OY!, picking a fact, laying a card, and swapping one. */

/** @import { Card } from "../../live/types.js" */

import { cardsIn } from "../../ui/card.js";
import { Input } from "./input.js";

const NOTICING_MS = 500;

export class CallInput extends Input {
  #call = () => this.around.send({ kind: "press", button: "oy" });

  /** @param {string} key */
  typed(key) {
    const calls = key === "=" || (key === " " && document.activeElement === document.body);
    if (calls) this.#call();
    return calls;
  }

  parts() {
    return { keys: this.around.mainButton(this.#call) };
  }
}

export class PickInput extends Input {
  /** @type {number[]} */
  #picked = [];

  get zones() {
    return ["pool"];
  }

  get taps() {
    return this.#picked;
  }

  update() {
    const there = cardsIn(this.around.view(), "pool").map(({ id }) => id);
    this.#picked = this.#picked.filter((id) => there.includes(id));
  }

  /** @param {Card} face */
  chosen({ id }) {
    return this.#picked.includes(id);
  }

  /** @param {Card} face */
  tap(face) {
    const others = this.#picked.filter((id) => id !== face.id);
    this.#picked = this.chosen(face) ? others : [...others, face.id];
    const asked = this.around.view().actions?.find((action) => action.kind === "pick");
    if (this.#picked.length !== asked?.count) return;
    this.around.send({ kind: "pick", cards: this.#picked });
    this.#picked = [];
  }
}

export class LayInput extends Input {
  /** @type {{card: number, tops: number[]} | null} */
  #lifted = null;
  /** @type {{tops: number[], since: number}[]} */
  #history = [];

  get zones() {
    return ["hand", "tops"];
  }

  get taps() {
    return this.#lifted ? [this.#lifted.card] : [];
  }

  update() {
    const tops = cardsIn(this.around.view(), "tops").map(({ id }) => id);
    if (String(tops) === String(this.#history[0]?.tops)) return;
    this.#history = [{ tops, since: performance.now() }, ...this.#history.slice(0, 5)];
  }

  /** @param {Card} face */
  chosen({ id }) {
    return this.#lifted?.card === id;
  }

  /**
   * The move names the top cards as they were `NOTICING_MS` before the child picked a card, so a
   * change that they had no time to see costs no penalty.
   * @param {Card} face
   * @param {string} zone
   */
  tap(face, zone) {
    const [newest] = this.#history;
    if (zone === "hand") {
      const seen = this.#history.find(({ since }) => performance.now() - since > NOTICING_MS);
      this.#lifted = { card: face.id, tops: (seen ?? newest)?.tops ?? [] };
      return;
    }
    if (!this.#lifted) return gettext("Tap one of your cards first");
    const on = this.#lifted.tops[newest?.tops.indexOf(face.id) ?? 0];
    this.around.send({ kind: "lay", ...this.#lifted, on });
    this.#lifted = null;
    return;
  }

  parts() {
    return { prompt: this.#lifted ? gettext("Now tap a pile") : "" };
  }
}

export class SwapInput extends Input {
  get zones() {
    return ["hand"];
  }

  /** @param {Card} face */
  tap({ id }) {
    this.around.send({ kind: "press", button: "swap", card: id });
  }

  parts() {
    return { prompt: gettext("Tap the card to swap") };
  }
}
