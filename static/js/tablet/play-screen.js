/** The base of a lesson's tablet and of own practice: draws any match, and sends its moves. */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson, Meant } from "../live/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Dealer } from "./motion/dealer.js" */
/** @import { Hand } from "../voice/hand.js" */
/** @import { Seated } from "./scenes.js" */

import { LessonScreen } from "../live/screen.js";
import { isPraise, pretty, say } from "../live/words.js";
import { cue } from "../sound/cues.js";
import { h, render } from "../ui/dom.js";
import { surroundings, task } from "./announcements.js";
import { isCheck } from "./check.js";
import { keepFocus } from "./focus.js";
import { didYouMean } from "./meant.js";
import { ownResult } from "./result.js";
import { gameScene, showsCards } from "./scenes.js";
import { SolutionSlip, solutionWords } from "./solution.js";
import { Stopwatch } from "./stopwatch.js";
import { support } from "./supports.js";
import { verdict } from "./verdict.js";

const MEANT_MS = 15_000;

export class PlayScreen extends LessonScreen {
  #stopwatch = new Stopwatch();
  #slip = new SolutionSlip(() => this.draw());
  /** @type {Meant | null} */
  #meant = null;

  /** The word that the child picked, which stays a while to be copied. */
  #picked = "";
  #meantTimer = 0;
  /** The match that was last seen being played. */
  #underWay = 0;
  #announcer = document.createElement("div");
  /** @type {Dealer | undefined} Loaded lazily, since play works without it. */
  #dealer;
  /** @type {Hand | undefined} The pointing hand, also loaded lazily. */
  #hand;

