/** The class that a tablet is picking names from. The server sends one class at a time. */

/** @import { Group, Lesson, Pupil } from "../live/types.js" */

import { classes, h } from "../ui/dom.js";
import { scene } from "./scenes.js";

const MOST_TABS = 6;

export class ClassChoice {
  /** @type {Group[]} */
  #groups = [];
  /** @type {number | null | undefined} The chosen class, or null while asking. */
  #tapped;
  /** @type {Map<number, Pupil[]>} Each class's names, cached across reconnects. */
  #lists = new Map();
  /** @type {Map<number, Pupil>} Every pupil seen so far, since a pair may span classes. */
  #known = new Map();
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {Lesson} lesson */
  read({ groups = [], group, pupils, ours = [] }) {
    this.#groups = groups;
    // Drop this class's cached pupils, since some may have left or been erased.
    for (const { id } of this.#lists.get(group ?? 0) ?? []) this.#known.delete(id);
    for (const pupil of pupils) {
      // Of a child outside the class, the server sends only the name.
      const full = pupil.group === group || ours.includes(pupil.id);
      if (full || !this.#known.has(pupil.id)) this.#known.set(pupil.id, pupil);
    }
    const listed = pupils.filter((pupil) => pupil.group === group);
    if (group) this.#lists.set(group, listed);
    if (this.#tapped === undefined) this.#tapped = this.pupil(ours[0] ?? 0)?.group ?? null;
  }

  /** The class on show, if there is one yet. */
  get current() {
    const [only] = this.#groups.length === 1 ? this.#groups : [];
    return only ?? this.#groups.find(({ id }) => id === this.#tapped);
  }

  /** Whether the children must say which class they are in. */
  get needed() {
    return this.#groups.length > 1 && !this.current;
  }

  /** The current class's pupils, or undefined until they arrive. */
  get names() {
    return this.current ? this.#lists.get(this.current.id) : [];
  }

  /** @param {number} id */
  pupil(id) {
    return this.#known.get(id);
  }

  /**
   * The server has asked for a password that was not needed when their class was last sent.
   * @param {number} id
   */
  needsPassword(id) {
    const pupil = this.pupil(id);
    if (pupil) this.#known.set(id, { ...pupil, password: true });
  }

  /**
   * @param {(() => void) | null} cancel
   * @param {import("../ui/dom.js").Child} toStart
   */
  question(cancel, toStart) {
    const many = this.#groups.length > MOST_TABS;
    const buttons = this.#groups.map((group) =>
      this.#button(group, many ? "name" : "button large"),
    );
    return scene(
      many ? "" : "🏫",
      gettext("Which is your class?"),
      h("div", { key: "classes", class: many ? "classes" : "row" }, buttons),
      cancel && h("button", { key: "back", class: "button", onclick: cancel }, gettext("Back")),
      toStart,
    );
  }

  /** Buttons for switching class. */
  tabs() {
    if (this.#groups.length < 2) return null;
    const other = { key: "other", class: "button", onclick: () => this.#open(null) };
    const tabs =
      this.#groups.length > MOST_TABS
        ? [
            h("b", {}, "🏫 ", h("bdi", {}, this.current?.name)),
            h("button", other, gettext("Another class")),
          ]
        : this.#groups.map((group) => this.#button(group, "button"));
    return h("div", { key: "groups", class: "row groups" }, tabs);
  }

  /**
   * @param {Group} group
   * @param {string} look
   */
  #button({ id, name }, look) {
    const props = {
      key: id,
      class: classes(look, name.length > 11 && "long"),
      "aria-pressed": id === this.current?.id,
      onclick: () => this.#open(id),
    };
    return h("button", props, h("bdi", {}, name));
  }

  /** @param {number | null} id */
  #open(id) {
    this.#tapped = id;
    this.#redraw();
  }
}
