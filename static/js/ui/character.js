/**
 * A child's character, layered from the parts in `art/characters.svg`. Its "look" is a string of
 * part ids joined by dots: character, colour, hat, face, clothes, held thing and background.
 */

import { h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const WHOLE = "0 0 100 100";
const PAWS = { rest: "translate(79 77) rotate(12)", cheer: "translate(82 62) rotate(10)" };

/** @typedef {string | false | undefined} Part An id in the art, or nothing. */

/**
 * @typedef {object} Drawing
 * @property {"rest" | "cheer"} [pose]
 * @property {boolean} [scene] False leaves out its background, as on a track.
 * @property {string} [crop] The part of the 100 by 100 grid to show, as a `viewBox`.
 */

/**
 * Hidden from screen readers, so put the child's name beside it. Null if there is no look.
 * @param {string | null | undefined} look Such as `fox.orange.crown..cape`.
 * @param {Drawing} drawing
 */
export function character(look, { pose = "rest", scene = true, crop = WHOLE } = {}) {
  if (!look) return null;
  const [who, colour = "", hat, face, clothes, held, background] = look.split(".");
  const behind = [scene && background, clothes && `${clothes}-back`, `${who}-back`];
  const still = [...behind, `arms-${pose}`, "body", clothes, who, `face-${pose}`, face, hat];
  const holding = layers(held ? [held, "paw"] : [], PAWS[pose]);
  return picture([...layers(still), ...holding], colour, crop);
}

/**
 * Draws some parts alone, back to front, with grey as their colour.
 * @param {Part[]} ids
 */
export function parts(ids, crop = WHOLE) {
  return picture(layers(ids), "grey", crop);
}

/** @param {Part[]} ids */
function layers(ids, transform = "") {
  return ids.flatMap((id) => (id ? [{ id, transform }] : []));
}

/**
 * @param {{id: string, transform: string}[]} layers
 * @param {string} colour
 * @param {string} crop
 */
function picture(layers, colour, crop) {
  // As a string, so that it is drawn again only when it differs.
  const data = JSON.stringify({ layers, colour, crop });
  return h("oy-character", { class: "character", "aria-hidden": true, data });
}

class Character extends HTMLElement {
  /** @param {string} data */
  set data(data) {
    const { layers, colour, crop } = JSON.parse(data);
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("viewBox", crop);
    svg.setAttribute("data-fur", colour);
    for (const { id, transform } of layers) {
      const use = document.createElementNS(SVG, "use");
      use.setAttribute("href", `${document.body.dataset.art}#${id}`);
      use.setAttribute("transform", transform);
      svg.append(use);
    }
    this.replaceChildren(svg);
  }
}

customElements.define("oy-character", Character);