  connectedCallback() {
    super.connectedCallback();
    Object.assign(this.#announcer, { id: "announcer", className: "unseen" });
    this.#announcer.setAttribute("aria-live", "polite");
    this.before(this.#announcer);
    import("./motion/dealer.js").then(
      ({ Dealer }) => {
        this.#dealer = new Dealer(this);
        if (this.lesson) this.draw();
      },
      (error) => console.warn("The cards will not move", error),
    );
    import("../voice/hand.js").then(
      ({ Hand }) => {
        this.#hand = new Hand(this);
        if (this.lesson) this.draw();
      },
      (error) => console.warn("There will be no hand or speaker", error),
    );
  }

  /** @param {Meant | null} offer */
  offered(offer) {
    this.#meant = offer;
    this.#picked = "";
    clearTimeout(this.#meantTimer);
    if (offer) this.#meantTimer = setTimeout(() => this.#pickMeant(null), MEANT_MS);
  }

  #pickMeant = (/** @type {string | null} */ word) => {
    const { match, seq } = this.#meant ?? {};
    if (word) this.connection.ask({ type: "meant", match, seq, word });
    this.offered(word ? this.#meant : null);
    this.#picked = word ?? "";
    this.draw();
  };

  draw() {
    const { lesson } = this;
    const [live] = this.tables;
    // The lesson's frame comes before the view's, and the cards must go at once.
    if (live && lesson?.paused) live.hold ??= "paused";
    // Close "Did you mean" once the word is accepted or corrected.
    const praised = isPraise(live?.view.note) ? live?.view.note?.params?.word : undefined;
    if (praised && [this.#meant?.spelled, this.#picked].includes(String(praised).toLowerCase()))
      this.offered(null);
    const showing = live && !live.hold && !this.connection.dismissed && this.showsGame;
    this.classList.toggle("with-board", Boolean(showing && live.view.grid && live.view.zones));
    // Between rounds the scene has room for the solution. Otherwise it is laid on top.
    const roomy = live?.view.phase === "result" && !showsCards(live, lesson?.seat);
    render(
      this,
      this.connection.dismissed || !lesson ? this.outside() : this.inside(lesson, live),
      showing &&
        this.#meant?.match === live.match.id &&
        didYouMean(this.#meant, this.#picked, this.#pickMeant, live.view),
      showing && !roomy && this.#slip.draw(live),
    );
    this.#announce(showing ? live : undefined);
    this.#soundEnd(live);
    keepFocus();
    document.body.classList.toggle("in-play", Boolean(this.querySelector(".middle, oy-check")));
    this.#dealer?.follow(showing ? live : undefined, lesson?.seat ?? -1);
    this.#hand?.follow(showing ? live : undefined);
    if (live)
      this.#stopwatch.watch(
        `${live.match.id}:${live.view.cue}`,
        Boolean(live.view.zones ?? live.view.target ?? (isCheck(live) && live.view.actions)),
      );
  }

  /** @param {Live | undefined} live The game, if it is on show. */
  #announce(live) {
    const shown = (/** @type {string} */ selector) =>
      Array.from(this.querySelectorAll(selector), (each) => each.textContent).join(". ");
    const playing = live && this.querySelector(".play");
    const main = playing ? task(live) : [shown(".scene > h1, .picker > h1"), shown(".destination")];
    const solution = live ? solutionWords(live) : "";
    const parts = [solution, ...main, ...(playing ? surroundings(live, this.lesson?.seat) : [])];
    render(
      this.#announcer,
      parts.map((text, key) => h("p", { key }, text)),
    );
    const note = live?.view.note ? say(live.view.note) : "";
    const asked = live?.view.actions?.find((each) => each.kind === "answer");
    const aloud = [solution || note, ...main, shown(".how-to p"), shown(".prompt .whose")];
    // A word check dictates its own questions, so read only its opening.
    const opening = live?.view.phase === "ready" ? main : null;
    const checking = asked && !asked.spoken ? [`${pretty(asked.question)} = ?`] : opening;
    support(this.lesson, live && isCheck(live) ? checking : aloud);
  }

  /**
   * Plays the end of a game: the same sound for every place, so nobody is heard to lose.
   * @param {Live | undefined} live
   */
  #soundEnd(live) {
    if (!live) return;
    const over = live.view.phase === "over";
    if (over && live.match.id === this.#underWay) cue("win");
    this.#underWay = over ? 0 : live.match.id;
  }

  /**
   * @param {object} move A move that the server has just accepted.
   * @param {number} seat
   * @param {Live} before
   */
  #react(move, seat, before) {
    const after = this.tables.find(({ match }) => match.id === before.match.id);
    const said = after && verdict(move, seat, before.view, after.view);
    if (said) cue(said);
    if (said === "right") this.#dealer?.cheer();
    return said;
  }

  /** False while another scene replaces the game. */
  get showsGame() {
    return true;
  }

  /** @returns {Child} What to draw before the lesson arrives, or after a `bye`. */
  outside() {
    return null;
  }

  /**
   * @param {Lesson} _lesson
   * @param {Live | undefined} _live
   * @returns {Child}
   */
  inside(_lesson, _live) {
    return null;
  }

  /**
   * The one place that chooses how a game or a check is drawn.
   * @param {Lesson} lesson
   * @param {Live} live
   * @param {Child} afterwards What is on offer once it is over.
   * @param {Pick<Seated, "role" | "turn">} part
   */
  matchScene(lesson, live, afterwards, { role, turn } = { role: "plays", turn: "" }) {
    const play = async (/** @type {object} */ move) => {
      const before = this.#meant;
      const refusal = await this.connection.ask({
        type: "move",
        match: live.match.id,
        move: { ...move, cue: live.view.cue },
        thought: this.#stopwatch.read(),
      });
      const said =
        !refusal && role === "plays" && !isCheck(live) && this.#react(move, lesson.seat ?? 0, live);
      if (!refusal && said !== "not-yet") this.#hand?.played(live, move);
      // An unknown word is not passed on as a suggestion. The only sign is a new "Did you mean".
      const dropped = role === "suggests" && this.#meant && this.#meant !== before;
      return dropped ? { key: "note.unknown-word" } : refusal;
    };
    const address = `${this.dataset.results}?match=${live.match.id}`;
    const ending = [live.view.phase === "over" && ownResult(address), afterwards].flat();
    if (isCheck(live) && !live.hold) {
      const data = { live, play, voice: lesson.voice, afterwards: ending };
      return h("oy-check", { key: live.match.id, data });
    }
    const looks = Object.values(lesson.looks ?? {});
    const us = { seat: lesson.seat ?? 0, play, pupils: lesson.pupils, looks, role, turn };
    return gameScene(live, us, ending);
  }
}
