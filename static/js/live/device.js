/** The screen wake lock, and the Full screen button. */

import { h } from "../ui/dom.js";
import { isAppleTouch, isInstalled } from "../ui/platform.js";

/** @type {WakeLockSentinel | null} */
let lock = null;
let wanted = false;
let asking = false;

/** A browser drops the lock whenever the page is hidden, and Safari gives it only after a tap. */
async function hold() {
  if (!wanted || asking || document.hidden || (lock && !lock.released)) return;
  asking = true;
  // `checking/awake.js` says where this works. Elsewhere a tablet sleeps, and reconnects on waking.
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

/**
 * Not offered on an iPad, which in full screen mistakes quick taps for a fake keyboard and
 * interrupts with a phishing warning. The home-screen icon hides the bars instead.
 */
export function fullScreenButton() {
  const possible = page.fullscreenEnabled ?? page.webkitFullscreenEnabled;
  const onclick = () =>
    (root.requestFullscreen ?? root.webkitRequestFullscreen).call(root)?.catch(() => {});
  const props = { key: "full-screen", class: "button own full-screen", onclick };
  return (
    possible && !isAppleTouch() && !isInstalled() && h("button", props, gettext("Full screen"))
  );
}
