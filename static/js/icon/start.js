/** What the home screen's icon opens. The browser keeps this page, and asks only for its list. */

import "../ui/fragment.js";
import { isAppleTouch, isInstalled } from "../ui/platform.js";
import { untilServerAnswers } from "./server.js";

const list = /** @type {HTMLElement} */ (document.querySelector("oy-fragment"));
const refresh = () => Object.assign(list, { data: list.dataset.src });

document.getElementById("add-icon")?.toggleAttribute("hidden", !isAppleTouch() || isInstalled());
refresh();
// An iPad wakes to the page as it was left, perhaps yesterday.
document.addEventListener("visibilitychange", () => document.hidden || refresh());

untilServerAnswers().then(() => {
  // Renews the kept copy, in case of an upgrade. With the server off, asking would destroy it.
  fetch(location.pathname, { cache: "reload" }).catch(() => {});
  // The speaker's words are not kept, and the page must not wait for them.
  const words = Object.assign(document.createElement("script"), { src: list.dataset.words });
  words.onload = () => import("../voice/dock.js");
  document.head.append(words);
});
