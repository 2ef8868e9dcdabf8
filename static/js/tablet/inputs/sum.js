/** Building a sum or a fact. It never works the sum out, or says whether it is right. */

/** @import { Tap } from "./input.js" */
/** @import { BuildSum, Card } from "../../live/types.js" */

import { fill, pretty, say } from "../../live/words.js";
import { cardsIn } from "../../ui/card.js";
import { classes, h } from "../../ui/dom.js";
import { Draft, face as written } from "./draft.js";
import { Input } from "./input.js";
import { Pad } from "./pad.js";

/** @type {Record<string, () => string>} */
const KEY_NAMES = {
  "+": () => gettext("plus"),
  "-": () => gettext("minus"),
  "*": () => gettext("times"),
  "/": () => gettext("divided by"),
  "^": () => gettext("to the power of"),
  r: () => gettext("root"),
  "(": () => gettext("open bracket"),
  ")": () => gettext("close bracket"),
  "=": () => gettext("equals"),
};

export class SumInput extends Input {
  #draft = new Draft();
  #equals = false;
  /** @type {Card | null} The card after the equals sign. */
  #result = null;
  /** @type {Card | null} A wild card, while the pad asks what it stands for. */
  #naming = null;
  /** @type {Pad | null} */
  #pad = null;
  /** @type {number[] | null} In Line, once the fact is built, the places chosen for its cards. */
  #cover = null;

