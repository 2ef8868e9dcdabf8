/**
 * A sum being built. It reads left to right with no precedence, so `read` adds brackets to show
 * that. It is never evaluated here.
 */

/** @import { Card } from "../../live/types.js" */

/** @typedef {Card | string} Tap A card, an operator or a bracket. */

const DEEPEST = 4;

/** @param {Tap | undefined} tap */
const isCard = (tap) => typeof tap === "object";
/** @param {string} operator */
const adds = (operator) => operator === "+" || operator === "-";

export class Draft {
  /** @type {Tap[]} */
  #taps = [];

  get #last() {
    return this.#taps[this.#taps.length - 1];
  }

  get #unclosed() {
    const count = (/** @type {string} */ bracket) => this.#taps.filter((t) => t === bracket).length;
    return count("(") - count(")");
  }

  /** Whether an operator, rather than a card, comes next. */
  get complete() {
    return isCard(this.#last) || this.#last === ")";
  }

  get taps() {
    return [...this.#taps];
  }

  get cards() {
    return this.#taps.filter(isCard);
  }

  /**
   * @param {Tap} tap
   * @returns {boolean} Whether it fits here. A second operator replaces the first.
   */
  add(tap) {
    if (tap === ")") {
      if (!this.complete || !this.#unclosed) return false;
    } else if (isCard(tap) || tap === "(") {
      if (this.complete || (tap === "(" && this.#unclosed >= DEEPEST)) return false;
    } else if (!this.complete) {
      if (this.#last === undefined || this.#last === "(") return false;
      this.undo();
    }
    this.#taps.push(tap);
    return true;
  }

  undo() {
    this.#taps.pop();
  }

  /**
   * Takes back a card, and whatever came after it.
   * @param {Card} card
   */
  takeBack(card) {
    this.#taps.length = this.#taps.findIndex((tap) => isCard(tap) && tap.id === card.id);
  }

  /** The sum as text, and as postfix tokens, which omit a trailing operator. */
  read() {
    const taps = [...this.#taps];
    /** @returns {{text: string, tokens: (number | string)[]}} */
    const chain = () => {
      let text = "";
      let operator = "";
      /** @type {(number | string)[]} */
      const tokens = [];
      for (let tap = taps.shift(); tap !== undefined; tap = taps.shift()) {
        if (tap === ")") return { text: `${text})`, tokens };
        if (isCard(tap) || tap === "(") {
          const inner = isCard(tap) ? { text: face(tap), tokens: [tap.id] } : chain();
          text += isCard(tap) ? inner.text : `(${inner.text}`;
          tokens.push(...inner.tokens, ...(operator && inner.tokens.length ? [operator] : []));
        } else {
          const bracket = operator && !(adds(operator) && adds(tap));
          text = `${bracket ? `(${text})` : text} ${tap} `;
          operator = tap;
        }
      }
      return { text, tokens };
    };
    return chain();
  }
}

/** @param {Card} card */
export function face({ value }) {
  return value < 0 ? `(${value})` : String(value);
}
