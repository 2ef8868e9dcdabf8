/** `<oy-names>`: the children on a tablet pick their names. */

/** @import { Lesson, Message, Pupil } from "../live/types.js" */
/** @import { Child } from "../ui/dom.js" */

import { fill, say } from "../live/words.js";
import { classes, h, render } from "../ui/dom.js";
import { badge, bigPicture, emoji, houseKey } from "../ui/sides.js";
import { ClassChoice } from "./classes.js";
import { PASSWORD_PICTURES, picturePad } from "./pictures.js";
import { scene } from "./scenes.js";

const MOST = 6;

/**
 * @typedef {object} Props
 * @property {Lesson} lesson
 * @property {(choice: object) => Promise<Message | null>} choose
 * @property {(group: number) => void} browse Asks for a class's names.
 * @property {(() => void) | null} cancel
 * @property {Child} toStart A link out of the lesson, if the browser has no way of its own.
 * @property {boolean} inPlay The tablet's game is going on behind the picker.
 */

class NamePicker extends HTMLElement {
  /** @type {Props | null} */
  #props = null;
  /** @type {number[]} */
  #chosen = [];
  #asking = false;
  #sending = false;
  /** @type {boolean | null | "asking"} Whether the names that the tablet has played under were wrong. */
  #mistaken = null;
  #problem = "";
  #class = new ClassChoice(() => this.#draw());
  /** @type {Record<number, string> | null} While passwords are asked for, the taps so far. */
  #passwords = null;

  /** @param {Props} props */
  set data(props) {
    if (!this.#props) this.#chosen = props.lesson.ours ?? [];
    this.#props = props;
    this.#class.read(props.lesson);
    this.#chosen = this.#picked.map(({ id }) => id);
    this.#draw();
  }

  /** @param {number} id */
  #toggle(id) {
    const others = this.#chosen.filter((each) => each !== id);
    const adding = others.length === this.#chosen.length;
    const full = adding && others.length >= MOST;
    this.#problem = full ? say({ key: "refused.too-many-names", params: { count: MOST } }) : "";
    if (!this.#sending) this.#passwords = this.#mistaken = null;
    this.#chosen = adding && !full ? [...others, id] : others;
    this.#draw();
  }

  /** @param {boolean} asking */
  #ask(asking) {
    this.#asking = asking;
    this.#draw();
  }

  /** The first of the chosen who has still to give their password. */
  get #needsPassword() {
    const short = (/** @type {number} */ id) =>
      (this.#passwords?.[id] ?? "").length < PASSWORD_PICTURES;
    return this.#picked.find((pupil) => pupil.password && short(pupil.id));
  }

