/**
 * `<oy-wardrobe>`: a child tries things on, and unlocks them with their stars. `outfit.js` loads
 * and saves, and `shelves.js` draws the choices.
 */

/** @import { Thing } from "./outfit.js" */

import { fill } from "../live/words.js";
import { cue } from "../sound/cues.js";
import { tell } from "../tablet/speech.js";
import { character } from "../ui/character.js";
import { classes, h, render } from "../ui/dom.js";
import { Outfit, wearing } from "./outfit.js";
import { shelf, shelfTabs, stars } from "./shelves.js";

/**
 * @typedef {object} Props
 * @property {string} address Where this child's outfit is read and saved.
 * @property {string} name
 * @property {boolean} aloud
 * @property {() => void} close
 * @property {(look: string) => void} [dressed] Told what they have on, whenever that is drawn.
 */

class Wardrobe extends HTMLElement {
  /** @type {Props} */
  data = { address: "", name: "", aloud: false, close() {} };
  #outfit = new Outfit("", () => {});
  #slot = "character";
  /** @type {Thing | null} A locked item being previewed. */
  #trying = null;
  #busy = false;
  #cheering = false;
  #styled = false;
  #warned = false;
  #closed = false;

  connectedCallback() {
    this.#outfit = new Outfit(this.data.address, () => this.#draw());
    this.#outfit.load();
    this.#draw();
  }

  /** A game has started, or the child is done. */
  disconnectedCallback() {
    if (!this.#closed) this.#outfit.finish();
  }

  /** With no connection the first tap says so, and a second leaves anyway. */
  #close = async () => {
    if (this.#closed) return;
    this.#closed = true;
    if (this.#warned || (await this.#outfit.finish())) return this.data.close();
    this.#closed = false;
    this.#warned = true;
  };

  #open = (/** @type {string} */ slot, /** @type {string} */ name) => {
    this.#slot = slot;
    this.#trying = null;
    this.#tapped(name);
  };

  #choose = (/** @type {Thing} */ thing) => {
    const theirs = this.#outfit.has(thing);
    if (theirs) this.#outfit.wear(thing);
    this.#trying = theirs ? null : thing;
    this.#tapped(thing.name);
  };

  /** @param {string} name */
  #tapped(name) {
    this.#cheering = false;
    this.#outfit.problem = "";
    cue("tap");
    if (this.data.aloud) tell(name);
    this.#draw();
  }

  /** @param {Thing} thing */
  async #unlock(thing) {
    if (this.#busy) return;
    this.#busy = true;
    this.#draw();
    this.#cheering = await this.#outfit.unlock(thing);
    this.#busy = false;
    if (this.#cheering && this.#trying === thing) this.#trying = null;
    if (this.#cheering) cue("badge");
    this.#draw();
    // The button that had the focus has gone.
    const worn = this.querySelector(".worn");
    if (worn instanceof HTMLElement) worn.focus({ preventScroll: true });
  }

  /** For a previewed item, the Unlock button or how many more stars it needs. */
  #offer() {
    const [thing, has] = [this.#trying, this.#outfit.stars];
    if (!thing) return this.#cheering && h("p", { class: "yours" }, gettext("It’s yours!"));
    if (thing.price <= has) {
      return h(
        "button",
        { class: "button unlock", "aria-disabled": this.#busy, onclick: () => this.#unlock(thing) },
        h("span", { class: "emoji", "aria-hidden": true }, "🔓"),
        gettext("Unlock"),
        stars(thing.price),
      );
    }
    const count = thing.price - has;
    const more = ngettext("%(count)s more star", "%(count)s more stars", count);
    return h(
      "p",
      { class: "saving", vars: { part: has / thing.price } },
      h("span", { class: "emoji", "aria-hidden": true }, "🔒"),
      fill(more, { count }),
    );
  }

  #draw() {
    if (!this.isConnected) return;
    const [outfit, trying] = [this.#outfit, this.#trying];
    if (outfit.gone) return this.data.close();
    const styled = () => {
      this.#styled = true;
      this.#draw();
    };
    const sheet = { rel: "stylesheet", href: outfit.style, onload: styled, onerror: styled };
    const style = outfit.style && h("link", sheet);
    const problem = h("p", { class: "notice problem", role: "alert" }, outfit.problem);
    const done = h(
      "button",
      { key: "done", class: "button primary", onclick: this.#close },
      "✓ ",
      gettext("Done"),
    );
    if (!this.#styled) {
      const waiting = h("h1", {}, gettext("Opening the wardrobe…"));
      return render(
        this,
        style,
        h("div", { class: "scene" }, waiting, outfit.problem && problem, done),
      );
    }
    this.data.dressed?.(outfit.look);
    const look = trying ? wearing(outfit.look, { [trying.slot]: trying.key }) : outfit.look;
    const name = h("h1", {}, h("bdi", {}, this.data.name));
    render(
      this,
      style,
      h(
        "div",
        { key: "wardrobe", class: "wardrobe" },
        h("header", {}, name, stars(outfit.stars), done),
        h(
          "div",
          { key: "mirror", class: "wardrobe-mirror" },
          h(
            "div",
            { key: `${look} ${this.#cheering}`, class: classes("figure", this.#cheering && "new") },
            character(look, { pose: this.#cheering ? "cheer" : "rest" }),
          ),
          h("div", { key: "offer", class: "offer", "aria-live": "polite" }, this.#offer()),
          outfit.problem && problem,
        ),
        shelfTabs(outfit, this.#slot, this.#open),
        shelf(outfit, this.#slot, trying, this.#choose),
      ),
    );
  }
}

customElements.define("oy-wardrobe", Wardrobe);
