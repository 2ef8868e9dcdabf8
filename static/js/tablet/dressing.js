/** The characters of the children on a lesson's tablet, and their Dress up buttons. */

/** @import { Lesson, Pupil } from "../live/types.js" */

import { fill } from "../live/words.js";
import { character } from "../ui/character.js";
import { h } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";

export class Dressing {
  /** @type {number | null} The child whose wardrobe is open. */
  #open = null;
  #failed = false;
  /** @type {Map<number, {was: string, now: string}>} Changes not yet in the lesson's frame. */
  #changed = new Map();
  #draw;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /**
   * A child's character, or undefined while rewards are off.
   * @param {Lesson | null} lesson
   * @param {number} pupil
   */
  lookOf(lesson, pupil) {
    const [sent, changed] = [lesson?.looks?.[pupil], this.#changed.get(pupil)];
    if (changed && changed.was !== sent) this.#changed.delete(pupil);
    return this.#changed.get(pupil)?.now ?? sent;
  }

  /**
   * @param {Lesson} lesson
   * @param {Pupil[]} free Those on the tablet who have nothing to do.
   */
  buttons(lesson, free) {
    const button = (/** @type {Pupil} */ pupil) =>
      h(
        "button",
        {
          key: `dress-${pupil.id}`,
          class: "button dress",
          "aria-label": fill(gettext("Dress up %(name)s"), pupil),
          onclick: () => this.#show(pupil.id),
        },
        character(this.lookOf(lesson, pupil.id)),
        h("span", {}, emoji("👕"), " ", h("bdi", {}, pupil.name)),
      );
    const dressed = free.filter(({ id }) => this.lookOf(lesson, id));
    const problem = gettext("No connection. Try again in a moment.");
    return [
      ...dressed.map(button),
      this.#failed && h("p", { class: "notice problem", role: "alert" }, problem),
    ];
  }

  /**
   * Their characters, large, for a tablet that is waiting.
   * @param {Lesson} lesson
   * @param {Pupil[]} ours
   * @param {Pupil[]} free
   */
  cast(lesson, ours, free) {
    const still = ours.flatMap(({ id }) => character(this.lookOf(lesson, id)) ?? []);
    const props = { key: "cast", class: "row cast", vars: { count: still.length } };
    return still.length > 0 && h("div", props, free.length ? this.buttons(lesson, free) : still);
  }

  /**
   * The open wardrobe, if there is one. It closes as soon as its child is not among `free`.
   * @param {Lesson} lesson
   * @param {Pupil[]} free
   * @param {string} address
   */
  wardrobe(lesson, free, address) {
    const pupil = free.find(({ id }) => id === this.#open);
    const was = pupil && lesson.looks?.[pupil.id];
    if (!(pupil && was)) this.#open = null;
    if (!(pupil && was && customElements.get("oy-wardrobe"))) return null;
    const data = {
      address: `${address}?pupil=${pupil.id}`,
      name: pupil.name,
      aloud: lesson.speech || lesson.supports?.includes("read_aloud"),
      close: () => this.#show(null),
      dressed: (/** @type {string} */ now) => this.#changed.set(pupil.id, { was, now }),
    };
    return h("oy-wardrobe", { key: pupil.id, data });
  }

  /** @param {number | null} pupil */
  async #show(pupil) {
    this.#open = pupil;
    try {
      await import("../wardrobe/screen.js");
      this.#failed = false;
    } catch {
      this.#failed = true;
    }
    this.#draw();
  }
}
