/** `<oy-move>`: where a move is made. It draws the cards, keys and feedback of an `Input`. */

/** @import { Live } from "../live/screen.js" */
/** @import { Asking, Button, Message, Move, Pupil } from "../live/types.js" */
/** @import { Surround } from "./inputs/input.js" */

import { isPraise, say } from "../live/words.js";
import { cue } from "../sound/cues.js";
import { classes, h, render } from "../ui/dom.js";
import { grid } from "../ui/grid.js";
import { shownHands, spreads } from "../ui/spread.js";
import { countdown } from "../ui/timer.js";
import { keepFocus } from "./focus.js";
import { NameInput, PlaceInput } from "./inputs/board.js";
import { Input } from "./inputs/input.js";
import { AddLetterInput, LayLetterInput } from "./inputs/letter.js";
import { CallInput, LayInput, PickInput, SwapInput } from "./inputs/quick.js";
import { SumInput } from "./inputs/sum.js";
import { WordInput } from "./inputs/word.js";
import { buttonName, suggestions } from "./suggestions.js";
import { sumRule } from "./sum-rule.js";
import { readAloud } from "./supports.js";

/**
 * @typedef {object} Props
 * @property {Live} live
 * @property {(move: object) => Promise<Message | null>} play
 * @property {"plays" | "suggests" | "watches"} role
 * @property {Pupil[]} pupils
 */

const INPUTS = {
  sum: SumInput,
  pick: PickInput,
  lay: LayInput,
  call: CallInput,
  swap: SwapInput,
  word: WordInput,
  letter: LayLetterInput,
  add: AddLetterInput,
  place: PlaceInput,
  name: NameInput,
};

class MoveArea extends HTMLElement {
  /** @type {Props | null} */
  #props = null;
  /** @type {Surround} */
  #around = {
    view: () => /** @type {Props} */ (this.#props).live.view,
    edit: (change) => this.#tapped(change),
    send: (move) => this.#send(move),
    mainButton: (onclick) => this.#mainButton(onclick),
    buttons: () =>
      this.#actions.flatMap((each) => (each.kind === "press" ? [this.#button(each)] : [])),
  };
  #input = new Input(this.#around);
  /** The match, cue and kind of action. The input is reset when this changes. */
  #situation = "";
  #held = false;
  #hint = "";
  #hints = 0;
  #reminders = 0;
  #sending = false;
  #unlock = 0;

  /** @param {Props} props */
  set data(props) {
    // A pause hides the cards, and must not wipe a half-built sum.
    this.#held = Boolean(props.live.hold);
    if (this.#held) {
      render(this);
      return;
    }
    this.#props = props;
    const { match, view } = props.live;
    const situation = `${match.id}:${view.cue}:${this.#asking?.kind}`;
    if (situation !== this.#situation) {
      this.#situation = situation;
      this.#hint = "";
      this.#reminders = 0;
      this.#startOver(false);
    }
    this.#input.update();
    this.#draw();
  }

  connectedCallback() {
    document.addEventListener("keydown", this.#typed);
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.#typed);
  }

  #typed = (/** @type {KeyboardEvent} */ event) => {
    if (this.#held || event.ctrlKey || event.metaKey || event.repeat) return;
    if (this.#input.typed(event.key)) event.preventDefault();
  };

  get #actions() {
    return this.#props?.role === "watches" ? [] : (this.#props?.live.view.actions ?? []);
  }

  get #asking() {
    return /** @type {Asking | undefined} */ (this.#actions.find(({ kind }) => kind !== "press"));
  }

  get swapping() {
    return this.#input instanceof SwapInput;
  }

  /** The taps so far, for the pointing hand. Null while this tablet can tap nothing. */
  get taps() {
    const idle = this.#sending || this.#lockedFor > 0 || !this.#actions.length;
    return idle ? null : this.#input.taps;
  }

  get #lockedFor() {
    const plays = this.#props?.role === "plays";
    return plays ? (this.#asking?.locked_until ?? 0) - (this.#props?.live.now() ?? 0) : 0;
  }

  /** @param {boolean} swapping */
  #startOver(swapping) {
    const kind = swapping ? "swap" : this.#asking?.kind;
    this.#input = new (kind ? INPUTS[kind] : Input)(this.#around);
    this.#input.update();
  }

