/**
 * The teacher's controls in a lesson. All their state is on the server, so any device can open them
 * and carry on. The Django template lays out `[data-part]` slots, which `#drawLesson` fills from
 * the other modules here. `planning.js` and `tables-board.js` belong to other pages.
 */

/** @import { Lesson } from "../live/types.js" */
/** @import { Child } from "../ui/dom.js" */

import { LessonScreen } from "../live/screen.js";
import { say } from "../live/words.js";
import { h, render } from "../ui/dom.js";
import "../ui/fragment.js";
import { Finder } from "./finder.js";
import "./plan.js";
import { refusedWords } from "./queries.js";
import { botSeats, checkButtons, doorSwitches, register, screenSwitches } from "./register.js";
import { muteButton, soundSwitches } from "./sound.js";
import { whoIsStuck } from "./stuck.js";
import { controlBar, pauseButton, table } from "./tables.js";
import "./variations.js";

const NOTICE_MS = 5000;
const ALONE = ["practising", "checking"];

/** A form is being submitted. If it ends the lesson, wait for its reply and do not reload. */
let leaving = false;
addEventListener("submit", (event) => {
  leaving ||= !event.defaultPrevented;
});
addEventListener("pageshow", () => {
  leaving = false;
});

class Controls extends LessonScreen {
  /** @type {{question: string, yes: string, then: () => void} | null} */
  #asking = null;
  #notice = "";

  #finder = new Finder(() => this.draw());

  #ask = async (/** @type {object} */ request, answers = 1) => {
    const refusal = await this.connection.ask(request, answers);
    if (!refusal) return;
    this.#notice = say(refusal);
    this.draw();
    setTimeout(() => {
      this.#notice = "";
      this.draw();
    }, NOTICE_MS);
  };

  /**
   * Asks in the page. `window.confirm` would block replies to pings, in the projector's window too.
   * @type {(question: string, yes: string, then: () => void) => void}
   */
  #confirm = (question, yes, then) => {
    this.#asking = { question, yes, then };
    this.draw();
    const answer = this.querySelector(".control-bar .primary");
    if (answer instanceof HTMLElement) answer.focus();
  };

  draw() {
    const { lesson, setback } = this;
    const { dismissed } = this.connection;
    this.#part(
      "setback",
      Boolean(setback),
      setback && [h("h2", {}, setback.title), ...setback.more],
    );
    this.classList.toggle("set-back", Boolean(setback));
    if (dismissed === "replaced") {
      render(this, h("a", { class: "button", href: "" }, gettext("Open the controls here again")));
    } else if (dismissed && !setback && !leaving) {
      // On a reload the server redirects to the results, or to sign in.
      location.replace(location.pathname);
    }
    if (lesson && !dismissed) this.#drawLesson(lesson);
  }

  /**
   * Draws the register, and in a hall the search, whose tables it asks the server to send.
   * @param {Lesson} lesson
   */
  #drawFinder(lesson) {
    const found = lesson.classes ? this.#finder.find(lesson) : null;
    this.classList.toggle("in-hall", Boolean(found));
    this.#part("finder", Boolean(found), found && this.#finder.form(lesson, found));
    const matches = found?.page.map(({ id }) => id);
    if (matches && String(matches) !== String(lesson.watching))
      this.lookAt({ type: "watch", matches });
    this.#part("register", true, [
      found && this.#finder.classList(lesson, found),
      ...register(found ? (found.pupils ?? []) : lesson.pupils, this.#ask, Boolean(found)),
    ]);
    return found;
  }

  /** @param {Lesson} lesson */
  #drawLesson(lesson) {
    const found = this.#drawFinder(lesson);
    const every = this.tables;
    const tables =
      found?.page.flatMap(({ id }) => every.filter(({ match }) => match.id === id)) ?? every;
    const stuck = (lesson.stuck ?? []).filter(
      (each) => !found?.pupils || found.matches.some(({ id }) => id === each.match),
    );
    const actions = { ask: this.#ask, confirm: this.#confirm };
    const stopped = !lesson.round && lesson.matches.some(({ status }) => status === "interrupted");
    const notice = stopped
      ? gettext("A game could not go on, and has no places. Its answers are kept for the reports.")
      : this.#notice;
    if (!lesson.playing) this.#asking = null;
    this.#part("notice", Boolean(notice), notice);
    const bar = lesson.playing
      ? (this.#question() ?? controlBar(tables, lesson, actions))
      : pauseButton(lesson.paused, this.#ask, lesson.paused);
    this.#part("bar", lesson.playing || Boolean(lesson.check), bar);
    const alone = lesson.pupils.some(({ status }) => ALONE.includes(status ?? ""));
    this.#part("stuck", lesson.playing || alone, whoIsStuck(stuck, Boolean(found)));
    this.#part(
      "tables",
      tables.length > 0,
      tables.map((live) => table(live, lesson.pupils, actions)),
    );
    this.#part(
      "queries",
      tables.some(({ view }) => view.queries),
      refusedWords(tables, this.#ask, Boolean(found)),
    );
    this.#part("bots", true, botSeats(lesson, this.#ask, Number(this.dataset.mostBots)));
    this.#part("checks", true, checkButtons(lesson, this.#ask));
    this.#part("door", true, doorSwitches(lesson, this.#ask));
    this.#part("switches", true, [
      ...screenSwitches(lesson, this.#ask),
      ...soundSwitches(lesson, this.#ask),
    ]);
    this.#part("mute", true, muteButton(lesson, this.#ask));
    Object.assign(this.querySelector("oy-plan") ?? {}, { data: lesson });
    this.querySelector("[data-part=games]")?.toggleAttribute("hidden", lesson.playing);
  }

  #question() {
    if (!this.#asking) return null;
    const { question, yes, then } = this.#asking;
    const answer = (/** @type {boolean} */ agreed) => () => {
      this.#asking = null;
      if (agreed) then();
      this.draw();
    };
    return [
      h("strong", {}, question),
      h("button", { key: "yes", class: "button primary", onclick: answer(true) }, yes),
      h("button", { key: "no", class: "button", onclick: answer(false) }, gettext("No")),
    ];
  }

  /**
   * @param {string} name
   * @param {boolean} shown
   * @param {Child} content
   */
  #part(name, shown, content) {
    const part = this.querySelector(`[data-part=${name}]`);
    part?.toggleAttribute("hidden", !shown);
    if (part) render(part, shown ? content : null);
  }
}

customElements.define("oy-controls", Controls);
