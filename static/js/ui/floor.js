/** `<oy-floor>`: measures a room's desks for the CSS, and draws arrows between them. */

/** @import { Desk } from "../live/types.js" */

const SVG = "http://www.w3.org/2000/svg";
/**
 * A name goes beside the characters, not below, when a desk is more than WIDE times as wide as it
 * is deep, and its depth is under SHALLOW of the screen's height.
 */
const [WIDE, SHALLOW] = [2.1, 0.17];
/** How far a trail's ends are from the middle of a desk, in desks' widths. */
const EDGE = 0.42;

/** @typedef {{from: Desk, to: Desk, kind?: string}} Trail */
/** @typedef {{columns: number, depths: number, trails: Trail[]}} Plan */

export class Floor extends HTMLElement {
  /** @type {Plan} */
  #plan = { columns: 1, depths: 1, trails: [] };
  #size = { width: 0, height: 0 };
  #observer = new ResizeObserver(([entry]) => {
    if (entry) this.#size = entry.contentRect;
    this.#draw();
  });

  /** @param {string} data A `Plan` as JSON, so that it is drawn again only when it differs. */
  set data(data) {
    this.#plan = JSON.parse(data);
    this.#draw();
  }

  connectedCallback() {
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
  }

  #draw() {
    const { columns, depths, trails } = this.#plan;
    const [wide, deep] = [this.#size.width / columns, this.#size.height / depths];
    const desks = this.parentElement;
    if (!desks || !wide || !deep) return;
    // Safari 15 has no container queries, so the styles are told the size of a desk.
    desks.style.setProperty("--wide", `${wide}px`);
    desks.style.setProperty("--deep", `${deep}px`);
    desks.toggleAttribute("data-wide", wide > WIDE * deep && deep < SHALLOW * innerHeight);
    const svg = document.createElementNS(SVG, "svg");
    for (const trail of trails) {
      const group = svg.appendChild(document.createElementNS(SVG, "g"));
      group.setAttribute("class", `trail ${trail.kind ?? ""}`);
      for (const outline of arrow(trail, wide, deep)) {
        group.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
      }
    }
    this.replaceChildren(svg);
  }
}

/**
 * An arrow's SVG paths: its curve twice (outline and fill), and its head. Opposite directions keep
 * to opposite sides, so that arrows do not overlap.
 * @param {Trail} trail
 * @param {number} wide
 * @param {number} deep
 */
function arrow({ from, to }, wide, deep) {
  const [across, back] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  const x0 = (from[0] + 0.5 + EDGE * (across || back)) * wide;
  const x1 = (to[0] + 0.5 + EDGE * (-across || back)) * wide;
  const y0 = (from[1] + (across ? 0.32 : 0.5 + 0.05 * back)) * deep;
  const y1 = (to[1] + (across ? 0.32 : 0.5 - 0.05 * back)) * deep;
  const bendX = (x0 + x1) / 2;
  const bendY = (y0 + y1) / 2 - across * 0.3 * deep;
  const heading = Math.atan2(y1 - bendY, x1 - bendX);
  const size = Math.min(wide * 0.24, deep * 0.36);
  const barb = (/** @type {number} */ turn, length = size) =>
    `${x1 - length * Math.cos(heading + turn)} ${y1 - length * Math.sin(heading + turn)}`;
  const notch = barb(0, size * 0.7);
  const curve = `M${x0} ${y0}Q${bendX} ${bendY} ${notch}`;
  return [curve, curve, `M${barb(0.4)}L${x1} ${y1}L${barb(-0.4)}L${notch}Z`];
}

customElements.define("oy-floor", Floor);
