/** A child's own page: applies their supports, and reloads when the tab is shown again. */

/** @import { Lesson } from "../live/types.js" */

import { support } from "../tablet/supports.js";
import "../ui/fragment.js";
import "./fresh.js";

const supports = document.querySelector("main")?.dataset.supports?.split(" ") ?? [];
const aloud = Array.from(document.querySelectorAll("h1 bdi, [data-aloud]"));
support(
  /** @type {Lesson} */ ({ supports }),
  aloud.map((each) => each.textContent ?? ""),
);

// Another child's card may have signed in from a new tab, or the page may be yesterday's.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  // With no connection, reloading would put the browser's error page in its place.
  const icon = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";
  const reply = await fetch(icon, { cache: "no-store" }).catch(() => null);
  if (reply && !document.querySelector("[data-leaving]")) location.reload();
});
