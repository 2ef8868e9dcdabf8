/**
 * The organiser's search in a hall (over 100 pupils): by class, child or table. Only what is found
 * is drawn.
 */

/** @import { Lesson, Match, Pupil, SchoolClass } from "../live/types.js" */

import { fill } from "../live/words.js";
import { h } from "../ui/dom.js";

/** The most matches that one `watch` request may name. */
const TABLES_A_PAGE = 12;
const MOST_FOUND = 40;
const NOT_EXPECTED = ["absent", "removed"];

/**
 * Strips case and accents, so that "chloe" finds Chloé.
 * @param {string} text
 */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * @typedef {object} Found
 * @property {Pupil[] | null} pupils Null until something is looked for.
 * @property {Match[]} matches
 * @property {Match[]} page Those of the matches that are drawn.
 */

export class Finder {
  #text = "";
  #classId = 0;
  #onlyPlaying = false;
  #page = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * @param {Lesson} lesson
   * @returns {Found}
   */
  find(lesson) {
    const members = this.#class(lesson)?.pupils;
    const text = plain(this.#text);
    const inClass = lesson.pupils.filter(({ id }) => !members || members.includes(id));
    // A number finds that table, and the children at it.
    const number = /^\d+$/.test(text) ? Number(text) : 0;
    const numbered = lesson.matches.filter(({ table }) => table === number).flatMap(seated);
    const fits = (/** @type {Pupil} */ { id, name }) =>
      number ? numbered.includes(id) : plain(name).includes(text);
    const pupils = text ? inClass.filter(fits) : inClass;
    const ids = new Set(pupils.map(({ id }) => id));
    const looking = Boolean(text || members);
    const matches = lesson.matches
      .filter(({ status }) => (this.#onlyPlaying ? status === "playing" : status !== "interrupted"))
      .filter((each) => !looking || each.table === number || seated(each).some((id) => ids.has(id)))
      .sort((a, b) => a.table - b.table);
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(matches.length / TABLES_A_PAGE) - 1));
    const page = matches.slice(this.#page * TABLES_A_PAGE, (this.#page + 1) * TABLES_A_PAGE);
    if (!looking) return { pupils: null, matches, page };
    const listed = members ? pupils : pupils.slice(0, MOST_FOUND).map(withClass(lesson));
    return { pupils: listed, matches, page };
  }

  /**
   * @param {Lesson} lesson
   * @param {Found} found
   */
  form(lesson, found) {
    const chosen = this.#class(lesson);
    const label = gettext("Find a child’s name or a table’s number");
    const oninput = (/** @type {Event} */ { target }) => {
      if (target instanceof HTMLInputElement) this.#text = target.value;
      this.#turnTo(0);
    };
    const toggle = () => {
      this.#onlyPlaying = !this.#onlyPlaying;
      this.#turnTo(0);
    };
    const playing = {
      key: "playing",
      class: "button",
      "aria-pressed": this.#onlyPlaying,
      onclick: toggle,
    };
    const leave = {
      key: "class",
      class: "button",
      "aria-pressed": true,
      onclick: () => this.#openClass(0),
    };
    return [
      h(
        "div",
        { key: "find", class: "row" },
        h("input", {
          key: "text",
          type: "search",
          maxlength: 80,
          placeholder: label,
          "aria-label": label,
          value: this.#text,
          oninput,
        }),
        chosen && h("button", leave, h("bdi", {}, chosen.name), " ✕"),
        lesson.matches.length > 0 && h("button", playing, gettext("Still playing")),
      ),
      lesson.matches.length > 0 && this.#pages(found),
    ];
  }

  /** @param {Found} found */
  #pages({ matches, page }) {
    const first = this.#page * TABLES_A_PAGE + 1;
    const last = first + page.length - 1;
    const range = fill(gettext("Showing %(first)s–%(last)s of %(all)s"), {
      first,
      last,
      all: matches.length,
    });
    /** @type {(by: number, label: string, disabled: boolean) => ReturnType<typeof h>} */
    const turn = (by, label, disabled) =>
      h(
        "button",
        { class: "button", disabled, onclick: () => this.#turnTo(this.#page + by) },
        label,
      );
    return h(
      "div",
      { key: "pages", class: "row spread" },
      h("p", { role: "status" }, matches.length ? range : gettext("No table found")),
      matches.length > TABLES_A_PAGE &&
        h(
          "div",
          { class: "row" },
          turn(-1, gettext("Previous tables"), first === 1),
          turn(1, gettext("More tables"), last === matches.length),
        ),
    );
  }

  /**
   * The list of classes, or else the heading or message above the names that were found.
   * @param {Lesson} lesson
   * @param {Found} found
   */
  classList(lesson, { pupils }) {
    const chosen = this.#class(lesson);
    if (chosen) {
      const back = { class: "button plain", onclick: () => this.#openClass(0) };
      const title = h("h3", {}, h("bdi", {}, chosen.name));
      return h(
        "div",
        { key: "class", class: "row spread" },
        title,
        h("button", back, gettext("All classes")),
      );
    }
    if (pupils?.length === MOST_FOUND)
      return h("p", {}, gettext("There may be more. Type more of the name."));
    if (pupils) return !pupils.length && h("p", {}, gettext("No child found"));
    const statuses = new Map(lesson.pupils.map(({ id, status }) => [id, status ?? ""]));
    const lines = (lesson.classes ?? []).map((each) => this.#classLine(each, statuses));
    return h("ul", { key: "classes", class: "class-list" }, lines);
  }

  /**
   * @param {SchoolClass} schoolClass
   * @param {Map<number, string>} statuses
   */
  #classLine({ id, name, pupils }, statuses) {
    const expected = pupils
      .map((pupil) => statuses.get(pupil) ?? "")
      .filter((status) => !NOT_EXPECTED.includes(status));
    const here = expected.filter((status) => status !== "missing").length;
    const count = expected.filter((status) => status === "offline").length;
    const offline = fill(ngettext("%(count)s offline", "%(count)s offline", count), { count });
    const button = h(
      "button",
      { class: "button", onclick: () => this.#openClass(id) },
      h("bdi", {}, name || gettext("Everyone")),
      count > 0 && h("span", { key: "offline", class: "tag" }, offline),
      h("span", { key: "here" }, here === expected.length && "✓ ", `${here}/${expected.length}`),
    );
    return h("li", { key: id }, button);
  }

  /** @param {Lesson} lesson */
  #class(lesson) {
    const found = lesson.classes?.find(({ id }) => id === this.#classId);
    return found && { ...found, name: found.name || gettext("Everyone") };
  }

  /** @param {number} id */
  #openClass(id) {
    this.#classId = id;
    this.#turnTo(0);
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    this.#redraw();
  }
}

/** @param {Match} match */
const seated = (match) => match.sides.flatMap((side) => side.pupils ?? []);

/**
 * Adds the class to a pupil's name, since two children in a school may share one.
 * @param {Lesson} lesson
 * @returns {(pupil: Pupil) => Pupil}
 */
const withClass = (lesson) => (pupil) => {
  const theirs = lesson.classes?.find(({ pupils }) => pupils.includes(pupil.id))?.name;
  return theirs ? { ...pupil, name: `${pupil.name} · ${theirs}` } : pupil;
};
