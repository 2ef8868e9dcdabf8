/** The plan editor: the steps' minutes are added up as they are typed. */

import "./variations.js";

/** @param {Element | null} field */
const minutesIn = (field) =>
  field instanceof HTMLInputElement ? Math.max(0, Math.trunc(field.valueAsNumber) || 0) : 0;

function addUp() {
  const steps = Array.from(document.querySelectorAll(".step-minutes input"), minutesIn);
  const used = steps.reduce((sum, each) => sum + each, 0);
  const total = minutesIn(document.querySelector("[name=minutes]"));
  document.querySelector("[data-used]")?.replaceChildren(String(used));
  document.querySelector("[data-total]")?.replaceChildren(String(total));
  document.querySelector("[data-over]")?.toggleAttribute("hidden", used <= total);
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches("[name$=minutes]")) addUp();
});
addUp();

// Scroll to the first error, since a submit button's anchor may be far from it.
addEventListener("load", () => {
  const wrong = ".page > .problem, .plan-columns :is(.errorlist, .problem)";
  document.querySelector(wrong)?.scrollIntoView({ block: "center" });
});
