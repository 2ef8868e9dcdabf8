/** A tablet, from picking names to the end of the lesson. */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson, Pupil } from "../live/types.js" */

import { LessonScreen } from "../live/screen.js";
import { fill, roundName, say } from "../live/words.js";
import { h, render } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";
import "./names.js";
import { gameScene, held, scene } from "./scenes.js";
import { Stopwatch } from "./stopwatch.js";

class Tablet extends LessonScreen {
  #stopwatch = new Stopwatch();
  #renaming = false;
  #cue = "";

  draw() {
    const { lesson } = this;
    const [live] = this.tables;
    const cue = live?.view.phase === "play" ? `${live.match.id}:${live.view.cue}` : this.#cue;
    // A stray tap on the names must not cost a round.
    if (cue !== this.#cue) this.#renaming = false;
    this.#cue = cue;
    const spoken = live && !live.hold ? announcement(live) : "";
    render(
      this,
      this.connection.dismissed || !lesson ? this.#outside() : this.#inside(lesson, live),
      h("p", { key: "spoken", class: "unseen", role: "status" }, spoken),
    );
    if (live) this.#stopwatch.watch(`${live.match.id}:${live.view.cue}`, Boolean(live.view.target));
  }

  #outside() {
    const again = (/** @type {string} */ href, /** @type {string} */ label) =>
      h("a", { class: "button large primary", href }, label);
    if (!this.connection.dismissed) return scene("⏳", gettext("Joining…"));
    if (this.connection.dismissed === "replaced") {
      return scene(
        "📱",
        gettext("The game is open in another tab"),
        again("", gettext("Play here")),
      );
    }
    const join = again(this.dataset.join ?? "", gettext("Join a new lesson"));
    return scene("👋", gettext("The lesson is over. Well played!"), join);
  }

  /**
   * @param {Lesson} lesson
   * @param {Live | undefined} live
   */
  #inside(lesson, live) {
    const ours = lesson.pupils.filter(({ id }) => lesson.ours?.includes(id));
    if (!ours.length && lesson.removed && !this.#renaming) {
      const others = { class: "button", onclick: () => this.#rename(true) };
      return scene(
        "✋",
        gettext("Please see your teacher"),
        h("button", others, gettext("Change names")),
      );
    }
    if (lesson.paused && ours.length) return [this.#topLine(ours, live), held("paused")];
    if (!ours.length || this.#renaming) {
      const choose = async (/** @type {number[]} */ pupils) => {
        const refusal = await this.connection.ask({ type: "names", pupils });
        if (!refusal) this.#rename(false);
        return refusal;
      };
      const cancel = ours.length ? () => this.#rename(false) : null;
      return h("oy-names", { class: "picker", data: { lesson, choose, cancel } });
    }
    if (!live || typeof lesson.seat !== "number") {
      const wait = lesson.playing
        ? gettext("You join the next game.")
        : gettext("Wait for your teacher.");
      const pictures = ours.map((pupil) => pupil.emoji).join("");
      return [this.#topLine(ours, live), scene(pictures, gettext("You’re in!"), h("p", {}, wait))];
    }
    const play = (/** @type {object} */ move) =>
      this.connection.ask({
        type: "move",
        match: live.match.id,
        move: { ...move, cue: live.view.cue },
        thought: this.#stopwatch.read(),
      });
    const name = ours.length > 1 && ours[live.view.round % ours.length]?.name;
    const turn = name ? fill(gettext("%(name)s taps this time"), { name }) : "";
    return [this.#topLine(ours, live), gameScene(live, lesson.seat, play, turn)];
  }

  /** @param {boolean} renaming */
  #rename(renaming) {
    this.#renaming = renaming;
    this.draw();
  }

  /**
   * @param {Pupil[]} ours
   * @param {Live | undefined} live
   */
  #topLine(ours, live) {
    const seat = this.lesson?.seat ?? -1;
    const side = live?.match.sides[seat];
    const team = side?.colour ? side : null;
    const names = ours.map(({ name }) => name).join(" & ");
    const score = live?.view.seats?.find((each) => each.seat === seat)?.score;
    return h(
      "div",
      { key: "top", class: "top-line" },
      h(
        "button",
        {
          class: "side",
          "data-colour": team?.colour,
          title: gettext("Change names"),
          disabled: live?.view.phase === "play",
          onclick: () => this.#rename(true),
        },
        emoji(team?.emoji ?? ours.map((pupil) => pupil.emoji).join("")),
        h("bdi", {}, team ? `${team.name}: ${names}` : names),
      ),
      live && h("span", { key: "round", class: "round" }, roundName(live.view)),
      score !== undefined &&
        h(
          "span",
          { key: score, class: "side score" },
          h("span", { role: "img", "aria-label": gettext("Score") }, "★"),
          score,
        ),
    );
  }
}

/** @param {Live} live */
function announcement({ view, match }) {
  const cards = view.phase === "play" ? (view.target?.cards ?? []) : [];
  const sum = cards.map(({ value }) => value).join(` ${view.target?.operator} `);
  return `${say(view.status, match.sides)} ${sum}`;
}

customElements.define("oy-tablet", Tablet);
