/**
 * The pointing hand, which talks a child through their first move with each kind of input.
 * `steps.js` chooses what to point at, and `pointer.js` draws it.
 *
 * In the practice round it follows a right move from the server. Otherwise it is given no answer,
 * and shows only where to tap. One move that is not wrong ends it. The server stores that for the
 * child (`met`), so it holds on any tablet. The hand speaks even when read-aloud is off.
 */

/** @import { Live, LessonScreen } from "../live/screen.js" */
/** @import { Asking, Answer, Button, Move, View } from "../live/types.js" */
/** @import { Tap } from "../tablet/inputs/input.js" */

import { tell } from "../tablet/speech.js";
import { readsAloud } from "../tablet/supports.js";
import { offerHand } from "./dock.js";
import { point } from "./pointer.js";
import { prompts } from "./prompts.js";
import { elsewhere, following, GUIDES } from "./steps.js";

/** Polling interval, since cards move and screens rotate. */
const POLL_MS = 250;
/** Outside the practice round, the hand appears unasked for at most this many turns. */
const MOST_TURNS = 3;
const TASK =
  ".prompt h1, .middle .target, oy-move .given, .scene > h1, .picker > h1, .question > *:not(.row)";

/**
 * The name under which an input is stored as `met`. Variants that work differently get their own.
 * @param {Asking | Answer | Button} action
 * @param {View} view
 */
function nameOf(action, view) {
  if (action.kind === "press") return `press-${action.name}`;
  if (action.kind === "answer") return view.alphabet ? "answer-word" : "answer";
  if (action.kind !== "sum" || !action.equals) return action.kind;
  return action.zones?.includes("line") ? "sum-line" : `sum-${action.equals}`;
}

export class Hand {
  #screen;
  /** @type {Live | undefined} */
  #live;
  /** @type {Set<string>} Each pupil and input that the server has been told of. */
  #told = new Set();
  /** @type {Map<string, Set<number>>} By match and input, the cues that it has come for. */
  #turns = new Map();
  /** @type {{about: string, wanted: boolean} | null} The child's choice with the hand button. */
  #asked = null;
  /** @type {{of: string, move?: Move, come: boolean}} */
  #example = { of: "", come: true };
  #said = { about: "", words: "" };
  #showing = false;
  #timer = 0;

  /** @param {LessonScreen} screen */
  constructor(screen) {
    this.#screen = screen;
    for (const event of ["click", "keydown", "resize"])
      addEventListener(event, () => this.#updateIn(0));
  }

  /** @param {Live | undefined} live The game, if it is on show. */
  follow(live) {
    this.#live = live;
    this.#update();
  }

  /**
   * Call when the table has taken a move that was not wrong.
   * @param {Live} live As it was when the move was made.
   * @param {Partial<Move>} move
   */
  played({ view, match }, move) {
    const pressed = move.kind === "press" && move.button !== "oy";
    const action = view.actions?.find((each) =>
      each.kind === "press" ? each.name === move.button : !pressed,
    );
    if (!action) return;
    const input = nameOf(action, view);
    const newcomers = this.#newTo(input, match);
    for (const pupil of newcomers) this.#told.add(`${pupil} ${input}`);
    if (newcomers.length) this.#screen.connection.ask({ type: "met", input });
    this.#asked = null;
    this.#update();
  }

  /**
   * @param {string} input
   * @param {Live["match"]} match
   */
  #newTo(input, match) {
    const { ours = [], met = {}, seat } = this.#screen.lesson ?? {};
    const seated = ours.filter((pupil) => match.sides[seat ?? 0]?.pupils?.includes(pupil));
    return (seated.length ? seated : ours).filter(
      (pupil) => !(met[pupil]?.split(" ").includes(input) || this.#told.has(`${pupil} ${input}`)),
    );
  }

  /** What the children are being asked for, and what they have tapped so far. */
  #task() {
    const live = this.#live;
    const actions = live?.view.actions ?? [];
    const action =
      actions.find(({ kind }) => kind !== "press") ??
      actions.find((each) => each.kind === "press" && each.name === "agree") ??
      actions[0];
    if (!live || !action) return null;
    const area = /** @type {{taps?: Tap[] | null, swapping?: boolean} | null} */ (
      this.#screen.querySelector("oy-move")
    );
    if (area?.taps === null) return null;
    const taps = area?.taps ?? Array.from(this.#screen.querySelector("output")?.textContent ?? "");
    const input = nameOf(action, live.view);
    const kind = area?.swapping ? "swap" : action.kind;
    return { live, action, kind, taps, input, about: `${live.match.id} ${input}` };
  }

  /**
   * @param {Live} live
   * @param {string} input
   * @param {string} about
   */
  #isDue({ view, match }, input, about) {
    if (!this.#newTo(input, match).length) return false;
    if (view.round === 0 && view.zones) return true;
    const turns = this.#turns.get(about) ?? new Set();
    if (turns.size < MOST_TURNS) this.#turns.set(about, turns.add(view.cue));
    return turns.has(view.cue);
  }

  /**
   * The practice round's example move, fetched again whenever the cards change.
   * @param {Live} live
   */
  #exampleIn({ view, match }) {
    if (view.round !== 0 || !view.zones) return { come: true, move: undefined };
    const of = JSON.stringify([match.id, view.cue, view.zones, view.actions]);
    if (this.#example.come && this.#example.of !== of) this.#fetch(of, match.id);
    return this.#example.of === of ? this.#example : { come: false, move: undefined };
  }

  /**
   * @param {string} of
   * @param {number} match
   */
  async #fetch(of, match) {
    this.#example = { of, come: false };
    this.#screen.example = null;
    await this.#screen.connection.ask({ type: "example", match });
    const { example } = /** @type {LessonScreen} */ (this.#screen);
    this.#example = { of, come: true, move: example?.move };
    this.#update();
  }

  /** @param {number} ms */
  #updateIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#update(), ms);
  }

  #about() {
    return this.#task()?.about ?? this.#screen.querySelector("h1")?.textContent ?? "";
  }

  #toggle = () => {
    this.#asked = { about: this.#about(), wanted: !this.#showing };
    this.#said = { about: "", words: "" };
    this.#update();
  };

  /** Decides whether to show the hand and where, and speaks its step. */
  #update() {
    const [task, about] = [this.#task(), this.#about()];
    if (this.#asked?.about !== about) this.#asked = null;
    const wanted =
      this.#asked?.wanted ?? Boolean(task && this.#isDue(task.live, task.input, about));
    let step = task ? null : elsewhere();
    const offered = Boolean(task ?? step);
    if (task && wanted) {
      const { live, kind, taps, action } = task;
      const { come, move } = this.#exampleIn(live);
      const own = () => GUIDES[kind]?.next(taps, action, live.view) ?? null;
      if (come) step = (move && following(kind, taps, move, live.view)) || own();
    }
    this.#showing = point(wanted ? step : null);
    offerHand(offered ? this.#toggle : null, this.#showing);
    if (step && this.#showing) this.#say(about, step.words, `${step.tap}`);
    if (wanted) this.#updateIn(POLL_MS);
  }

  /**
   * Speaks a step. The first step also reads out the task, unless read-aloud already has.
   * @param {string} about
   * @param {string} words
   * @param {string} place
   */
  #say(about, words, place) {
    const first = about !== this.#said.about;
    if (!first && words + place === this.#said.words) return;
    this.#said = { about, words: words + place };
    if (first && !readsAloud()) for (const { text } of prompts(TASK)) tell(text, true);
    tell(words, first);
  }
}
