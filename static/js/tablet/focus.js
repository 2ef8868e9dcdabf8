/** Playing by keyboard: arrows move among the cards and keys, and the focus is never lost. */

/** @type {Record<string, [x: number, y: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Where the focus goes when its button has gone: the first of these that is there. */
const FALLBACKS = [
  ".keys.call .oy, .keys.huge .oy",
  ".scene .primary",
  ".hand button",
  "oy-spread button",
  ".letter-keys button",
  "oy-move .keys button",
  ".names button, .menu button, .picture-pad button",
];

/** Whether to manage focus. Only after Tab or an arrow, so that Enter can send a typed word. */
let usingKeys = false;

/** @param {string} selector */
function buttons(selector) {
  const all = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(selector));
  return Array.from(all).filter((each) => !each.disabled && each.getClientRects().length);
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The nearest button in a direction. Sideways distance counts triple.
 * @param {Element} from
 * @param {[number, number]} direction
 */
function neighbour(from, [across, down]) {
  const here = centre(from);
  const distances = buttons("oy-tablet button").flatMap((button) => {
    const { x, y } = centre(button);
    const ahead = (x - here.x) * across + (y - here.y) * down;
    const aside = Math.abs((x - here.x) * down + (y - here.y) * across);
    return ahead > 4 ? [{ button, distance: ahead + 3 * aside }] : [];
  });
  return distances.sort((a, b) => a.distance - b.distance)[0]?.button;
}

function restore() {
  const { activeElement: held, body } = document;
  if (usingKeys && (held === body || held?.matches(":disabled")))
    FALLBACKS.flatMap(buttons)[0]?.focus();
}

/** Call after drawing. Cards are laid out a frame later, once their box has a size. */
export function keepFocus() {
  if (usingKeys) requestAnimationFrame(() => setTimeout(restore));
}

/** Call when a letter has been typed. */
export function letGo() {
  usingKeys = false;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

document.addEventListener("pointerdown", () => {
  usingKeys = false;
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const direction = ARROWS[event.key];
  usingKeys ||= Boolean(direction) || event.key === "Tab";
  if (!direction) return;
  event.preventDefault();
  const held = document.activeElement;
  if (held instanceof HTMLButtonElement) neighbour(held, direction)?.focus();
  else restore();
});
