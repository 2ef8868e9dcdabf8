/**
 * The screen for a child's own practice: games and checks in sequence, and then a summary.
 *
 * The server sends the same frames as to a lesson's tablet, with `lesson.practice` added, so
 * `PlayScreen` draws each step. `scenes.js` draws the rest, and `presence.js` pauses when idle.
 */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson } from "../live/types.js" */
/** @import { Child } from "../ui/dom.js" */

import { untilServerAnswers } from "../icon/server.js";
import { setSound } from "../sound/cues.js";
import { wishOf } from "../sound/wishes.js";
import { isCheck } from "../tablet/check.js";
import { PlayScreen } from "../tablet/play-screen.js";
import { scene } from "../tablet/scenes.js";
import { h } from "../ui/dom.js";
import { isInstalled } from "../ui/platform.js";
import { Presence } from "./presence.js";
import { backButton, ending, sentAway, topLine } from "./scenes.js";

const RESULT_MS = 5000;

class Practice extends PlayScreen {
  #ownPage = this.dataset.ownPage ?? "";
  #presence = new Presence(this.connection, () => this.#goToOwnPage());
  #leaving = false;
  /** @type {{lesson: Lesson, live: Live} | null} The finished step, still on show. */
  #result = null;
  #resultTimer = 0;
  /** The match that was last seen being played. */
  #played = 0;

  draw() {
    const { lesson } = this;
    const [live] = this.tables;
    if (lesson?.practice) this.#keepInUrl(lesson.practice.do);
    if (live && live.view.phase !== "over") this.#played = live.match.id;
    else if (lesson && live?.match.id === this.#played) {
      this.#played = 0;
      this.#result = { lesson, live };
      clearTimeout(this.#resultTimer);
      this.#resultTimer = setTimeout(this.#moveOn, RESULT_MS);
    }
    this.#presence.watch(lesson?.practice, live);
    super.draw();
  }

  /**
   * @param {Lesson} lesson
   * @param {Live} [live]
   */
  #topLine(lesson, live) {
    return topLine(lesson, live, this.#ownPage, () => {
      setSound(wishOf(this));
      this.draw();
    });
  }

  async #goToOwnPage() {
    if (this.#leaving) return;
    this.#leaving = true;
    // From an icon, there would be no way back from the browser's error page.
    if (isInstalled()) await untilServerAnswers();
    location.replace(this.#ownPage);
  }

  #moveOn = () => {
    this.#result = null;
    this.draw();
  };

  /**
   * Puts the session in the page's and socket's URLs, so that a reload or reconnect resumes it.
   * @param {string} name
   */
  #keepInUrl(name) {
    if (location.search === `?do=${name}`) return;
    history.replaceState(null, "", `?do=${name}`);
    this.connection.path = this.connection.path.replace(/[^/]+\/$/, `${name}/`);
  }

  get showsGame() {
    return !(this.#result || this.lesson?.practice?.end) || this.#loneCheckIsOver;
  }

  /** Whether the practice was one check, now over. Its own result then replaces the summary. */
  get #loneCheckIsOver() {
    const [live] = this.tables;
    const { steps } = this.lesson?.practice ?? {};
    return Boolean(steps === 1 && live?.view.phase === "over" && isCheck(live));
  }

  outside() {
    const { dismissed, struggling } = this.connection;
    // Their own page says how to sign in again.
    if (dismissed === "signed-out") this.#goToOwnPage();
    if (dismissed) return sentAway(dismissed, () => this.connection.tryAgain(), this.#ownPage);
    return scene("⏳", gettext("Getting ready…"), struggling && backButton(this.#ownPage));
  }

  /**
   * @param {Lesson} lesson
   * @param {Live | undefined} live
   */
  inside(lesson, live) {
    if (this.#loneCheckIsOver && live) return this.#step(lesson, live, backButton(this.#ownPage));
    if (this.#result) {
      const props = { class: "button large primary next-step", onclick: this.#moveOn };
      return this.#step(
        this.#result.lesson,
        this.#result.live,
        h("button", props, gettext("Next")),
      );
    }
    if (lesson.practice?.end) {
      return [this.#topLine(lesson), ending(lesson, this.#ownPage, this.dataset.results ?? "")];
    }
    if (!live || live.view.phase === "over") {
      return [this.#topLine(lesson), scene("⏳", gettext("Getting ready…"))];
    }
    return this.#step(lesson, live, null);
  }

  /**
   * @param {Lesson} lesson
   * @param {Live} live
   * @param {Child} afterwards
   */
  #step(lesson, live, afterwards) {
    return [this.#topLine(lesson, live), this.matchScene(lesson, live, afterwards)].flat();
  }
}

customElements.define("oy-tablet", Practice);
