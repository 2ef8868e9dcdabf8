/**
 * A game's options form. Each preset button sets a few fields, and is highlighted while they keep
 * those values. The how-to-play pictures follow the matching preset.
 */

import { render } from "../ui/dom.js";
import { howToPlay } from "../ui/how.js";

/** @param {HTMLFormElement} form @param {string} name */
const controlsOf = (form, name) =>
  /** @type {HTMLInputElement[]} */ ([...form.elements]).filter((each) => each.name === name);

/** @param {HTMLInputElement} control */
const isTicked = (control) => control.type === "radio" || control.type === "checkbox";

/** A switch reads "true" or "false", and a group of boxes its ticked values with commas between.
 * @param {HTMLFormElement} form @param {string} name @param {boolean} [isSwitch] */
function read(form, name, isSwitch) {
  const chosen = controlsOf(form, name).filter((each) => each.checked || !isTicked(each));
  return isSwitch ? String(chosen.length > 0) : chosen.map((each) => each.value).join(",");
}

/** @param {HTMLFormElement} form @param {string} [sets] Values by field name, as JSON. */
function fill(form, sets = "{}") {
  for (const [name, value] of Object.entries(JSON.parse(sets))) {
    for (const control of controlsOf(form, name)) {
      if (isTicked(control)) control.checked = value === true || value === control.value;
      else control.value = String(value);
    }
  }
}

/** @param {HTMLFormElement} form */
function setUp(form) {
  const game = read(form, "game");
  const preview = form.querySelector(".how-preview");
  const buttons = /** @type {HTMLElement[]} */ ([...form.querySelectorAll("button[data-sets]")]);

  /** @param {HTMLElement} button */
  const holds = (button) =>
    Object.entries(JSON.parse(button.dataset.sets ?? "{}")).every(
      ([name, value]) => read(form, name, typeof value === "boolean") === String(value),
    );

  const show = () => {
    const field = read(form, `${game}-field`);
    for (const button of buttons) button.setAttribute("aria-pressed", String(holds(button)));
    // With options that match no button, the pictures might teach the wrong rule.
    const how = buttons.find(holds)?.dataset.how;
    if (preview) render(preview, how !== undefined && howToPlay(JSON.parse(how)[field]));
    const ownSkills = field === "level" && !read(form, `${game}-skills`);
    form.querySelector("[data-while-level]")?.toggleAttribute("hidden", !ownSkills);
  };

  for (const button of buttons) {
    button.addEventListener("click", () => {
      fill(form, button.dataset.sets);
      show();
    });
  }
  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === `${game}-field` && value === "level") fill(form, form.dataset.levelSets);
    show();
  });
  show();
}

const gameForm = document.querySelector("form[data-level-sets]");
if (gameForm instanceof HTMLFormElement) setUp(gameForm);
