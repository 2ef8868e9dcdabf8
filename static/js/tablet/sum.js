/** The hand, and the keys for building a sum from it. It never says whether the sum is right. */

/** @import { Live } from "../live/screen.js" */
/** @import { BuildSum, Button, Card, Message } from "../live/types.js" */

import { pretty, say } from "../live/words.js";
import { card } from "../ui/card.js";
import { classes, h, render } from "../ui/dom.js";
import { countdown } from "../ui/timer.js";
import { Draft } from "./draft.js";

/** @typedef {{live: Live, build: BuildSum, play: (move: object) => Promise<Message | null>}} Props */

/** @type {Record<string, () => string>} */
const KEY_NAMES = {
  "+": () => gettext("plus"),
  "-": () => gettext("minus"),
  "*": () => gettext("times"),
  "/": () => gettext("divided by"),
  "(": () => gettext("open bracket"),
  ")": () => gettext("close bracket"),
};

/** Outlives the element, so that a pause does not wipe a half-built sum. */
let kept = { cue: "", draft: new Draft() };
const DOUBLE_TAP_MS = 350;

class SumBuilder extends HTMLElement {
  /** @type {Props | null} */
  #props = null;
  #picked = { id: -1, at: 0 };
  #hint = "";
  #hints = 0;
  #sending = false;
  #unlock = 0;

  /** @param {Props} props */
  set data(props) {
    this.#props = props;
    const cue = `${props.live.match.id}:${props.live.view.cue}`;
    if (kept.cue !== cue) kept = { cue, draft: new Draft() };
    this.#draw();
  }

  get #draft() {
    return kept.draft;
  }

  connectedCallback() {
    document.addEventListener("keydown", this.#typed);
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.#typed);
  }

  #typed = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "Backspace") this.#edit(() => this.#draft.undo());
    else if (event.key === "=") this.#call();
    else if (this.#keys().includes(event.key)) this.#sign(event.key);
    else return;
    event.preventDefault();
  };

  #keys() {
    const operations = this.#props?.build.operations ?? "";
    return [...operations, ...(operations.includes("*") ? "()" : "")];
  }

  /** @param {() => string | undefined | void} change Returns a hint, if the tap did not fit. */
  #edit(change) {
    if (this.#sending) return;
    this.#hint = change() || "";
    this.#hints++;
    this.#draw();
  }

  /** @param {Card} face */
  #pick(face) {
    const { id, at } = this.#picked;
    this.#picked = { id: face.id, at: performance.now() };
    const taken = this.#draft.cards.some((each) => each.id === face.id);
    if (taken && id === face.id && this.#picked.at - at < DOUBLE_TAP_MS) return;
    this.#edit(() => {
      if (taken) return this.#draft.takeBack(face);
      if (this.#draft.complete && this.#props?.build.operations === "+") this.#draft.add("+");
      return this.#draft.add(face) ? "" : gettext("Tap a yellow sign next");
    });
  }

  /** @param {string} sign */
  #sign(sign) {
    this.#edit(() => {
      if (this.#draft.add(sign)) return "";
      return this.#draft.complete ? gettext("Tap a yellow sign next") : gettext("Tap a card next");
    });
  }

  #call() {
    const fewest = this.#props?.build.fewest ?? 2;
    if (this.#draft.cards.length < fewest) {
      this.#edit(() => say({ key: "refused.too-few-cards", params: { count: fewest } }));
    } else if (!this.#draft.complete) {
      this.#edit(() => gettext("Tap a card next"));
    } else if (this.#lockedFor() <= 0) {
      this.#send({ kind: "sum", tokens: this.#draft.read().tokens });
    }
  }

  /** @param {object} move */
  async #send(move) {
    if (this.#sending || !this.#props) return;
    this.#sending = true;
    this.#draw();
    const refusal = await this.#props.play(move);
    this.#sending = false;
    if (!refusal) kept.draft = new Draft();
    this.#edit(() => (refusal ? say(refusal) : ""));
  }

  #lockedFor() {
    return this.#props ? (this.#props.build.locked_until ?? 0) - this.#props.live.now() : 0;
  }

  #feedback() {
    const note = this.#props?.live.view.note;
    if (this.#sending) return h("span", { key: "sending" }, gettext("Checking…"));
    if (this.#hint) return h("span", { key: this.#hints }, this.#hint);
    const text = note && say(note);
    return text && h("span", { key: text, class: note.key === "note.right" && "right" }, text);
  }

  #draw() {
    if (!this.#props) return;
    const { view } = this.#props.live;
    const hand = view.zones?.find((zone) => zone.name === "hand")?.cards ?? [];
    const other = /** @type {Button | undefined} */ (view.actions?.find((a) => a.kind === "press"));
    const { text } = this.#draft.read();
    const lockedFor = this.#lockedFor();
    clearTimeout(this.#unlock);
    if (lockedFor > 0) this.#unlock = setTimeout(() => this.#draw(), lockedFor + 10);

    const line = h(
      "div",
      { key: "line", class: "sum-line" },
      h(
        "output",
        { class: classes(!text && "empty", text.length > 26 && "long"), dir: "ltr" },
        text || gettext("Tap a card to start"),
      ),
      h(
        "button",
        {
          class: "button",
          "aria-label": gettext("Undo"),
          onclick: () => this.#edit(() => this.#draft.undo()),
        },
        "⌫",
      ),
    );
    const signs = this.#keys().map((sign) =>
      h(
        "button",
        {
          class: classes("button", "()".includes(sign) && "bracket"),
          "aria-label": KEY_NAMES[sign]?.(),
          onclick: () => this.#sign(sign),
        },
        pretty(sign),
      ),
    );
    const keys = h(
      "div",
      { key: "keys", class: "keys" },
      // It keeps its place when it is not on offer, so that nothing else moves.
      h(
        "button",
        {
          class: classes("button pass", !other && "absent"),
          onclick: () => this.#send({ kind: "press", button: other?.name }),
        },
        other?.name === "done" ? gettext("We’re done") : gettext("Pass"),
      ),
      h("div", { class: "signs" }, signs),
      h(
        "button",
        { class: "button primary oy", disabled: lockedFor > 0, onclick: () => this.#call() },
        lockedFor > 0 ? countdown(() => this.#lockedFor()) : "OY!",
      ),
    );
    const cards = h(
      "div",
      {
        key: "hand",
        class: "hand",
        role: "group",
        "aria-label": gettext("Your cards"),
        vars: { cards: hand.length, half: Math.max(4, Math.ceil(hand.length / 2)) },
      },
      hand.map((face) => {
        const used = this.#draft.cards.some(({ id }) => id === face.id);
        const props = { key: face.id, "aria-pressed": used, onclick: () => this.#pick(face) };
        return h("button", props, card(face, view.dots));
      }),
    );
    render(
      this,
      h("p", { class: "feedback", role: "status" }, this.#feedback()),
      line,
      cards,
      keys,
    );
  }
}

customElements.define("oy-sum", SumBuilder);
