/** Detects that a child has walked away from a shared tablet. */

const IDLE_MS = 90_000;
const WARNING_MS = 20_000;

/**
 * Compares wall-clock times, since a sleeping tablet runs no timers.
 * @param {() => void} leave Called again after a while if the page is still there.
 * @param {(soon: boolean) => void} warn
 */
export function whenIdle(leave, warn = () => {}) {
  let touched = Date.now();

  function look() {
    // The child may be playing in another tab.
    if (document.hidden) return;
    const quiet = Date.now() - touched;
    warn(quiet >= IDLE_MS - WARNING_MS);
    if (quiet < IDLE_MS) return;
    touched = Date.now() - IDLE_MS + WARNING_MS;
    leave();
  }

  function touch() {
    touched = Date.now();
    warn(false);
  }

  for (const name of ["pointerdown", "keydown", "focusin", "wheel"]) {
    document.addEventListener(name, touch, { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", look);
  setInterval(look, 1000);
}
