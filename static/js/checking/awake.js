/** The tablet check's test of whether a wake lock will keep the screen on in a lesson. */

import { isAppleTouch, isInstalled } from "../ui/platform.js";

/**
 * Before iPadOS 18.4, a home-screen app is granted a wake lock but sleeps anyway (WebKit bug
 * 254545), so requesting one proves nothing. The user agent may not give the version either, so
 * this tests for `Iterator`, which came in the same release.
 */
const sleepsFromIcon = () => isAppleTouch() && !("Iterator" in window);

async function isGranted() {
  const lock = await navigator.wakeLock.request("screen").catch(() => null);
  await lock?.release();
  return Boolean(lock);
}

/**
 * @param {boolean} tapped Safari grants the lock only in a tap.
 * @returns {Promise<[verdict: "good" | "note", words: string] | null>} Null if it needs a tap.
 */
export async function staysAwake(tapped) {
  const instead = isAppleTouch()
    ? gettext("In Settings, Display & Brightness, set Auto-Lock to 15 minutes or Never.")
    : gettext("In its settings, lengthen the time before the screen turns off.");
  const harmless = gettext("A tablet that sleeps catches up when it is woken.");
  /** @type {(why: string) => ["note", string]} */
  const sleeps = (why) => ["note", `${why} ${instead} ${harmless}`];
  if (!isSecureContext) return sleeps(gettext("It may sleep, since this address is not HTTPS."));
  if (!("wakeLock" in navigator))
    return sleeps(gettext("It may sleep, since its browser cannot keep it awake."));
  if (sleepsFromIcon() && isInstalled())
    return sleeps(gettext("It may sleep: from an icon, staying awake needs iPadOS 18.4."));
  if (!(await isGranted()))
    return tapped ? sleeps(gettext("It refused to stay awake. It may be saving power.")) : null;
  return sleepsFromIcon()
    ? sleeps(gettext("It stays awake in the browser. From an icon, that needs iPadOS 18.4."))
    : ["good", gettext("It stays awake during a lesson.")];
}
