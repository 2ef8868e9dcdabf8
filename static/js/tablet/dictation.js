/** Learn and the spelling test: a list of words, one at a time. */

/** @import { Live } from "../live/screen.js" */
/** @import { Dictated } from "../live/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Play } from "./scenes.js" */

import { fill, say } from "../live/words.js";
import { classes, h, render } from "../ui/dom.js";
import { keepTyped, typedFor } from "./half-typed.js";
import { MOST_LETTERS } from "./inputs/keyboard.js";
import { withoutResult } from "./result.js";
import { scene } from "./scenes.js";
import { canSpeak, dictate, saySample, speak } from "./speech.js";

const LONG_WORD = 11;

/**
 * @param {string} label
 * @param {() => void} onclick
 */
const key = (label, onclick, more = {}) =>
  h("button", { key: label, class: "button", onclick, ...more }, label);

/** "ß" has no capital of its own. @param {string} letter */
const capital = (letter) =>
  letter.toUpperCase().toLowerCase() === letter ? letter.toUpperCase() : letter;

class Dictation extends HTMLElement {
  /** @type {{live: Live, play: Play, voice: string, afterwards: Child} | null} */
  #props = null;
  #step = "";
  #typed = "";
  #shifted = false;
  #sent = false;
  #voiced = true;
  #showingMarks = false;

  /** @param {{live: Live, play: Play, voice: string, afterwards: Child}} props */
  set data(props) {
    this.#props = props;
    const { cue, phase } = props.live.view;
    const step = `${cue}:${phase}:${Boolean(this.#asked)}`;
    if (step !== this.#step) {
      this.#step = step;
      this.#typed = this.#asked ? typedFor(props.live) : "";
      this.#sent = this.#shifted = false;
      if (phase === "play") this.#hear();
    }
    this.#draw();
  }

  connectedCallback() {
    document.addEventListener("keydown", this.#key);
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.#key);
  }

  get #asked() {
    return this.#props?.live.view.actions?.find((each) => each.kind === "answer");
  }

