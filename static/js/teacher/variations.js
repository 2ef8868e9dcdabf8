/** A game's form: its pictures, and the buttons that each set a few fields and light while they hold. */

import { render } from "../ui/dom.js";
import { howToPlay } from "../ui/how.js";

const preview = document.querySelector(".how-preview");

for (const button of document.querySelectorAll("button[data-sets]")) {
  if (!(button instanceof HTMLButtonElement) || !button.form) continue;
  const { form } = button;
  const settings = Object.entries(JSON.parse(button.dataset.sets ?? "{}")).map(([name, value]) => ({
    field: /** @type {HTMLInputElement} */ (form.elements.namedItem(name)),
    value: String(value),
  }));
  const light = () => {
    const holds = settings.every(
      ({ field, value }) =>
        (field.type === "checkbox" ? String(field.checked) : field.value) === value,
    );
    button.setAttribute("aria-pressed", String(holds));
    // With options that match no button, the pictures might teach the wrong rule.
    if (preview && (holds || !form.querySelector("[data-sets][aria-pressed=true]"))) {
      render(preview, holds && howToPlay(JSON.parse(button.dataset.how ?? "[]")));
    }
  };
  button.addEventListener("click", () => {
    for (const { field, value } of settings) {
      if (field.type === "checkbox") field.checked = value === "true";
      else field.value = value;
    }
    form.dispatchEvent(new Event("change"));
  });
  form.addEventListener("change", light);
  light();
}
