/**
 * `<oy-plan>`: a running plan's panel. The server renders its steps and buttons. This fetches them
 * again when the plan's `turn` changes, and counts down the clock.
 */

/** @import { Lesson, PlanClock } from "../live/types.js" */

import { fill } from "../live/words.js";
import { h, render } from "../ui/dom.js";

const TICK_MS = 250;
const TIMEOUT_MS = 8000;
const RETRY_MS = 3000;
/** The second half of a double tap may land on the next step's page, so its buttons wait. */
const SETTLE_MS = 1200;
const MINUTE_MS = 60_000;
const IN_A_CHECK = ["checked", "checking", "unchecked"];

/** @param {number} ms */
function minutesAndSeconds(ms) {
  const seconds = Math.ceil(Math.abs(ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

class PlanPanel extends HTMLElement {
  /** @type {Lesson | null} */
  #lesson = null;
  /** @type {PlanClock | null} */
  #clock = null;
  #clockReceived = 0;
  #drawn = performance.now();
  #fetching = false;
  /** The last `turn` from the socket that has been handled. The page may show a newer one. */
  #seen = "?";
  #ticker = 0;

  /** @param {Lesson} lesson */
  set data(lesson) {
    const clock = lesson.plan?.clock ?? null;
    if (JSON.stringify(clock) !== JSON.stringify(this.#clock))
      this.#clockReceived = performance.now();
    this.#lesson = lesson;
    this.#clock = clock;
    this.#catchUp();
    this.#draw();
  }

  connectedCallback() {
    this.onsubmit = (/** @type {Event} */ event) => {
      if (!this.#settling) return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.#ticker = setInterval(() => this.#draw(), TICK_MS);
    this.#draw();
  }

  disconnectedCallback() {
    clearInterval(this.#ticker);
  }

  get #settling() {
    return performance.now() - this.#drawn < SETTLE_MS;
  }

  get #shownTurn() {
    return this.querySelector("[data-turn]")?.getAttribute("data-turn") ?? "";
  }

  async #catchUp() {
    const turn = this.#lesson?.plan?.turn ?? "";
    if (this.#fetching || turn === this.#seen) return;
    this.#fetching = true;
    if (turn === this.#shownTurn || (await this.#fetch())) this.#seen = turn;
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    this.#fetching = false;
    if (this.isConnected) this.#catchUp();
  }

  /**
   * Returns whether it loaded. A failure needs no message: the page already says "Reconnecting".
   */
  async #fetch() {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), TIMEOUT_MS);
    try {
      const options = /** @type {const} */ ({ redirect: "error", signal: timeout.signal });
      const response = await fetch(this.dataset.src ?? "", options);
      if (!response.ok) return false;
      const markup = await response.text();
      const focused = this.contains(document.activeElement);
      this.innerHTML = markup.trim();
      this.#drawn = performance.now();
      this.#draw();
      if (focused) document.getElementById("plan-next")?.focus({ preventScroll: true });
      return true;
    } catch {
      return false;
    }
  }

  #draw() {
    for (const button of this.querySelectorAll("button")) {
      button.setAttribute("aria-disabled", String(this.#settling));
    }
    const [progress, face] = this.querySelectorAll("[data-plan]");
    const lesson = this.#lesson;
    if (!progress || !face || !lesson || !this.#clock) return;
    const passed = performance.now() - this.#clockReceived;
    const left = this.#clock.lesson_left - passed;
    const busy = lesson.playing || Boolean(lesson.check) || Boolean(lesson.plan?.practising);
    const stepLeft = busy ? this.#clock.step_left - passed : 0;
    const late = Math.floor((Math.max(0, stepLeft) + this.#clock.later - left) / MINUTE_MS);
    render(progress, lesson.plan?.now ? stepWords(lesson, busy, stepLeft) : "");
    const format = left < 0 ? gettext("%(time)s over") : gettext("%(time)s left");
    const behind = ngettext("Running %(late)s minute late", "Running %(late)s minutes late", late);
    render(
      face,
      h("strong", {}, fill(format, { time: minutesAndSeconds(left) })),
      h("span", {}, fill(gettext("of %(minutes)s minutes"), { minutes: this.#clock.minutes })),
      late > 0
        ? h("span", { class: "tag" }, fill(behind, { late }))
        : left >= 0 && h("span", { class: "tag calm" }, gettext("On time")),
    );
  }
}

/**
 * @param {Lesson} lesson
 * @param {boolean} busy
 * @param {number} left
 */
function stepWords({ check, pupils }, busy, left) {
  if (!busy) return gettext("This step has finished.");
  const time =
    left > 0
      ? fill(gettext("%(time)s left in this step."), { time: minutesAndSeconds(left) })
      : gettext("This step’s time is up.");
  if (!check) return time;
  const all = pupils.filter(({ status }) => IN_A_CHECK.includes(status ?? "")).length;
  const done = pupils.filter(({ status }) => status === "checked").length;
  return `${time} ${fill(gettext("Finished: %(done)s of %(all)s."), { done, all })}`;
}

customElements.define("oy-plan", PlanPanel);