  get #picked() {
    return this.#chosen.flatMap((id) => this.#class.pupil(id) ?? []);
  }

  /** Those whose names the tablet has played under. */
  get #played() {
    const { pupils = [], played = [] } = this.#props?.lesson ?? {};
    return pupils.filter(({ id }) => played.includes(id));
  }

  async #send() {
    this.#passwords ??= {};
    this.#problem = "";
    if (this.#needsPassword) return this.#ask(false);
    const dropping = this.#played.some(({ id }) => !this.#chosen.includes(id));
    if (dropping && this.#chosen.length && typeof this.#mistaken !== "boolean") {
      this.#mistaken = "asking";
      return this.#ask(false);
    }
    if (this.#mistaken === "asking") this.#mistaken = null;
    this.#sending = true;
    this.#ask(false);
    const choice = { pupils: this.#chosen, passwords: this.#passwords, mistaken: this.#mistaken };
    const refusal = await this.#props?.choose(choice);
    this.#problem = refusal ? say(refusal) : "";
    if (refusal?.key === "refused.wrong-pictures") {
      const pupil = Number(refusal.params?.pupil);
      delete this.#passwords[pupil];
      this.#class.needsPassword(pupil);
    } else {
      this.#passwords = this.#mistaken = null;
    }
    this.#sending = false;
    this.#draw();
  }

  /** @param {Pupil} pupil */
  #pad(pupil) {
    const change = (/** @type {string | null} */ tapped) => {
      this.#passwords = tapped === null ? null : { ...this.#passwords, [pupil.id]: tapped };
      this.#problem = "";
      if (tapped === null) this.#draw();
      else this.#send();
    };
    const keys = this.#props?.lesson.keys ?? [];
    return picturePad(pupil, keys, this.#passwords?.[pupil.id] ?? "", this.#problem, change);
  }

  /** @param {Pupil[]} taken */
  #question(taken) {
    const names = taken.map(({ name }) => name).join(", ");
    const question = ngettext(
      "%(names)s is on another tablet. Move to this one?",
      "%(names)s are on another tablet. Move to this one?",
      taken.length,
    );
    return h(
      "div",
      { key: "question", class: "scene" },
      bigPicture(taken.map((pupil) => pupil.emoji).join("")),
      h("h1", {}, fill(question, { names })),
      h(
        "div",
        { class: "row" },
        h("button", { class: "button large", onclick: () => this.#ask(false) }, gettext("No")),
        h(
          "button",
          { class: "button large primary", onclick: () => this.#send() },
          gettext("Yes, move here"),
        ),
      ),
    );
  }

  /**
   * Asks whether the old names were a mistake, so their answers move, or the players are changing.
   * @param {Pupil[]} chosen
   */
  #whoPlayed(chosen) {
    const answer = (/** @type {boolean | null} */ mistaken) => () => {
      this.#mistaken = mistaken;
      if (mistaken === null) this.#draw();
      else this.#send();
    };
    /** @type {(pupils: Pupil[], mistaken: boolean, meaning: string) => Child} */
    const option = (pupils, mistaken, meaning) =>
      h(
        "button",
        { class: "name", onclick: answer(mistaken) },
        emoji(pupils.map((pupil) => pupil.emoji).join("")),
        h("bdi", {}, pupils.map(({ name }) => name).join(" & ")),
        h("small", {}, meaning),
      );
    return scene(
      "",
      gettext("Who has been playing on this tablet?"),
      h(
        "div",
        { class: "who-played" },
        option(chosen, true, gettext("We tapped the wrong name")),
        option(this.#played, false, gettext("We are changing players")),
      ),
      h("button", { class: "button large", onclick: answer(null) }, gettext("Back")),
    );
  }

  #draw() {
    const { current, names } = this.#class;
    if (current && current.id !== this.#props?.lesson.group) this.#props?.browse(current.id);
    const chosen = this.#picked;
    const taken = chosen.filter((pupil) => pupil.taken);
    if (this.#asking && taken.length) return render(this, this.#question(taken));
    const needsPassword = this.#passwords && this.#needsPassword;
    if (needsPassword) return render(this, this.#pad(needsPassword));
    if (this.#mistaken === "asking") return render(this, this.#whoPlayed(chosen));

    const { cancel, toStart } = this.#props ?? {};
    const partners = chosen.flatMap((pupil) => pupil.partners ?? []);
    if (this.#class.needed) return render(this, this.#class.question(cancel ?? null, toStart));
    // Those chosen from another class come first, so that nobody is checked in unseen.
    const guests = chosen.filter((pupil) => !names?.some(({ id }) => id === pupil.id));
    const shown = names ? [...guests, ...names] : [];
    const tiles = shown.map((pupil) =>
      h(
        "button",
        {
          key: pupil.id,
          class: classes(
            "name",
            pupil.name.length > 11 && "long",
            (pupil.taken || pupil.absent) && "faded",
            partners.includes(pupil.id) && "partner",
          ),
          "aria-pressed": this.#chosen.includes(pupil.id),
          onclick: () => this.#toggle(pupil.id),
        },
        emoji(pupil.emoji),
        h("bdi", {}, pupil.name),
        badge(pupil.house),
      ),
    );
    const inHouses = shown.some(({ house }) => house);
    const mixed = inHouses && new Set(chosen.map(houseKey)).size > 1;
    render(
      this,
      h("h1", {}, gettext("Who is on this tablet? Tap your names.")),
      this.#class.tabs(),
      names
        ? h("div", { key: "names", class: "names" }, tiles)
        : h("div", { key: "coming", class: "scene" }, h("p", {}, gettext("Fetching the names…"))),
      // Always shown, so that no name shifts under a finger when the warning appears.
      inHouses &&
        h(
          "p",
          { key: "houses", class: classes("notice", mixed && "problem"), role: "status" },
          mixed
            ? gettext("You are in different houses. Find a partner from your own.")
            : gettext("Share a tablet with someone in your house."),
        ),
      this.#props?.inPlay &&
        h(
          "p",
          { key: "on", class: "notice", role: "status" },
          "⏱️ ",
          gettext("The game is going on. Be quick!"),
        ),
      this.#problem && h("p", { class: "notice problem", role: "alert" }, this.#problem),
      h(
        "div",
        { key: "go", class: "row" },
        toStart,
        cancel &&
          h("button", { key: "back", class: "button large", onclick: cancel }, gettext("Back")),
        h(
          "button",
          {
            class: "button large primary",
            disabled: this.#sending || !(chosen.length || this.#props?.lesson.ours?.length),
            onclick: () => (taken.length ? this.#ask(true) : this.#send()),
          },
          "✓ ",
          chosen.length === 1 ? gettext("That’s me!") : gettext("That’s us!"),
        ),
      ),
    );
  }
}

customElements.define("oy-names", NamePicker);
