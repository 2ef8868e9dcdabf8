/** The corner buttons on a child's screen: one reads it aloud, and one toggles the hand. */

import { canTell, stopTelling, tell } from "../tablet/speech.js";
import { h, render } from "../ui/dom.js";
import { prompts } from "./prompts.js";

const dock = Object.assign(document.createElement("div"), { className: "dock" });
/** @type {object | null} The reading that is going on. */
let reading = null;
/** @type {{ask: (() => void) | null, showing: boolean} | null} On a screen that has a hand. */
let hand = null;

/** @param {Element | null} element The element to outline while it is being read. */
function light(element) {
  document.querySelector("[data-being-said]")?.removeAttribute("data-being-said");
  element?.setAttribute("data-being-said", "");
}

function finish() {
  reading = null;
  light(null);
  draw();
}

function stop() {
  if (!reading) return;
  finish();
  stopTelling();
}

function read() {
  const all = prompts();
  reading = all.length ? all : null;
  all.forEach(({ element, text }, place) => {
    const ours = (/** @type {() => void} */ then) => () => reading === all && then();
    tell(text, place > 0, {
      onstart: ours(() => (element.isConnected ? light(element) : stop())),
      onend: ours(() => place === all.length - 1 && finish()),
      onerror: ours(finish),
    });
  });
  draw();
}

function draw() {
  const voiced = canTell();
  document.documentElement.style.setProperty("--docked", String(Number(voiced) + Number(!!hand)));
  render(
    dock,
    hand?.ask &&
      h("button", {
        key: "hand",
        class: "show-me",
        "aria-label": gettext("What do I tap?"),
        "aria-pressed": hand.showing,
        onclick: hand.ask,
      }),
    voiced &&
      h("button", {
        key: "speaker",
        class: "say-it",
        "aria-label": gettext("Read this aloud"),
        "aria-pressed": Boolean(reading),
        onclick: reading ? stop : read,
      }),
  );
}

/**
 * @param {(() => void) | null} ask Null while there is nothing to point at.
 * @param {boolean} showing
 */
export function offerHand(ask, showing) {
  if (hand?.ask === ask && hand.showing === showing) return;
  hand = { ask, showing };
  draw();
}

document.body.append(dock);
document.addEventListener(
  "click",
  ({ target }) => target instanceof Element && !target.closest(".say-it") && stop(),
  true,
);
document.addEventListener("hush", finish);
// A browser goes on speaking after its page has gone.
addEventListener("pagehide", stopTelling);
if (window.speechSynthesis) speechSynthesis.onvoiceschanged = draw;
draw();
