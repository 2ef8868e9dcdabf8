/** The projector. Everything on it is public. */

/** @import { Lesson } from "../live/types.js" */

import { LessonScreen } from "../live/screen.js";
import { fill, roundName } from "../live/words.js";
import { classes, h, render } from "../ui/dom.js";
import { badge, bigPicture } from "../ui/sides.js";
import { gameStage, winners } from "./stages.js";

/** Today's top few, which the server draws and escapes. */
class Board extends HTMLElement {
  #url = "";

  /** @param {string} url */
  set data(url) {
    this.#url = url;
    this.#load();
  }

  async #load() {
    try {
      const response = await fetch(this.#url, { redirect: "error" });
      if (response.ok) this.innerHTML = (await response.text()).trim();
    } catch {
      setTimeout(() => this.isConnected && this.#load(), 3000);
    }
  }
}

class Projector extends LessonScreen {
  draw() {
    const { lesson, tables } = this;
    const { dismissed } = this.connection;
    if (dismissed) {
      const text =
        dismissed === "ended" ? gettext("The lesson is over. Well played!") : gettext("Signed out");
      render(this, h("div", { class: "stage call" }, bigPicture("👋"), h("h1", {}, text)));
    } else if (lesson && !tables.length) {
      render(
        this,
        h("div", { class: "banner" }, h("h1", {}, this.dataset.title)),
        this.#lobby(lesson),
      );
    } else if (lesson) {
      const [only] = tables.length === 1 ? tables : [];
      const banner = h(
        "div",
        { class: "banner" },
        h("h1", {}, lesson.matches[0]?.name),
        only && h("span", { class: "round" }, roundName(only.view)),
        !lesson.locked && this.#forLatecomers(),
      );
      const finale = h(
        "div",
        { key: "finale", class: "stage finale" },
        winners(tables),
        lesson.standings && h("oy-board", { data: this.dataset.board }),
      );
      render(this, banner, lesson.playing ? gameStage(tables) : finale);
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
    const pairs = pupils
      .map((first) => pupils.filter(({ id }) => id === first.id || first.partners?.includes(id)))
      .filter((pair, place) => pair[0] === pupils[place]);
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

customElements.define("oy-board", Board);
customElements.define("oy-projector", Projector);
