/** The projector. Everything on it is public. */

/** @import { Lesson } from "../live/types.js" */

import { fullScreenButton } from "../live/device.js";
import { LessonScreen } from "../live/screen.js";
import { fill, roundName } from "../live/words.js";
import { classes, h, render } from "../ui/dom.js";
import "../ui/fragment.js";
import { badge, bigPicture } from "../ui/sides.js";
import { champions, gameStage, winners } from "./stages.js";

const MOST_SHOWN = 64;

class Projector extends LessonScreen {
  draw() {
    const { lesson, tables } = this;
    const { dismissed } = this.connection;
    if (dismissed) {
      const text =
        dismissed === "ended" ? gettext("The lesson is over. Well played!") : gettext("Signed out");
      render(this, h("div", { class: "stage call" }, bigPicture("👋"), h("h1", {}, text)));
    } else if (lesson?.check) {
      const words = gettext("Quiet, please. Two minutes each, one at a time.");
      const banner = h("div", { class: "banner" }, !lesson.locked && this.#forLatecomers());
      render(this, banner, h("div", { class: "stage call" }, bigPicture("🤫"), h("h1", {}, words)));
    } else if (lesson && !tables.length && !lesson.champions?.length) {
      render(
        this,
        h(
          "div",
          { class: "banner" },
          h("h1", {}, this.dataset.title),
          h("span", { class: "round" }, lesson.round),
          fullScreenButton(),
        ),
        this.#lobby(lesson),
      );
    } else if (lesson) {
      const [only] = tables.length === 1 ? tables : [];
      const banner = h(
        "div",
        { class: "banner" },
        h("h1", {}, lesson.champions?.length ? this.dataset.title : lesson.matches[0]?.name),
        h("span", { class: "round" }, lesson.round ?? (only && roundName(only.view))),
        !lesson.locked && this.#forLatecomers(),
      );
      const finale = h(
        "div",
        { key: "finale", class: "stage finale" },
        lesson.champions?.length
          ? champions(lesson.champions)
          : winners(tables, Boolean(lesson.round)),
        lesson.standings && h("oy-fragment", { "data-seconds": 8, data: this.dataset.board }),
      );
      const next = lesson.notes?.map((note) => h("p", { class: "up-next" }, note));
      if (lesson.playing) render(this, banner, gameStage(tables, Boolean(lesson.round)));
      else render(this, banner, finale, next);
    }
  }

  #qr() {
    return h("img", { src: this.dataset.qr, alt: gettext("QR code to join") });
  }

  #forLatecomers() {
    const { address, code } = this.dataset;
    return h("div", { class: "late" }, h("p", {}, address, h("strong", {}, code)), this.#qr());
  }

  /** @param {Lesson} lesson */
  #lobby({ pupils, locked }) {
    const how = locked
      ? [bigPicture("🔒"), h("p", { class: "address" }, gettext("The room is locked"))]
      : [
          this.#qr(),
          h("p", { class: "address" }, this.dataset.address),
          h("p", { class: "code" }, this.dataset.code),
        ];
    const here = pupils.filter(({ taken }) => taken).length;
    const count = fill(gettext("%(here)s of %(all)s are here"), { here, all: pupils.length });
    // A hall has too many to show, so there it is those who have not joined.
    const pairs = pupils
      .map((first) => pupils.filter(({ id }) => id === first.id || first.partners?.includes(id)))
      .filter((pair, place) => pair[0] === pupils[place])
      .filter((pair) => pupils.length <= MOST_SHOWN || pair.some(({ taken }) => !taken));
    return h(
      "div",
      { key: "lobby", class: "stage lobby" },
      h("div", { class: "how call" }, how),
      h(
        "div",
        {},
        h("h2", {}, here ? count : gettext("Find your partner, then scan")),
        h(
          "ul",
          { class: classes("arrivals", pupils.length > 36 && "many") },
          pairs.map((pair) =>
            h(
              "li",
              {},
              pair.map((pupil) => h("span", { class: !pupil.taken && "awaited" }, badge(pupil))),
            ),
          ),
        ),
      ),
    );
  }
}

customElements.define("oy-projector", Projector);
