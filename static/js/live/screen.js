/**
 * The base element of the tablet, the projector and the teacher's controls. It keeps the latest
 * lesson and views from the socket, and calls `draw` after each frame. Screens know no game rules.
 * The frames are typed in `types.js`, and `words.js` turns their message keys into text.
 */

/** @import { Example, Frame, Lesson, Match, Meant, View, ViewFrame } from "./types.js" */

import { setSound } from "../sound/cues.js";
import { wishOf } from "../sound/wishes.js";
import { h } from "../ui/dom.js";
import { acksOn, Connection, viewsIn } from "./connection.js";
import { stayAwake } from "./device.js";

/** One match's latest view, with its clock. The device's own date and time are never used. */
export class Live {
  /**
   * @param {Match} match
   * @param {ViewFrame} frame
   * @param {number} received
   */
  constructor(match, frame, received) {
    this.match = match;
    /** @type {View} */
    this.view = frame.view;
    this.hold = frame.hold;
    this.lead = frame.lead;
    this.solution = frame.solution;
    this.stars = frame.stars ?? 0;
    this.guessing = Boolean(frame.guessing);
    /** The match's time in milliseconds, which stands still during a hold. */
    this.now = () => frame.now + (frame.hold ? 0 : performance.now() - received);
    this.countdown = () => frame.countdown - (performance.now() - received);
  }
}

export class LessonScreen extends HTMLElement {
  /** @type {Lesson | null} */
  lesson = null;
  /** @type {Example | null} The latest example move, for the pointing hand. */
  example = null;
  /** @type {Map<number, [ViewFrame, number]>} */
  #views = new Map();
  #warning = document.createElement("p");
  #unsaved = false;
  #requesting = false;
  connection = new Connection(this.dataset.socket ?? "", (frame) => this.#receive(frame));

  connectedCallback() {
    this.#warning.className = "link-state";
    this.#warning.setAttribute("role", "status");
    this.after(this.#warning);
  }

  /** Each kind of screen draws itself here, from `lesson` and `tables`. */
  draw() {}

  /** @param {Meant} _offer "Did you mean" suggestions for a refused word. */
  offered(_offer) {}

  /** @returns {Live[]} */
  get tables() {
    return (this.lesson?.matches ?? []).flatMap((match) => {
      const seen = this.#views.get(match.id);
      return seen && match.status !== "interrupted" ? [new Live(match, ...seen)] : [];
    });
  }

  /**
   * Sends a `browse` or `watch` request. A new socket forgets those, so call this from `draw`
   * whenever the lesson lacks the wanted class or tables.
   * @param {object} request
   */
  async lookAt(request) {
    if (this.#requesting) return;
    this.#requesting = true;
    const refusal = await this.connection.ask(request);
    this.#requesting = false;
    if (!refusal) this.draw();
  }

  /** After a `bye` for a temporary reason, the explanation and a Try again button. */
  get setback() {
    const tablet = this.localName === "oy-tablet";
    /** @type {Record<string, [string, string]>} */
    const reasons = {
      full: [
        gettext("There is no room just now"),
        tablet
          ? gettext("Tell your teacher: the server has as many tablets as it can take.")
          : gettext(
              "The server has as many screens as it can take, which on Windows is about 450. Close some, or let more children share a tablet.",
            ),
      ],
      unsendable: [
        gettext("The lesson did not get through"),
        tablet
          ? gettext("Nothing is lost. If it happens again, tell your teacher.")
          : gettext(
              "The server could not send the lesson to this screen. Nothing is lost. If it happens again, the server’s log says why.",
            ),
      ],
    };
    const [title, advice] = reasons[this.connection.dismissed ?? ""] ?? [];
    if (!title) return null;
    const props = { class: "button large primary", onclick: () => this.connection.tryAgain() };
    return { title, more: [h("p", {}, advice), h("button", props, gettext("Try again"))] };
  }

  /** @param {Frame | null} frame */
  #receive(frame) {
    if (frame?.type === "lesson") {
      // A view of the seat that a tablet has just left must not be drawn for its new one.
      if (frame.seat !== this.lesson?.seat) this.#views.clear();
      const followed = new Set(frame.classes ? frame.watching : frame.matches.map(({ id }) => id));
      for (const id of this.#views.keys()) {
        if (!followed.has(id)) this.#views.delete(id);
      }
      this.lesson = frame;
    } else if (frame?.type === "view" || frame?.type === "views") {
      for (const each of viewsIn(frame)) this.#views.set(each.match, [each, performance.now()]);
      if (acksOn(frame).length) this.#unsaved = false;
    } else if (frame?.type === "meant") {
      this.offered(frame);
    } else if (frame?.type === "example") {
      this.example = frame;
    } else if (frame?.type === "ack" || frame?.type === "refused") {
      this.#unsaved = frame.type === "refused" && frame.message.key === "refused.not-saved";
    }
    let warning = this.#unsaved ? gettext("The server cannot save just now. Trying again…") : "";
    if (!this.connection.online) warning = gettext("Reconnecting… Nothing is lost.");
    this.#warning.textContent = this.connection.dismissed ? "" : warning;
    stayAwake(!this.connection.dismissed);
    this.classList.toggle(
      "capitals",
      this.tables.some(({ view }) => view.capitals),
    );
    this.#showFamily();
    setSound(wishOf(this));
    this.draw();
  }

  /** Sets `data-family`, which picks the game's colours and scene. Not on the teacher's page. */
  #showFamily() {
    if (!document.body.classList.contains("felt")) return;
    const { check, matches = [] } = this.lesson ?? {};
    const family = check ? "quiet" : matches[0]?.family;
    const { dataset } = document.documentElement;
    if (!family || this.connection.dismissed) delete dataset.family;
    else if (dataset.family !== family) dataset.family = family;
  }
}
