/**
 * The projector: a banner, and a stage chosen from the state of the lesson.
 *
 * The whole class sees it, so it shows no private hand and no bottom rank. The stages are:
 *
 * - `lobby.js` while children join, and `hall.js` for a lobby too large to list;
 * - `whole-class.js` for a Bonus round, and `move.js` between rounds;
 * - `tables.js` for any other game, following the table that `closest.js` picks;
 * - `finale.js` and `podium.js` at the end.
 *
 * `track.js` draws the balloon race beside a game. Read `director.js` before changing a stage: it
 * times every reveal and sound. Movement is all CSS, so with reduced motion the same things appear
 * at the same times.
 */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson } from "../live/types.js" */

import { fullScreenButton } from "../live/device.js";
import { LessonScreen } from "../live/screen.js";
import { fill, roundName } from "../live/words.js";
import { classes, h, render } from "../ui/dom.js";
import "../ui/fragment.js";
import { bigPicture } from "../ui/sides.js";
import { direct } from "./director.js";
import { finale } from "./finale.js";
import { goalMeter } from "./goal.js";
import { hallPaused, tablesLeft } from "./hall.js";
import { lobby } from "./lobby.js";
import { isMoving } from "./move.js";
import { gameStage } from "./stages.js";
import { track } from "./track.js";

class Projector extends LessonScreen {
  draw() {
    direct(() => this.#draw());
  }

  #draw() {
    const { lesson, tables, setback } = this;
    const { dismissed } = this.connection;
    const plan = lesson && nowAndNext(lesson);
    if (setback) {
      const words = [bigPicture("🚧"), h("h1", {}, setback.title), ...setback.more];
      render(this, h("div", { class: "stage call setback" }, words));
    } else if (dismissed) {
      const text =
        dismissed === "ended" ? gettext("The lesson is over. Well played!") : gettext("Signed out");
      render(this, h("div", { class: "stage call" }, bigPicture("👋"), h("h1", {}, text)));
    } else if (lesson?.check) {
      const words = gettext("Quiet, please. One at a time.");
      const name = h("p", {}, lesson.check_labels?.[lesson.check]?.name);
      const banner = h("div", { class: "banner" }, !lesson.locked && this.#forLatecomers());
      render(
        this,
        banner,
        h("div", { class: "stage call" }, bigPicture("🤫"), h("h1", {}, words), name),
        plan,
      );
    } else if (lesson?.plan?.practising) {
      const words = [bigPicture("🎲"), h("h1", {}, gettext("Time to practise"))];
      const banner = h("div", { class: "banner" }, !lesson.locked && this.#forLatecomers());
      const stage = [h("div", { class: "call" }, words), this.#contest(lesson, "race")];
      render(this, banner, h("div", { class: "stage call beside-race" }, stage), plan);
    } else if (lesson && !tables.length && !lesson.hall?.tables && !lesson.champions?.length) {
      render(
        this,
        h(
          "div",
          { class: "banner" },
          h("h1", {}, this.dataset.title),
          h("span", { class: "round" }, lesson.round),
          this.#contest(lesson, "strip"),
          goalMeter(lesson),
          fullScreenButton(),
        ),
        lobby(lesson, this.#qr(), this.dataset),
        plan,
      );
    } else if (lesson) {
      render(this, this.#banner(lesson, tables), this.#stage(lesson, tables), plan);
    }
  }

  /**
   * @param {Lesson} lesson
   * @param {Live[]} tables
   */
  #banner(lesson, tables) {
    const [only] = tables.length === 1 ? tables : [];
    const game = lesson.hall?.game ?? lesson.matches[0]?.name;
    return h(
      "div",
      { class: "banner" },
      h("h1", {}, lesson.champions?.length ? this.dataset.title : game),
      h("span", { class: "round" }, lesson.round ?? (only && roundName(only.view))),
      goalMeter(lesson),
      !lesson.locked && this.#forLatecomers(),
    );
  }

  /**
   * @param {Lesson} lesson
   * @param {Live[]} tables
   */
  #stage(lesson, tables) {
    const { hall, round, show, playing, paused } = lesson;
    if (!playing) return finale(lesson, this.dataset.board);
    const stage = hall
      ? paused
        ? hallPaused()
        : tablesLeft(hall)
      : gameStage(tables, Boolean(round));
    // The pictures of how to play need the whole width.
    const racing = show && !tables.some(({ view }) => view.how);
    return h(
      "div",
      { key: "arena", class: classes("arena", tables.some(isMoving) && "moving") },
      h("div", { class: "game" }, stage),
      racing && track(show),
    );
  }

  /**
   * The contest's standings, as a fragment that is empty when the class is in no contest.
   * @param {Lesson} lesson
   * @param {"race" | "strip"} shape
   */
  #contest({ standings }, shape) {
    const data = `${this.dataset.board}?contest=${shape}`;
    return standings && h("oy-fragment", { key: shape, "data-seconds": 10, data });
  }

  #qr() {
    return h("img", { src: this.dataset.qr, alt: gettext("QR code to join") });
  }

  #forLatecomers() {
    const { address, code } = this.dataset;
    return h("div", { class: "late" }, h("p", {}, address, h("strong", {}, code)), this.#qr());
  }
}

/** @param {Lesson} lesson */
function nowAndNext({ plan, playing, check }) {
  if (!plan) return null;
  const on = plan.now && (playing || check || plan.practising);
  return h(
    "p",
    { key: "plan", class: "now-and-next" },
    on && h("span", {}, fill(gettext("Now: %(step)s"), { step: plan.now })),
    plan.next && h("span", {}, fill(gettext("Next: %(step)s"), { step: plan.next })),
  );
}

customElements.define("oy-projector", Projector);