  /** @param {() => string | undefined | void} change */
  #edit(change) {
    if (this.#sending) return;
    const asking = () => this.querySelector(".feedback .ask")?.textContent ?? "";
    const asked = asking();
    this.#hint = change() || "";
    this.#hints++;
    this.#draw();
    readAloud(this.#hint || (asking() === asked ? "" : asking()));
  }

  /** @param {() => string | undefined | void} change */
  #tapped(change) {
    if (!this.#sending) cue("tap");
    this.#edit(change);
  }

  /** @param {Move} move */
  async #send(move) {
    if (this.#sending || !this.#props) return;
    const { play, role } = this.#props;
    const situation = this.#situation;
    this.#sending = true;
    this.#draw();
    const refusal = await play(move);
    this.#sending = false;
    const same = situation === this.#situation;
    const blocked = this.#around.view().note?.key === "note.blocked-word";
    const taken = !refusal && move.kind !== "press" && (this.#input.sent() || blocked);
    const wrongSkill = refusal?.key === "refused.use-skill";
    this.#reminders += Number(wrongSkill);
    if (same && (taken || wrongSkill || refusal?.key === "note.unknown-word"))
      this.#startOver(false);
    const sent = role === "suggests" && move.button !== "hint" ? gettext("Sent to your team") : "";
    this.#edit(() => (refusal ? say(refusal) : same ? sent : ""));
  }

  /** @param {() => void} onclick */
  #mainButton(onclick) {
    const locked = this.#lockedFor > 0;
    const label = this.#props?.role === "suggests" ? "💡 OY!" : "OY!";
    // Keyed by its cue, so that a tap which began on the last card cannot land on the next.
    const key = `main-${this.#props?.live.view.cue}`;
    const props = { key, class: "button primary oy", disabled: locked || !this.#asking, onclick };
    return h("button", props, locked ? countdown(() => this.#lockedFor) : label);
  }

  /** @param {Button} action */
  #button({ name, card }) {
    const onclick = () => {
      if (name === "swap") this.#edit(() => this.#startOver(!this.swapping));
      else this.#send({ kind: "press", button: name, card });
    };
    const pressed = name === "swap" ? this.swapping : undefined;
    const props = { key: `${name}${card}`, class: `button aside ${name}`, "aria-pressed": pressed };
    return h(
      "button",
      { ...props, "data-press": name, onclick },
      buttonName(name, this.#around.view()),
    );
  }

  /** @param {string} prompt */
  #feedback(prompt) {
    const note = this.#props?.live.view.note;
    if (this.#sending) return h("span", { key: "sending" }, gettext("Checking…"));
    if (this.#hint) return h("span", { key: this.#hints }, this.#hint);
    if (prompt) return h("span", { key: prompt, class: "ask" }, prompt);
    const text = note && say(note);
    return text && h("span", { key: text, class: isPraise(note) && "right" }, text);
  }

  #draw() {
    if (!this.#props || this.#held) return;
    const { live, role, pupils } = this.#props;
    const [input, view, lockedFor] = [this.#input, live.view, this.#lockedFor];
    clearTimeout(this.#unlock);
    if (lockedFor > 0) this.#unlock = setTimeout(() => this.#draw(), lockedFor + 10);

    const { prompt = "", line, keys, sheet, board } = input.parts();
    const zones = spreads(view, (zone) => {
      if (!input.zones.includes(zone)) return undefined;
      return {
        tap: (face) => this.#tapped(() => input.tap(face, zone)),
        chosen: (face) => input.chosen(face),
      };
    });
    const hands = shownHands(live);
    const buttons = sheet ? [] : this.#around.buttons();
    // With no cards to tap, OY! fills the area, and stays in place between calls.
    const calling = !zones.length && !hands;
    const spotting = this.#asking?.kind === "call";
    const advised = ["captain", "showcase"].includes(live.match.format);
    const keyless = !keys && !sheet;
    const resting = keyless && lockedFor > 0 && countdown(() => this.#lockedFor);
    this.classList.toggle("typing", Boolean(sheet));
    this.parentElement?.toggleAttribute("data-typing", Boolean(sheet));
    this.classList.toggle("covered", Boolean(sheet) && input instanceof WordInput);
    render(
      this,
      grid(view, board),
      advised && suggestions(view, pupils, role === "plays" ? (move) => this.#send(move) : null),
      sumRule(view, this.#reminders),
      h("p", { key: "feedback", class: "feedback", role: "status" }, this.#feedback(prompt)),
      line,
      !calling &&
        h(
          "div",
          { key: "zones", class: classes("zones", lockedFor > 0 && keyless && "locked") },
          zones,
          hands,
        ),
      h(
        "div",
        { key: "keys", class: classes("keys", calling ? "huge" : spotting && "call") },
        h("div", { key: "asides", class: "asides" }, buttons, resting),
        keys ?? (calling && this.#mainButton(() => {})),
      ),
      sheet,
    );
    keepFocus();
  }
}

customElements.define("oy-move", MoveArea);
