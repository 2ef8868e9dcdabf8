/** Spelling a word with cards. It never says whether the word is a real one. */

/** @import { BuildWord, Card } from "../../live/types.js" */

import { say } from "../../live/words.js";
import { cardsIn } from "../../ui/card.js";
import { Input } from "./input.js";
import { keyboard, MOST_LETTERS, sideButton, typing, wordLine } from "./keyboard.js";

export class WordInput extends Input {
  /** @type {Card[]} A wild card has the letter that the child chose. */
  #cards = [];
  /** @type {Card | null} A wild card, while the keyboard asks what it stands for. */
  #naming = null;

  get #build() {
    return /** @type {BuildWord} */ (this.around.view().actions?.find((a) => a.kind === "word"));
  }

  get #available() {
    return cardsIn(this.around.view(), ...(this.#build.zones ?? ["hand"]));
  }

  get zones() {
    return this.#naming ? [] : (this.#build.zones ?? ["hand"]);
  }

  get taps() {
    const named = this.#cards.flatMap(({ id, oy, letter = "" }) => (oy ? [id, letter] : [id]));
    return this.#naming ? [...named, this.#naming.id] : named;
  }

  /** A card that someone else has taken leaves the word. */
  update() {
    const there = this.#available.map(({ id }) => id);
    this.#cards = this.#cards.filter(({ id }) => there.includes(id));
    if (this.#naming && !there.includes(this.#naming.id)) this.#naming = null;
  }

  /** @param {Card} face */
  chosen({ id }) {
    return this.#cards.some((each) => each.id === id);
  }

  /** @param {Card} face */
  tap(face) {
    const again = this.doubleTap.repeats(face.id);
    if (!this.chosen(face)) this.#add(face);
    else if (!again) {
      this.#cards = this.#cards.filter((each) => each.id !== face.id);
    }
  }

  /** @param {Card} face */
  #add(face) {
    if (this.#cards.length >= MOST_LETTERS) return;
    if (face.wild) this.#naming = face;
    else this.#cards.push(face);
  }

  /** @param {string} letter */
  #press = (letter) => {
    const free = this.#available.filter((each) => !this.chosen(each));
    const face = this.#naming ?? free.find((each) => each.letter === letter);
    this.#naming = null;
    if (face) this.#add({ ...face, letter, wild: false });
  };

  #undo = () => {
    if (this.#naming) this.#naming = null;
    else this.#cards.pop();
  };

  #call = () => {
    const { fewest } = this.#build;
    if (this.#cards.length < fewest) {
      return say({ key: "refused.too-few-letters", params: { count: fewest } });
    }
    const letters = this.#cards.map(({ oy, letter }) => (oy ? letter : "")).join("");
    return this.around.send({ kind: "word", cards: this.#cards.map(({ id }) => id), letters });
  };

  /** An invented word stays on show, to be explained. */
  sent() {
    return this.around.view().note?.key !== "note.tell-teacher";
  }

  /** @param {string} key */
  typed(key) {
    const letters = `${this.around.view().alphabet}${this.#naming ? "" : "-'"}`;
    return typing(this.around, key, letters, {
      press: this.#press,
      undo: this.#undo,
      call: this.#call,
    });
  }

  parts() {
    const { around } = this;
    const word = this.#cards.map(({ letter }) => letter).join("") + (this.#naming ? "?" : "");
    const line = wordLine(around, word, gettext("Tap the letters in order"), this.#undo);
    if (!this.#naming) return { line, keys: around.mainButton(() => around.edit(this.#call)) };
    const back = sideButton(around, gettext("Back"), this.#undo);
    const sheet = keyboard(around, around.view().alphabet ?? "", this.#press, back);
    return { prompt: gettext("Which letter is the OY! card?"), line, sheet };
  }
}
