/**
 * The form for one child's spelling marks. Typing what they wrote on paper ticks right or wrong,
 * which the teacher can then change.
 */

for (const line of document.querySelectorAll("[data-written]")) {
  const written = Array.from(line.getAttribute("data-written") ?? "");
  line.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.type !== "text") return;
    const wrote = Array.from(target.value.trim().replace(/’/g, "'"));
    // A capital too many is no mistake.
    const same = wrote.every((each, place) =>
      [each, each.toLowerCase()].includes(written[place] ?? ""),
    );
    const right = !wrote.length || (same && wrote.length === written.length);
    const mark = line.querySelector(`[type=radio][value=${right ? "right" : "wrong"}]`);
    if (mark instanceof HTMLInputElement) mark.checked = true;
  });
}
