/**
 * The base class of inputs, which turn taps into a move. `../move.js` picks a subclass for the kind
 * of action that the view offers, and uses this one when there is none. A new kind also needs an
 * entry in `GUIDES`, in `voice/steps.js`.
 */

/** @import { Card, Move, View } from "../../live/types.js" */
/** @import { Child, Shape } from "../../ui/dom.js" */
/** @import { Board } from "../../ui/grid.js" */

import { DoubleTap } from "../../ui/double-tap.js";

/** @typedef {number | string} Tap A card's id, a key's `data-key`, "oy", or "aside". */

/**
 * What an input may ask of the screen around it.
 * @typedef {object} Surround
 * @property {() => View} view
 * @property {(change: () => string | undefined | void) => void} edit Redraws; the change may return a hint.
 * @property {(move: Move) => void} send
 * @property {(onclick: () => void) => Shape} mainButton
 * @property {() => Shape[]} buttons The view's other buttons, such as Pass.
 */

export class Input {
  doubleTap = new DoubleTap(350);

  /** @param {Surround} around */
  constructor(around) {
    this.around = around;
  }

  /** The zones whose cards can be tapped. */
  get zones() {
    return /** @type {string[]} */ ([]);
  }

  /** @returns {Tap[]} The taps so far, from which the pointing hand finds the next. */
  get taps() {
    return [];
  }

  /**
   * @param {Card} _face
   * @param {string} _zone
   * @returns {string | undefined | void} A hint, if the tap did not fit.
   */
  tap(_face, _zone) {}

  /** @param {Card} _face */
  chosen(_face) {
    return false;
  }

  /**
   * @param {string} _key
   * @returns {boolean} Whether that key means anything here.
   */
  typed(_key) {
    return false;
  }

  /** Call when the server accepts the move. Returns whether to reset the input. */
  sent() {
    return false;
  }

  /** Call with every new view. */
  update() {}

  /**
   * A `sheet` is a keyboard, which takes the place of the keys and may cover the cards.
   * @returns {{prompt?: string, line?: Child, keys?: Child, sheet?: Shape, board?: Board}}
   */
  parts() {
    return {};
  }
}
