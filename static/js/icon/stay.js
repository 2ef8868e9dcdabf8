/**
 * A home-screen app has no Back button, so the browser's error page would be a dead end. This holds
 * back each tap on a link or submit button until the server has answered a test request.
 */

import { isInstalled } from "../ui/platform.js";
import { serverAnswers } from "./server.js";

const { start, words = "" } = document.getElementById("stay")?.dataset ?? {};
const warning = Object.assign(document.createElement("p"), { className: "link-state below" });
/** @type {HTMLElement | null} The latest tap that is waiting. */
let waiting = null;
let passing = false;

/** @param {Element | null} control */
function needsServer(control) {
  if (control instanceof HTMLButtonElement) return control.form && control.type === "submit";
  // The browser has its own copy of the start page.
  return control instanceof HTMLAnchorElement && control.getAttribute("href") !== start;
}

/** @param {MouseEvent} event */
async function hold(event) {
  const control = event.target instanceof Element ? event.target.closest("a[href], button") : null;
  if (passing || !(control instanceof HTMLElement && needsServer(control))) return;
  event.preventDefault();
  event.stopPropagation();
  waiting = control;
  const answered = await serverAnswers();
  if (waiting !== control) return;
  waiting = null;
  warning.textContent = answered ? "" : words;
  if (!answered) return;
  passing = true;
  control.click();
  passing = false;
}

if (isInstalled()) {
  warning.setAttribute("role", "status");
  document.body.append(warning);
  document.addEventListener("click", hold, true);
}
