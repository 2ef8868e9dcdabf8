/**
 * A lesson's tablet, from picking names to the end of the lesson.
 *
 * This file chooses the scene. `play-screen.js` runs a match, `scenes.js` draws it, and `move.js`
 * with `inputs/` takes the taps. Checks and tests are in `check.js` and `dictation.js`. The first
 * screen has a download budget (`docs/performance.md`), so motion, the pointing hand, sound, the
 * map and the wardrobe are imported lazily.
 */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson, Pupil } from "../live/types.js" */

import { fill } from "../live/words.js";
import { h } from "../ui/dom.js";
import { badge, houseKey } from "../ui/sides.js";
import { isCheck, whoseCheck } from "./check.js";
import { Dressing } from "./dressing.js";
import { mapButton, mapScene } from "./goals.js";
import { PlayScreen } from "./play-screen.js";
import { practiceMenu } from "./practice.js";
import { progressButtons, progressScene } from "./progress.js";
import "./names.js";
import { held, scene } from "./scenes.js";
import { deck } from "./stacks.js";
import { topLine } from "./top-line.js";

class Tablet extends PlayScreen {
  #renaming = false;
  #dressing = new Dressing(() => this.draw());
  /** Who taps on a shared tablet. It is kept for the turn, in case a late child joins. */
  #tapper = { turn: "", pupil: 0 };
  /** @type {string | null} While the practice menu is open, the game chosen in it, if any. */
  #menu = null;
  /** @type {Pupil | null} The child whose own progress is on show. */
  #looking = null;
  /** Whether to show their map instead of their bests. */
  #atMap = false;

  get showsGame() {
    return !this.#renaming;
  }

