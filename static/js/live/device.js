/** Keeping a screen awake, and filling it. */

import { h } from "../ui/dom.js";

/** @type {WakeLockSentinel | null} */
let lock = null;
let wanted = false;
let asking = false;

/** A browser drops the lock whenever the page is hidden, and Safari gives it only after a tap. */
async function hold() {
  if (!wanted || asking || document.hidden || (lock && !lock.released)) return;
  asking = true;
  // It needs HTTPS and iPadOS 16.4. Without it the tablet sleeps, and reconnects when it wakes.
  lock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
  asking = false;
  if (!wanted) lock?.release();
}

for (const event of ["visibilitychange", "click"]) document.addEventListener(event, hold);

/** @param {boolean} awake */
export function stayAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  if (awake) hold();
  else lock?.release();
}

/** Safari had only the prefixed names until 16.4. */
const page = /** @type {Document & Record<string, any>} */ (document);
const root = /** @type {HTMLElement & Record<string, any>} */ (document.documentElement);

function mark() {
  root.toggleAttribute(
    "data-full",
    Boolean(page.fullscreenElement ?? page.webkitFullscreenElement),
  );
}

for (const event of ["fullscreenchange", "webkitfullscreenchange"]) {
  document.addEventListener(event, mark);
}

/** There is none on an iPhone, which cannot, or when opened from the home screen, which is. */
export function fullScreenButton() {
  const possible = page.fullscreenEnabled ?? page.webkitFullscreenEnabled;
  const installed = matchMedia("(display-mode: standalone)").matches;
  const onclick = () =>
    (root.requestFullscreen ?? root.webkitRequestFullscreen).call(root)?.catch(() => {});
  const props = { key: "full-screen", class: "button own full-screen", onclick };
  return possible && !installed && h("button", props, gettext("Full screen"));
}
