/** The solo check: whose turn it is, and one question at a time. */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson, Pupil } from "../live/types.js" */
/** @import { Child, Shape } from "../ui/dom.js" */
/** @import { Play } from "./scenes.js" */

import { pretty, say } from "../live/words.js";
import { classes, h, render } from "../ui/dom.js";
import { phaseTimer } from "../ui/timer.js";
import { keepTyped, typedFor } from "./half-typed.js";
import { MOST_LETTERS } from "./inputs/keyboard.js";
import { tile } from "./practice.js";
import { scene } from "./scenes.js";
import { dictate, speak } from "./speech.js";
import "./dictation.js";

const MOST_DIGITS = 3;
const PEEK_MS = 3000;

/** @param {Live} live */
export const isCheck = ({ view }) => view.status.key.startsWith("check.");

/**
 * @param {Lesson} lesson
 * @param {Pupil[]} ours
 * @param {(pupil: number) => void} start
 * @param {Child} afterwards
 */
export function whoseCheck(
  { check = "", check_labels: labels, checked = [] },
  ours,
  start,
  afterwards,
) {
  const left = ours.filter(({ id }) => !checked.includes(id));
  if (!left.length) return scene("✅", gettext("All done!"), afterwards);
  return scene(
    labels?.[check]?.picture ?? "",
    ours.length > 1 ? gettext("One at a time. Whose turn is it?") : gettext("Tap your name"),
    h(
      "div",
      { key: "menu", class: "menu" },
      left.map(({ id, name, emoji }) => tile(emoji, name, () => start(id))),
    ),
  );
}

class Check extends HTMLElement {
  /** @type {{live: Live, play: Play, voice: string, afterwards: Child} | null} */
  #props = null;
  #cue = -1;
  #typed = "";
  #sent = false;
  #peeking = false;
  #voiced = true;
  /** The deadline of a question timed on the tablet, and the timeout that submits it. */
  #due = { at: 0, timer: 0 };

