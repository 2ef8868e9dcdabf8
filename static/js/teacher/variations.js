/** A game's ways to play: each button sets a few of its form's fields, and lights while they hold. */

for (const button of document.querySelectorAll("button[data-sets]")) {
  if (!(button instanceof HTMLButtonElement) || !button.form) continue;
  const { form } = button;
  const settings = Object.entries(JSON.parse(button.dataset.sets ?? "{}")).map(([name, value]) => ({
    field: /** @type {HTMLInputElement} */ (form.elements.namedItem(name)),
    value: String(value),
  }));
  const light = () => {
    const holds = settings.every(({ field, value }) => field.value === value);
    button.setAttribute("aria-pressed", String(holds));
  };
  button.addEventListener("click", () => {
    for (const { field, value } of settings) field.value = value;
    form.dispatchEvent(new Event("change"));
  });
  form.addEventListener("change", light);
  light();
}

export {};