  get #build() {
    return /** @type {BuildSum} */ (this.around.view().actions?.find((a) => a.kind === "sum"));
  }

  get #cards() {
    return [...this.#draft.cards, ...(this.#result ? [this.#result] : [])];
  }

  /** The cards that will be laid on the line. */
  get #laid() {
    const line = cardsIn(this.around.view(), "line").map(({ id }) => id);
    const own = this.#cards.filter(({ id }) => !line.includes(id));
    return own.length < this.#cards.length ? own : [];
  }

  get zones() {
    return this.#build.zones ?? ["hand"];
  }

  /** @returns {Tap[]} */
  get taps() {
    /** @type {(tap: Card | string) => Tap[]} */
    const tapsOf = (tap) => {
      if (typeof tap === "string") return [tap];
      return tap.wild ? [tap.id, ...String(tap.value), "oy"] : [tap.id];
    };
    return [
      ...this.#draft.taps.flatMap(tapsOf),
      ...(this.#equals ? ["="] : []),
      ...(this.#result ? tapsOf(this.#result) : []),
      ...(this.#naming ? [this.#naming.id] : []),
      ...(this.#pad?.text ?? ""),
      ...(this.#cover ? ["oy", ...this.#cover] : []),
    ];
  }

  /** In High 5, whether only the equals sign and the total are left to tap. */
  get #totalIsNext() {
    const { equals, fewest } = this.#build;
    const built = this.#draft.complete && this.#cards.length >= fewest;
    return equals === "total" && built && !this.#pad;
  }

  /** If a card in the sum has left the table, removes it and all that follows it. */
  update() {
    // In High 5, taking another card reopens the sum.
    const short = this.#build.equals === "total" && this.#cards.length < this.#build.fewest;
    if (short && this.#equals) [this.#equals, this.#pad] = [false, null];
    const there = cardsIn(this.around.view(), ...this.zones).map(({ id }) => id);
    const gone = this.#cards.find(({ id }) => !there.includes(id));
    if (gone) this.#takeBack(gone);
  }

  /** @param {Card} face */
  chosen({ id }) {
    return this.#cards.some((each) => each.id === id) || Boolean(this.#cover?.includes(id));
  }

  /**
   * @param {Card} face
   * @param {string} zone
   */
  tap(face, zone) {
    const again = this.doubleTap.repeats(face.id);
    if (this.chosen(face)) {
      if (!again) this.#takeBack(face);
      return;
    }
    if (this.#cover) {
      if (zone === "line") this.#cover.push(face.id);
      return this.#cover.length === this.#laid.length ? this.#call() : "";
    }
    if (this.#pad) return gettext("Tap the number");
    if (this.#result) return gettext("Now tap OY!");
    if (!this.#equals && this.#draft.complete) {
      if (this.#build.operations !== "+") return gettext("Tap a yellow sign next");
      this.#draft.add("+");
    }
    if (!face.wild) return this.#place(face);
    this.#naming = face;
    this.#pad = new Pad(3);
    return;
  }

  /** @param {Card} face */
  #place(face) {
    if (this.#equals) this.#result = face;
    else this.#draft.add(face);
  }

  /** @param {Card} face */
  #takeBack(face) {
    const inSum = this.#draft.cards.some(({ id }) => id === face.id);
    if (inSum) this.#draft.takeBack(face);
    if (inSum || face.id === this.#result?.id) this.#result = null;
    this.#equals &&= !inSum;
    this.#cover = this.#naming = this.#pad = null;
  }

  #undo() {
    if (this.#pad?.text) this.#pad.text = this.#pad.text.slice(0, -1);
    else if (this.#naming) this.#naming = this.#pad = null;
    else if (this.#cover) this.#cover = null;
    else if (this.#result) this.#result = null;
    else if (this.#equals) [this.#equals, this.#pad] = [false, null];
    else this.#draft.undo();
  }

  #signs() {
    const { operations, equals, skills, most } = this.#build;
    const oneStep = skills && most === (equals === "card" ? 3 : 2);
    return [
      ...operations,
      ...(operations.includes("*") && !oneStep ? "()" : ""),
      ...(equals ? "=" : ""),
    ];
  }

  /** @param {string} sign */
  #sign(sign) {
    const { equals, fewest, operations } = this.#build;
    if (this.#equals) return this.#result ? gettext("Now tap OY!") : gettext("Tap a card next");
    if (sign !== "=" && this.#draft.add(sign)) return "";
    if (!this.#draft.complete) return gettext("Tap a card next");
    if (sign !== "=" || this.#cards.length < 2) return gettext("Tap a yellow sign next");
    if (equals === "total") {
      if (this.#cards.length < fewest) return gettext("Use all your cards");
      this.#pad = new Pad(12, operations.includes("/") ? "-/" : "-");
    }
    this.#equals = true;
    return "";
  }

  /** @returns {string | undefined} */
  #call() {
    const { equals, fewest } = this.#build;
    if (this.#pad && !this.#pad.complete) return gettext("Tap the number");
    if (this.#naming) {
      this.#place({ ...this.#naming, value: Number(this.#pad?.text) });
      this.#naming = this.#pad = null;
      return;
    }
    if (this.#totalIsNext) return this.#sign("=");
    if (equals && !this.#equals && this.#cards.length > 1) return gettext("Tap = next");
    if (this.#cards.length < fewest) {
      return say({ key: "refused.too-few-cards", params: { count: fewest } });
    }
    if (!this.#draft.complete || (equals === "card" && !this.#result))
      return gettext("Tap a card next");
    if ((this.#cover?.length ?? 0) < this.#laid.length) {
      this.#cover ??= [];
      return;
    }
    this.around.send({
      kind: "sum",
      tokens: this.#draft.read().tokens,
      equals: this.#result?.id,
      total: this.#pad?.text,
      named: this.#cards.filter(({ wild }) => wild).map(({ value }) => value),
      cover: this.#cover ?? [],
    });
    this.#cover = null;
    return;
  }

  /** After a wrong total, only the total needs doing again. */
  sent() {
    if (this.#pad) this.#pad.text = "";
    return !this.#pad;
  }

  /** @param {string} key */
  typed(key) {
    const { edit } = this.around;
    const pad = this.#pad;
    if (key === "Backspace") edit(() => this.#undo());
    else if (pad?.keys.includes(key)) edit(() => pad.add(key));
    else if (key === "=" && (pad || this.#equals || !this.#build.equals)) edit(() => this.#call());
    else if (!pad && this.#signs().includes(key)) edit(() => this.#sign(key));
    else return false;
    return true;
  }

  #text() {
    const typed = this.#pad ? this.#pad.text || "?" : "";
    const right = this.#result ? written(this.#result) : typed;
    const { text } = this.#draft.read();
    return pretty(this.#equals ? `${text} = ${right}` : text + typed);
  }

  /** The sum, and in High 5 a box for the total from the very start. */
  #written() {
    if (this.#build.equals !== "total") return this.#text() || gettext("Tap a card to start");
    const typing = this.#equals;
    const sum = typing ? pretty(this.#draft.read().text) : this.#text();
    const box = {
      class: classes("total-box", typing && "typing"),
      "data-unsaid": !typing,
    };
    return [
      sum || gettext("Tap a card to start"),
      h("span", { "data-unsaid": !typing }, " = "),
      h("span", box, pretty((typing && this.#pad?.text) || "?")),
    ];
  }

  #prompt() {
    if (this.#totalIsNext) return gettext("Tap =, then type your total");
    const next = this.#cover && this.#laid[this.#cover.length];
    if (next)
      return fill(gettext("Tap the line card that your %(value)s will cover"), {
        value: pretty(next.value),
      });
    if (!this.#naming)
      return this.#pad && !this.around.view().note ? gettext("What does it make?") : "";
    return this.#build.wild
      ? gettext("What number is the OY! card?")
      : gettext("Which prime is the OY! card?");
  }

  parts() {
    const { edit, mainButton } = this.around;
    const [text, pad] = [this.#text(), this.#pad];
    const undo = {
      class: "button",
      "aria-label": gettext("Undo"),
      onclick: () => edit(() => this.#undo()),
    };
    const line = h(
      "div",
      { key: "line", class: "sum-line" },
      h(
        "output",
        { class: classes(!text && "empty", text.length > 26 && "long"), dir: "ltr" },
        this.#written(),
      ),
      h("button", undo, "⌫"),
    );
    const signs = this.#signs().map((sign) =>
      h(
        "button",
        {
          class: classes("button", "()".includes(sign) && "bracket"),
          "data-key": sign,
          "aria-label": KEY_NAMES[sign]?.(),
          onclick: () => edit(() => this.#sign(sign)),
        },
        sign === "^" ? ["x", h("sup", {}, "y")] : pretty(sign),
      ),
    );
    const call = () => edit(() => this.#call());
    const named = {
      key: "named",
      class: "button primary oy",
      "aria-label": gettext("OK"),
      onclick: call,
    };
    return {
      prompt: this.#prompt(),
      line,
      keys: [
        pad?.draw((key) => edit(() => pad.add(key))) ??
          h("div", { key: "signs", class: "signs" }, signs),
        this.#naming ? h("button", named, "✓") : mainButton(call),
      ],
    };
  }
}
