/** Gives empty date and time fields the class `blank`, since CSS cannot select them. */

function mark() {
  for (const field of document.querySelectorAll("input")) {
    if (field.type !== "date" && field.type !== "time") continue;
    field.classList.toggle("blank", !field.value && !field.validity.badInput);
  }
}

// On the window, so that it comes after the page's own listeners, which may fill or clear a field.
for (const name of ["pageshow", "change", "focusout", "htmx:afterSettle"]) {
  addEventListener(name, mark);
}

export {};