  outside() {
    const { setback } = this;
    if (setback) return scene("🚧", setback.title, setback.more, this.#toStart());
    const again = (/** @type {string} */ href, /** @type {string} */ label) =>
      h("a", { class: "button large primary", href }, label);
    const moved = this.connection.dismissed === "moved";
    // The tablet has joined another lesson, which a reload will show.
    if (moved) location.reload();
    if (moved || !this.connection.dismissed) {
      const why = again(this.dataset.check ?? "", gettext("Find out why it cannot join"));
      const stuck = !moved && this.connection.struggling;
      return scene("⏳", gettext("Joining…"), stuck && why, stuck && this.#toStart());
    }
    if (this.connection.dismissed === "replaced") {
      return scene(
        "📱",
        gettext("The game is open in another tab"),
        again("", gettext("Play here")),
      );
    }
    const join = again(
      this.dataset.start || (this.dataset.join ?? ""),
      gettext("Join a new lesson"),
    );
    const own = h(
      "a",
      { class: "button large", href: this.dataset.own },
      "🌻 ",
      gettext("My page"),
    );
    // The icon's start page leads to a child's own page too.
    return scene(
      "👋",
      gettext("The lesson is over. Well played!"),
      join,
      !this.dataset.start && own,
    );
  }

  /**
   * @param {Lesson} lesson
   * @param {Live | undefined} live
   */
  inside(lesson, live) {
    const ours = lesson.pupils.filter(({ id }) => lesson.ours?.includes(id));
    if (!ours.length && lesson.removed && !this.#renaming) {
      const others = { class: "button", onclick: () => this.#rename(true) };
      return scene(
        "✋",
        gettext("Please see your teacher"),
        h("button", others, gettext("Change names")),
      );
    }
    if (!ours.length || this.#renaming) {
      const choose = async (/** @type {object} */ choice) => {
        const refusal = await this.connection.ask({ type: "names", ...choice });
        if (!refusal) this.#rename(false);
        return refusal;
      };
      const cancel = ours.length ? () => this.#rename(false) : null;
      const inPlay = Boolean(live && live.view.phase !== "over" && !lesson.paused);
      const browse = (/** @type {number} */ group) => this.lookAt({ type: "browse", group });
      const data = { lesson, choose, browse, cancel, inPlay, toStart: this.#toStart() };
      return h("oy-names", { class: "picker", data });
    }
    if (lesson.group) this.lookAt({ type: "browse", group: null });
    if (lesson.paused && !live) return [this.#topLine(ours, live), held("paused")];
    const idle = !lesson.playing && (!live || live.view.phase === "over");
    const called = lesson.check && ours.some(({ id }) => !lesson.checked?.includes(id));
    if (!idle || called || !ours.some(({ id }) => id === this.#looking?.id)) this.#looking = null;
    if (this.#atMap && !lesson.looks?.[this.#looking?.id ?? 0]) this.#looking = null;
    if (this.#looking && this.#atMap) {
      return mapScene(this.#looking, this.dataset.map ?? "", () => this.#look(null));
    }
    if (this.#looking) {
      const address = `${this.dataset.progress}?pupil=${this.#looking.id}`;
      return [this.#topLine(ours, undefined), progressScene(address, () => this.#look(null))];
    }
    const free = idle && !called && !lesson.practise_now && !lesson.visitors ? ours : [];
    const wardrobe = this.#dressing.wardrobe(lesson, free, this.dataset.outfit ?? "");
    if (wardrobe) return wardrobe;
    const dress = this.#dressing.buttons(lesson, free);
    const toMap = (/** @type {Pupil} */ pupil) =>
      mapButton(lesson, pupil, this.dataset.mapPicture ?? "", () => this.#look(pupil, true));
    // Hide children's progress while another school is in the lobby.
    const offersProgress = idle && !lesson.visitors;
    const progress = offersProgress && progressButtons(ours, this.#look, toMap, dress);
    if (lesson.check && !(live && isCheck(live))) {
      const start = (/** @type {number} */ pupil) => this.connection.ask({ type: "check", pupil });
      return [this.#topLine(ours, undefined), whoseCheck(lesson, ours, start, progress)];
    }
    const games = lesson.practice_games ?? [];
    if (!games.length) this.#menu = null;
    if (this.#menu !== null) {
      const game = this.#menu;
      const start = (/** @type {string} */ bot) => {
        this.#showMenu(null);
        this.connection.ask({ type: "practise", game, bot });
      };
      return [this.#topLine(ours, undefined), practiceMenu(games, game, this.#showMenu, start)];
    }
    const offer = { key: "practise", class: "button large", onclick: () => this.#showMenu("") };
    const practise = games.length > 0 && h("button", offer, "🎲 ", gettext("Practise"));
    if (lesson.practise_now && practise && !live?.match.solo) {
      const start = h("button", { ...offer, class: "button large primary" }, gettext("Practise"));
      return [this.#topLine(ours, undefined), scene("🎲", gettext("Time to practise"), start)];
    }
    const notes = (lesson.notes ?? []).map((note) => h("p", { class: "up-next" }, note));
    if (!live || typeof lesson.seat !== "number") {
      const wait = lesson.playing
        ? gettext("You join the next game.")
        : gettext("Wait for your teacher.");
      const pictures = ours.map((pupil) => pupil.emoji).join("");
      const cast = this.#dressing.cast(lesson, ours, free);
      const roomy = !notes.length && !practise && ours.length <= 2;
      const waiting = scene(
        cast ? "" : pictures,
        gettext("You’re in!"),
        cast,
        roomy && deck("fanned"),
        new Set(ours.map(houseKey)).size === 1 && badge(ours[0]?.house),
        notes.length ? notes : h("p", {}, wait),
        practise,
        offersProgress && progressButtons(ours, this.#look, toMap),
      );
      return [this.#topLine(ours, live), waiting];
    }
    // In a tournament, children who share a tablet may have games of their own, in turn.
    const seated = ours.filter(({ id }) =>
      live.match.sides[lesson.seat ?? 0]?.pupils?.includes(id),
    );
    const players = seated.length ? seated : ours;
    const { role, turn } = part(live, lesson, players, this.#tapperOf(live, players));
    const onclick = () => this.connection.ask({ type: "practise" });
    const afterwards = isCheck(live)
      ? h("button", { class: "button large primary", onclick }, gettext("Done"))
      : [...notes, practise, progress];
    return [
      this.#topLine(players, live),
      this.matchScene(lesson, live, afterwards, { role, turn }),
    ].flat();
  }

  /**
   * @param {Live} live
   * @param {Pupil[]} players
   */
  #tapperOf({ match, view }, players) {
    const turn = `${match.id}:${view.turn}`;
    const kept = turn === this.#tapper.turn && players.find(({ id }) => id === this.#tapper.pupil);
    const tapper = kept || players[(view.turn ?? 0) % players.length];
    this.#tapper = { turn, pupil: tapper?.id ?? 0 };
    return tapper;
  }

  /** A link out of the lesson, since a home-screen app has no Back button. */
  #toStart() {
    const { start: href } = this.dataset;
    const props = { key: "start", class: "button aside", href };
    return Boolean(href) && h("a", props, "🏠 ", gettext("Back to the start"));
  }

  #look = (/** @type {Pupil | null} */ pupil, atMap = false) => {
    this.#looking = pupil;
    this.#atMap = atMap;
    this.draw();
  };

  #showMenu = (/** @type {string | null} */ menu) => {
    this.#menu = menu;
    this.draw();
  };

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
    const stop = () => this.connection.ask({ type: "practise" });
    const looks = ours.map(({ id }) => this.#dressing.lookOf(this.lesson, id));
    return topLine(ours, live, this.lesson, () => this.#rename(true), stop, looks);
  }
}

/**
 * What this tablet may do for its seat, and which child is to tap.
 * @param {Live} live
 * @param {Lesson} lesson
 * @param {Pupil[]} ours
 * @param {Pupil | undefined} next Whose turn it is among them, where the seat has no captain.
 * @returns {{role: "plays" | "suggests" | "watches", turn: string}}
 */
function part({ view, match, lead }, { pupils }, ours, next) {
  const leader = pupils.find(({ id }) => id === lead);
  const idle = view.phase !== "play" || !view.actions;
  const words = (/** @type {string} */ format, /** @type {Pupil | undefined} */ pupil) =>
    pupil && !idle ? fill(format, { name: `${pupil.emoji} ${pupil.name}` }) : "";
  if (!leader || ours.includes(leader)) {
    const tapper = leader ?? (ours.length > 1 ? next : undefined);
    return { role: "plays", turn: words(gettext("%(name)s taps this time"), tapper) };
  }
  if (match.format === "relay") {
    return { role: "watches", turn: words(gettext("%(name)s plays this one"), leader) };
  }
  return { role: "suggests", turn: words(gettext("Send your idea to %(name)s"), leader) };
}

customElements.define("oy-tablet", Tablet);
