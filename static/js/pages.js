/** Optional enhancements for the teacher's pages. Each page works without them. */

import "./ui/blank-dates.js";
import "./ui/fragment.js";
import "./ui/saving.js";
import "./ui/signed-out.js";
import "./ui/uploads.js";

/** @param {Element} field */
function submit(field) {
  const button = field.closest("form")?.querySelector("[data-submits]");
  if (button instanceof HTMLElement) button.click();
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.matches("[data-sends]")) submit(target);
  if (target.matches("[data-clears-dates]")) {
    for (const day of target.closest("form")?.querySelectorAll("[type=date]") ?? []) {
      if (day instanceof HTMLInputElement) day.value = "";
    }
  }
  if (target.matches(".pair input") && document.querySelectorAll(".pair :checked").length === 2) {
    submit(target);
  }
});

// Clicking a heatmap's cell opens that fact, as its link in the table does.
document.addEventListener("click", ({ target }) => {
  const cell = target instanceof Element ? target.closest("[data-fact]") : null;
  const address = cell?.closest("[data-facts]")?.getAttribute("data-facts");
  const fact = encodeURIComponent(cell?.getAttribute("data-fact") ?? "");
  if (address) location.assign(`${address}&fact=${fact}`);
});

// Copy a family letter's comment into the printed version, even before it is saved.
document.addEventListener("input", ({ target }) => {
  const printed =
    target instanceof HTMLTextAreaElement && target.closest(".letter")?.querySelector(".comment");
  if (printed) printed.textContent = target.value;
});

for (const button of document.querySelectorAll("[data-prints]")) {
  button.addEventListener("click", () => print());
}

// The clipboard needs HTTPS, but copying a selection does not.
for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", () => {
    const field = document.getElementById("link");
    if (field instanceof HTMLTextAreaElement) field.select();
    if (document.execCommand("copy")) button.textContent = button.getAttribute("data-copies");
  });
}

// Heats need a Bonus game, so choosing that format selects Educator Bonus.
document.querySelector("[name=format][value=heats]")?.addEventListener("change", () => {
  const game = document.querySelector("select[name=game_0]");
  if (game instanceof HTMLSelectElement && !game.value.endsWith("-bonus")) {
    game.value = "educator-bonus";
  }
});

// Reload a form's fragment whenever a field named in its `data-follows` changes.
for (const part of document.querySelectorAll("oy-fragment[data-follows]")) {
  const form = part.closest("form");
  const names = part.getAttribute("data-follows")?.split(" ") ?? [];
  const start = part.getAttribute("data-src");
  const follow = () => {
    const fields = [...new FormData(form ?? undefined)].filter(([name]) => names.includes(name));
    const query = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
    const address = `${start}&${query}`;
    if (address !== part.getAttribute("data-src")) Object.assign(part, { data: address });
  };
  form?.addEventListener("change", follow);
  // By `pageshow`, Back has restored the form's values.
  addEventListener("pageshow", follow);
}

// Guess a new school's language and time zone from the browser's.
const language = document.querySelector("[data-guesses] select[name$=language]");
if (language instanceof HTMLSelectElement && !document.querySelector(".errorlist")) {
  const [tongue, country = ""] = navigator.language.toLowerCase().split("-");
  if (tongue === "es") language.value = ["", "es"].includes(country) ? "es" : "es-mx";
  else language.value = ["", "us", "ca"].includes(country) ? "en-us" : "en-gb";
}
const zone = document.querySelector("[data-guesses] select[name$=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone instanceof HTMLSelectElement && zone.value === "UTC") {
  if (Array.from(zone.options).some(({ value }) => value === here)) zone.value = here;
}

// A 404 means that the child or class has gone since the page was loaded.
document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = /** @type {CustomEvent<{xhr: XMLHttpRequest}>} */ (event).detail;
  if (xhr.status === 404) location.reload();
});

// A tap that did not reach the server must not look as if it did.
for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, () =>
    document.getElementById("not-saved")?.removeAttribute("hidden"),
  );
}
document.addEventListener("htmx:beforeSwap", (event) => {
  document.getElementById("not-saved")?.setAttribute("hidden", "");
  const { xhr } = /** @type {CustomEvent<{xhr: XMLHttpRequest}>} */ (event).detail;
  // Signed out meanwhile: the reply is the sign-in page, not this one.
  if (xhr.status === 200 && new URL(xhr.responseURL).pathname !== location.pathname) {
    event.preventDefault();
    location.reload();
  }
});
