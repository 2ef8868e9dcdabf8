/** Device detection, for what no feature test can tell. */

/** An iPad or iPhone, in any browser. An iPad calls itself a Mac, but no Mac has a touch screen. */
export const isAppleTouch = () =>
  /iPad|iPhone|iPod|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

/** Opened from a home screen's icon, so with no address bar and no Back button. */
export const isInstalled = () =>
  Reflect.get(navigator, "standalone") === true || matchMedia("(display-mode: standalone)").matches;
