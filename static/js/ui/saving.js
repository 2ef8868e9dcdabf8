/** The browser's half of `{% form_guard %}`. */

import { DoubleTap } from "./double-tap.js";

/** Forms that have been typed in since the page was loaded, or that came with unsaved changes. */
const unsaved = new Set(document.querySelectorAll("form[data-unsaved]"));

document.addEventListener("input", ({ target }) => {
  const { form } = /** @type {HTMLInputElement} */ (target);
  if (form?.matches(":not([hx-post])") && form.elements.namedItem("form-shown")) unsaved.add(form);
});
// Block a double submit. The server acts only once, but the browser would drop the first reply,
// which is the one that signs a new user in.
const presses = new DoubleTap(1000);
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  unsaved.delete(form);
  if (presses.repeats(JSON.stringify([event.submitter?.outerHTML, ...new FormData(form)]))) {
    event.preventDefault();
  }
});
addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

// Renew the form's key, so that submitting again after Back is not taken for a repeat.
addEventListener("pageshow", () => {
  for (const key of document.querySelectorAll("[name=form-key]")) {
    key.setAttribute("value", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  }
});