  #hear = () => {
    const { shown: written, sentence, silent } = this.#props?.live.view.dictated ?? {};
    const words = this.#asked ?? { written, sentence };
    this.#voiced = !silent && dictate(words, this.#props?.voice ?? "en");
    this.#draw();
  };

  #key = (/** @type {KeyboardEvent} */ event) => {
    const { key: pressed, ctrlKey, metaKey, altKey, target } = event;
    const elsewhere = target instanceof HTMLButtonElement && !target.closest(".check-keys");
    // Windows reports AltGr, which types accents, as Ctrl with Alt.
    if (!this.#asked || (ctrlKey && !altKey) || metaKey) return;
    const letter = pressed.replace("’", "'");
    const keys = Array.from(this.#props?.live.view.alphabet ?? "");
    if (pressed === "Enter" && this.#typed && !elsewhere) this.#send(this.#answer);
    else if (pressed === "Backspace") this.#type(this.#typed.slice(0, -1));
    else if (keys.includes(letter.toLowerCase())) this.#add(letter);
    else return;
    event.preventDefault();
  };

  get #answer() {
    return { kind: "name", word: this.#typed };
  }

  /** @param {string} letter */
  #add(letter) {
    const added = this.#shifted ? capital(letter) : letter;
    this.#shifted = false;
    this.#type((this.#typed + added).slice(0, MOST_LETTERS));
  }

  /** @param {string} text */
  #type(text) {
    if (this.#props && this.#asked && !this.#sent) {
      this.#typed = text;
      keepTyped(this.#props.live, text);
    }
    this.#draw();
  }

  /** @param {object} move */
  async #send(move) {
    if (this.#sent) return;
    this.#sent = true;
    this.#draw();
    if (await this.#props?.play(move)) this.#sent = false;
    this.#draw();
  }

  #press = (/** @type {string} */ button) => this.#send({ kind: "press", button });

  #draw() {
    const dictated = this.#props?.live.view.dictated;
    if (!this.#props || !dictated) return;
    const { live, voice, afterwards } = this.#props;
    const { view } = live;
    if (["check.marked", "check.tried"].includes(view.status.key)) {
      return render(this, this.#marked(dictated, say(view.status), afterwards));
    }
    if (view.phase === "over") {
      const picture = dictated.marks ? "" : "👏";
      return render(this, scene(picture, say(view.status), ownMarks(dictated), afterwards));
    }
    if (view.phase === "ready") {
      const start = () => {
        // Unlock speech: an iPad allows it only after one call inside a tap.
        speak(" ", voice);
        this.#press("ready");
      };
      const go = key(gettext("Start"), start, {
        class: "button large primary",
        "data-press": "ready",
      });
      const sample =
        !dictated.silent &&
        canSpeak(voice) &&
        key(`🔊 ${gettext("Try the sound")}`, () => saySample(voice));
      return render(this, scene(view.picture ?? "", say(view.status), go, sample));
    }
    const { number = 0, count } = dictated;
    const soFar = fill(gettext("Word %(number)s of %(count)s"), { number, count });
    render(
      this,
      h("p", { key: "so-far", class: "so-far" }, soFar),
      h(
        "div",
        { key: "question", class: "question", role: "status", tabindex: "0" },
        this.#question(dictated),
      ),
      dictated.shown ? this.#goOn() : this.#keyboard(view.alphabet ?? ""),
    );
  }

  /**
   * Marks stay hidden until asked for, since a partner may take the same test next.
   * @param {Dictated} dictated
   * @param {string} score
   * @param {Child} afterwards
   */
  #marked(dictated, score, afterwards) {
    const shown = this.#showingMarks;
    const turnOver = () => {
      this.#showingMarks = !shown;
      this.#draw();
    };
    const label = shown ? `🙈 ${gettext("Hide my words")}` : `👀 ${gettext("Show my words")}`;
    const props = { key: "turn-over", class: "button large", "aria-expanded": String(shown) };
    const buttons = h(
      "div",
      { key: "then", class: "row marks-buttons" },
      key(label, turnOver, props),
      shown ? afterwards : withoutResult(afterwards),
    );
    if (shown) return scene("", score, ownMarks(dictated), buttons);
    const advice = h("p", { key: "advice" }, gettext("Your words are just for you to see."));
    return scene("👏", gettext("All done!"), advice, buttons);
  }

  /** @param {Dictated} dictated */
  #question({ shown, sentence, compared }) {
    const { view } = this.#props?.live ?? {};
    const hear =
      this.#voiced && key(`🔊 ${gettext("Hear it again")}`, this.#hear, { class: "button large" });
    const line = (/** @type {string} */ text, more = {}) => h("p", { key: text, ...more }, text);
    const inSentence = (text = "") => text && line(text, { class: "gapped", dir: "auto" });
    if (compared) return [line(gettext("Not yet. Look at each letter.")), comparison(compared)];
    if (shown) {
      const size = { key: "word", class: classes(shown.length > LONG_WORD && "long") };
      if (view?.phase === "result") return h("b", size, `✅ ${shown}`);
      const word = h("b", size, shown);
      return [line(gettext("Look at it, and say it")), word, inSentence(sentence), hear];
    }
    if (!this.#asked) return null;
    const unheard =
      view?.status.key === "check.learn-words"
        ? gettext("Now write it")
        : `👂 ${gettext("Listen to your teacher")}`;
    return [inSentence(this.#asked.gapped), hear || line(unheard)];
  }

  #goOn() {
    /** @type {Record<string, string>} */
    const labels = {
      cover: `🙈 ${gettext("Cover it")}`,
      again: `🔁 ${gettext("Have another go")}`,
      next: gettext("Next word"),
    };
    const buttons = (this.#props?.live.view.actions ?? []).map(
      (each) =>
        each.kind === "press" &&
        key(labels[each.name] ?? "", () => this.#press(each.name), {
          class: "button large primary",
          "data-press": each.name,
        }),
    );
    return h("div", { key: "go-on", class: "keys alone" }, buttons);
  }

  /** @param {string} alphabet */
  #keyboard(alphabet) {
    const waiting = !this.#asked || this.#sent;
    /** @type {Record<string, string>} */
    const names = { "'": gettext("Apostrophe"), "-": gettext("Hyphen") };
    const shift = () => {
      this.#shifted = !this.#shifted;
      this.#draw();
    };
    return [
      h(
        "div",
        { key: "line", class: "sum-line" },
        h(
          "output",
          { class: classes("spelled", this.#typed.length > LONG_WORD && "long") },
          this.#typed,
        ),
        key("⌫", () => this.#type(this.#typed.slice(0, -1)), { "aria-label": gettext("Undo") }),
      ),
      h(
        "div",
        { key: "keys", class: "check-keys letter-keys" },
        Array.from(alphabet, (each) =>
          key(this.#shifted ? capital(each) : each, () => this.#add(each), {
            key: each,
            "aria-label": names[each],
          }),
        ),
        key("⬆ ABC", shift, {
          class: "button capital",
          "aria-label": `ABC: ${gettext("Capital letter")}`,
          "aria-pressed": String(this.#shifted),
        }),
      ),
      h(
        "div",
        { key: "send", class: "keys" },
        key(gettext("I don’t know"), () => this.#press("pass"), {
          class: "button aside",
          disabled: waiting,
        }),
        key("OY!", () => this.#send(this.#answer), {
          class: "button primary oy",
          disabled: waiting || !this.#typed,
        }),
      ),
    ];
  }
}

/** What was typed, above what is right. @param {[string, string][]} letters */
function comparison(letters) {
  const row = (/** @type {0 | 1} */ side, /** @type {string} */ picture, name = "") =>
    h(
      "tr",
      { class: side ? "right-row" : "typed-row" },
      h("th", { scope: "row" }, h("span", { role: "img", "aria-label": name }, picture)),
      letters.map((pair) =>
        h("td", { class: classes(pair[0] !== pair[1] && "differs") }, pair[side]),
      ),
    );
  return h(
    "table",
    { key: "compared", class: "compared", vars: { letters: letters.length } },
    h("tbody", {}, row(0, "✏️", gettext("You wrote")), row(1, "✅", gettext("It is"))),
  );
}

/** @param {Dictated} dictated */
function ownMarks({ marks }) {
  const items = marks?.map(({ written, typed, right }) =>
    h(
      "li",
      {},
      h(
        "span",
        { role: "img", "aria-label": right ? gettext("Right") : gettext("One to learn") },
        right ? "✅" : "👀",
      ),
      h("b", {}, written),
      !right && typed && h("s", {}, typed),
    ),
  );
  const list = { key: "marks", class: "own-marks", tabindex: "0" };
  return items && h("ul", { ...list, "aria-label": gettext("Your words") }, items);
}

customElements.define("oy-dictation", Dictation);
