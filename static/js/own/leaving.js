/** At school, an idle page shows a warning and then signs its child out. */

import { whenIdle } from "./idle.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("leave"));
const question = /** @type {HTMLElement} */ (document.getElementById("still-there"));

/** Uses `fetch`: with no Wi-Fi, submitting the form would show the browser's error page. */
async function leave() {
  form.toggleAttribute("data-leaving", true);
  try {
    await fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" });
    location.replace(form.dataset.next ?? "");
  } catch {
    // The question stays, and `whenIdle` tries again.
  }
}

whenIdle(leave, (soon) => {
  const text = soon ? (question.dataset.asks ?? "") : "";
  if (question.textContent !== text) question.textContent = text;
});
