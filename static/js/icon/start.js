/**
 * The page that the home-screen icon opens. It is cached, so that it opens even when the server is
 * off. Only its list of lessons is fetched.
 */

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
  // Refresh the cached page in case of an upgrade. Doing so with the server off would evict it.
  fetch(location.pathname, { cache: "reload" }).catch(() => {});
  // The speaker needs the translations, which are not cached and must not block the page.
  const words = Object.assign(document.createElement("script"), { src: list.dataset.words });
  words.onload = () => import("../voice/dock.js");
  document.head.append(words);
});
