/**
 * The card animations. Flying cards are copies, in layers outside the screen's own elements, which
 * take no taps and are hidden from screen readers.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Place A centre and a size.
 * @typedef {{under?: boolean, delay?: number, ms?: number, turn?: number}} Way
 */

/** A card's height over its width, as in `cards.css`. */
const TALL = 1.38;
const FLY_MS = 340;
const TURN_MS = 110;
const SPARKS = 14;
const SMOOTH = "cubic-bezier(0.3, 0, 0.25, 1)";

/**
 * @param {Element | null | undefined} element
 * @returns {Place | undefined} Nothing, if it is not on show.
 */
export function placeOf(element) {
  const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  return width ? { x: x + width / 2, y: y + height / 2, width, height } : undefined;
}

/**
 * The largest card that would fit there.
 * @param {Place} place
 * @returns {Place}
 */
export function cardAt({ x, y, width, height }) {
  const across = Math.min(width, height / TALL);
  return { x, y, width: across, height: across * TALL };
}

/**
 * The transform that takes something from its own place to another.
 * @param {Place} own
 * @param {Place} to
 */
function offset(own, to, degrees = 0) {
  const scale = Math.min(to.width / own.width, to.height / own.height);
  return `translate(${to.x - own.x}px, ${to.y - own.y}px) rotate(${degrees}deg) scale(${scale})`;
}

/** @param {string} className */
function span(className) {
  return Object.assign(document.createElement("span"), { className });
}

export class Flights {
  #screen;
  #under = span("flights");
  #over = span("flights");
  /** @type {Set<Animation>} Running animations that hide or displace a real card. */
  #arriving = new Set();

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.#screen = screen;
    document.body.prepend(this.#under);
    document.body.append(this.#over);
    for (const layer of [this.#under, this.#over]) layer.setAttribute("aria-hidden", "true");
  }

  /** Puts every card in its place, face up, with nothing on top of it. */
  land() {
    for (const animation of this.#arriving) animation.finish();
    this.#under.append(...Array.from(this.#over.children));
  }

  /** Lands every card, and removes every copy. */
  clear() {
    this.land();
    this.#under.replaceChildren();
  }

  /**
   * A copy of a card, or else a card's back, crosses the table and fades as it gets there.
   * @param {Element | null} card
   * @param {Place} from
   * @param {Place} to
   * @param {Way} way
   */
  fly(card, from, to, { under, delay = 0, ms = FLY_MS, turn = 0 }) {
    // It is drawn at its largest, to stay sharp.
    const own = from.width > to.width ? from : to;
    const frames = [
      { transform: offset(own, from), easing: SMOOTH },
      { transform: offset(own, to, turn), opacity: 1, offset: 0.85 },
      { transform: offset(own, to, turn), opacity: 0 },
    ];
    const copy = /** @type {HTMLElement} */ (card?.cloneNode(true) ?? span("card-back"));
    this.#show(copy, own, frames, { duration: ms, delay }, under);
  }

  /**
   * A card comes face down, and is turned over in its place.
   * @param {Element} card
   * @param {Place} from
   * @param {Place} to
   * @param {number} delay
   */
  deal(card, from, to, delay) {
    const duration = FLY_MS + TURN_MS;
    const frames = [
      { transform: offset(to, from, 25), easing: SMOOTH },
      { transform: offset(to, to), offset: FLY_MS / duration },
      { transform: `${offset(to, to)} scaleX(0)` },
    ];
    this.#show(span("card-back"), to, frames, { duration, delay }, true);
    this.#arrive(card, "scaleX(0)", { duration: TURN_MS, delay: delay + duration });
  }

  /**
   * A card that is face up already slides to its new place.
   * @param {Element} card
   * @param {Place} from
   * @param {Place} to
   */
  slide(card, from, to) {
    this.#arrive(card, offset(to, from), { duration: FLY_MS, easing: SMOOTH });
  }

  /**
   * A card is slapped down: it can be read, in its place, from the first frame.
   * @param {Element} card
   * @param {number} order
   */
  slap(card, order) {
    const lifted = `rotate(${order % 2 ? 4 : -4}deg) scale(1.07)`;
    const frames = { transform: [lifted, "scale(0.97)", "none"], offset: [0, 0.6, 1] };
    card.animate(frames, { duration: 240, easing: "ease-out" });
  }

  /**
   * A ring of sparks, from behind whatever is there.
   * @param {Place} from
   */
  burst({ x, y }) {
    const size = Math.min(innerWidth, innerHeight) / 36;
    for (let spark = 0; spark < SPARKS; spark++) {
      const angle = (spark / SPARKS) * 2 * Math.PI;
      const far = size * (spark % 2 ? 7 : 11);
      const out = `translate(${Math.cos(angle) * far * 1.5}px, ${Math.sin(angle) * far}px)`;
      const frames = { transform: ["scale(0.4)", `${out} rotate(200deg)`], opacity: [1, 1, 1, 0] };
      const timing = { duration: 800, easing: "ease-out" };
      this.#show(span("spark"), { x, y, width: size, height: size }, frames, timing, true);
    }
  }

  /**
   * @param {Element} card
   * @param {string} from
   * @param {KeyframeAnimationOptions} timing
   */
  #arrive(card, from, timing) {
    const animation = card.animate({ transform: [from, "none"] }, { ...timing, fill: "backwards" });
    this.#arriving.add(animation);
    animation.onfinish = animation.oncancel = () => this.#arriving.delete(animation);
  }

  /**
   * @param {HTMLElement} piece
   * @param {Place} place
   * @param {Keyframe[] | PropertyIndexedKeyframes} frames
   * @param {KeyframeAnimationOptions} timing
   * @param {boolean} [under] It passes beneath the cards and words, and so hides none.
   */
  #show(piece, { x, y, width, height }, frames, timing, under) {
    Object.assign(piece.style, {
      left: `${x - width / 2}px`,
      top: `${y - height / 2}px`,
      height: `${height}px`,
      fontSize: `${width}px`,
    });
    const layer = under ? this.#under : this.#over;
    layer.classList.toggle("capitals", this.#screen.classList.contains("capitals"));
    layer.append(piece);
    piece.animate(frames, { ...timing, fill: "both" }).onfinish = () => piece.remove();
  }
}