  /** @param {{live: Live, play: Play, voice: string, afterwards: Child}} props */
  set data(props) {
    this.#props = props;
    if (this.#asked && props.live.view.cue !== this.#cue) {
      this.#cue = props.live.view.cue;
      this.#typed = typedFor(props.live);
      this.#sent = this.#peeking = false;
      if (this.#asked.spoken) this.#hear();
      this.#time(this.#asked.within);
    }
    this.#draw();
  }

  connectedCallback() {
    document.addEventListener("keydown", this.#key);
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.#key);
    clearTimeout(this.#due.timer);
  }

  /** @param {number | undefined} ms */
  #time(ms) {
    clearTimeout(this.#due.timer);
    if (!ms) return;
    const timer = setTimeout(() => this.#send({ kind: "name", word: this.#typed }), ms);
    this.#due = { at: performance.now() + ms, timer };
  }

  #timer() {
    const whole = this.#asked?.within;
    if (!whole) return this.#props && phaseTimer(this.#props.live);
    const data = { left: () => this.#due.at - performance.now(), whole };
    return h("oy-timer", { key: `question-${this.#cue}`, "data-style": "bar", data });
  }

  get #asked() {
    const view = this.#props?.live.view;
    return view?.dictated ? undefined : view?.actions?.find((each) => each.kind === "answer");
  }

  get #keys() {
    return this.#props?.live.view.alphabet || "1234567890";
  }

  #hear = () => {
    this.#voiced = dictate(this.#asked ?? {}, this.#props?.voice ?? "en");
    if (!this.#voiced) this.#peek();
  };

  /** Shows the word briefly. The answer is then recorded as hinted. */
  #peek = () => {
    const cue = this.#cue;
    this.#props?.play({ kind: "press", button: "hint" });
    this.#peeking = true;
    this.#draw();
    setTimeout(() => {
      if (cue === this.#cue) this.#peeking = false;
      this.#draw();
    }, PEEK_MS);
  };

  #key = (/** @type {KeyboardEvent} */ event) => {
    const { key, ctrlKey, metaKey, target } = event;
    const ours = target instanceof HTMLButtonElement && !target.closest(".check-keys");
    if (!this.#asked || ctrlKey || metaKey || (key === "Enter" && ours)) return;
    if (key === "Enter" && this.#typed) this.#send({ kind: "name", word: this.#typed });
    else if (key === "Backspace") this.#type(this.#typed.slice(0, -1));
    else if (Array.from(this.#keys).includes(key.toLowerCase())) this.#add(key.toLowerCase());
    else return;
    event.preventDefault();
  };

  /** @param {string} key */
  #add(key) {
    const most = this.#asked?.spoken ? MOST_LETTERS : MOST_DIGITS;
    if (this.#typed.length < most) this.#type(this.#typed + key);
  }

  /** @param {string} text */
  #type(text) {
    if (!this.#props || !this.#asked || this.#sent) return;
    this.#typed = text;
    keepTyped(this.#props.live, text);
    this.#peeking = false;
    this.#draw();
  }

  /** @param {object} move */
  async #send(move) {
    if (!this.#asked || this.#sent) return;
    this.#sent = true;
    this.#draw();
    if (await this.#props?.play(move)) this.#sent = false;
    this.#draw();
  }

  #draw() {
    if (!this.#props) return;
    const { live, play, voice, afterwards } = this.#props;
    const { view } = live;
    if (view.dictated) return render(this, h("oy-dictation", { data: this.#props }));
    if (view.phase === "over") return render(this, scene("👏", say(view.status), afterwards));
    if (view.phase === "ready") {
      const onclick = () => {
        // Unlock speech: an iPad allows it only after one call inside a tap.
        if (view.alphabet) speak(" ", voice);
        play({ kind: "press", button: "ready" });
      };
      const go = h(
        "button",
        { class: "button large primary", "data-press": "ready", onclick },
        gettext("Start"),
      );
      return render(this, scene(view.picture ?? "", say(view.status), go));
    }
    const key = (/** @type {string} */ label, /** @type {() => void} */ onclick, more = {}) =>
      h("button", { key: label, class: "button", onclick, ...more }, label);
    const ready = Boolean(this.#asked && this.#typed && !this.#sent);
    render(
      this,
      h("div", { key: "time", class: "time" }, this.#timer()),
      h("div", { key: "question", class: "question", role: "status" }, this.#question(key)),
      h(
        "div",
        { key: "line", class: "sum-line" },
        h("output", { class: "spelled" }, (this.#asked || view.note) && this.#typed),
        key("⌫", () => this.#type(this.#typed.slice(0, -1)), { "aria-label": gettext("Undo") }),
      ),
      h(
        "div",
        { key: "keys", class: classes("check-keys letter-keys", !view.alphabet && "digits") },
        Array.from(this.#keys, (each) => key(each, () => this.#add(each))),
      ),
      h(
        "div",
        { key: "send", class: "keys" },
        view.timer &&
          key(gettext("I don’t know"), () => this.#send({ kind: "press", button: "pass" }), {
            class: "button aside",
          }),
        key("OY!", () => this.#send({ kind: "name", word: this.#typed }), {
          class: "button primary oy",
          disabled: !ready,
        }),
      ),
    );
  }

  /** @param {(label: string, onclick: () => void, more?: object) => Shape} key */
  #question(key) {
    const [asked, view] = [this.#asked, this.#props?.live.view];
    if (asked && !asked.spoken) {
      const sum = h("b", { dir: "ltr" }, `${pretty(asked.question)} = ?`);
      return [view && asked.within ? h("p", {}, say(view.status)) : null, sum];
    }
    if (asked && this.#peeking) {
      return [
        h("p", {}, gettext("Look, then spell it")),
        h("b", { "data-unsaid": "" }, asked.written),
      ];
    }
    if (asked) {
      const hear = key(`🔊 ${gettext("Hear it again")}`, this.#hear, { class: "button large" });
      return [
        asked.gapped && h("p", { key: "gapped", class: "gapped" }, asked.gapped),
        h("div", { class: "row" }, this.#voiced && hear, key(gettext("Show me"), this.#peek)),
      ];
    }
    if (!view?.note) return h("b", { key: "gap", "aria-hidden": "true" }, "· · ·");
    const { question = "", solution = "" } = view?.note?.params ?? {};
    const answer = view?.alphabet ? String(solution) : `${pretty(question)} = ${solution}`;
    if (view?.note?.key === "check.right") return h("b", { key: "right" }, `✅ ${answer}`);
    const alike = view?.note?.key === "check.alike";
    const words = alike ? gettext("They sound the same! This one is") : gettext("Not yet. It is");
    return [h("p", {}, words), h("b", { key: "shown", class: "correction" }, answer)];
  }
}

customElements.define("oy-check", Check);
