/**
 * Closes the socket when the child is idle or the page is hidden, which stops the game's clock and
 * their count of minutes. After two more minutes it returns to the child's own page.
 */

/** @import { Connection } from "../live/connection.js" */
/** @import { Live } from "../live/screen.js" */
/** @import { Practice } from "../live/types.js" */

import { isCheck } from "../tablet/check.js";

const IDLE_MS = 60_000;
/** For a child who is given more thinking time. */
const LONGER_IDLE_MS = 180_000;
/** Less than the 45 seconds after which a game starts by itself. */
const UNSTARTED_MS = 40_000;
/** For a test whose pace the teacher sets. */
const TEACHER_PACED_MS = 300_000;
const GIVE_UP_MS = 120_000;

export class Presence {
  #connection;
  #giveUp;
  #timer = 0;
  #wait = 0;
  /** @type {Practice | undefined} */
  #practice;

  /**
   * @param {Connection} connection
   * @param {() => void} giveUp Leaves the practice, freeing the tablet for the next child.
   */
  constructor(connection, giveUp) {
    this.#connection = connection;
    this.#giveUp = giveUp;
    for (const event of ["pointerdown", "keydown"]) {
      document.addEventListener(event, () => this.#restart(), true);
    }
    // A phone call, another app, or a locked screen.
    document.addEventListener("visibilitychange", () => document.hidden && this.#pause());
    // The Back button can bring this page back as it was, perhaps to another child.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /**
   * Call whenever the screen is drawn.
   * @param {Practice | undefined} practice
   * @param {Live | undefined} live
   */
  watch(practice, live) {
    this.#practice = practice;
    const unstarted = live?.view.phase === "ready";
    // In a test, the child may be waiting for the teacher to say go, or to read the next word.
    const teacherPaced =
      live && isCheck(live) && practice?.set && (unstarted || live.view.dictated);
    let wait = practice?.patient ? LONGER_IDLE_MS : IDLE_MS;
    if (unstarted) wait = UNSTARTED_MS;
    if (teacherPaced) wait = TEACHER_PACED_MS;
    if (this.#resting) wait = GIVE_UP_MS;
    if (wait === this.#wait) return;
    this.#wait = wait;
    this.#restart();
  }

  get #resting() {
    return Boolean(this.#connection.dismissed || this.#practice?.end);
  }

  #restart() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#resting ? this.#giveUp() : this.#pause()), this.#wait);
  }

  #pause() {
    if (this.#practice && !this.#resting) this.#connection.leave("away");
  }
}
