/** Draws the hand over the real screen. Every tap goes straight through it. */

/** @import { Step } from "./steps.js" */

import { classes, h, render } from "../ui/dom.js";

const MARGIN_PX = 7;
/** The space needed below the fingertip. With less, the hand points from above or the side. */
const HAND_PX = 80;

const layer = Object.assign(document.createElement("div"), { className: "pointing" });
layer.setAttribute("aria-hidden", "true");
document.body.append(layer);

/** @param {string | undefined} selector The box covers all its visible, enabled matches. */
function boxOf(selector) {
  const found = selector ? Array.from(document.querySelectorAll(selector)) : [];
  const boxes = found
    .filter((each) => !each.matches(":disabled") && each.getClientRects().length)
    .map((each) => each.getBoundingClientRect());
  if (!boxes.length) return null;
  const [x, y] = [Math.min(...boxes.map((b) => b.left)), Math.min(...boxes.map((b) => b.top))];
  const right = Math.max(...boxes.map((b) => b.right));
  return new DOMRect(x, y, right - x, Math.max(...boxes.map((b) => b.bottom)) - y);
}

const px = (/** @type {number} */ length) => `${Math.round(length)}px`;

/**
 * @param {DOMRect} box
 * @param {boolean} choice
 */
function ring({ x, y, width, height }, choice) {
  const vars = {
    x: px(x - MARGIN_PX),
    y: px(y - MARGIN_PX),
    width: px(width + 2 * MARGIN_PX),
    height: px(height + 2 * MARGIN_PX),
  };
  return h("div", { key: "ring", class: classes("ring", choice && "choice"), vars });
}

/**
 * Where its fingertip goes, and how far it is turned from upright, so that it hides the least.
 * @param {DOMRect} box
 * @param {boolean} choice If so, it rests at the ring's corner, so as to favour no card.
 * @returns {[x: number, y: number, degrees: number]}
 */
function stance({ x, y, width, height }, choice) {
  if (choice) return [x, y - MARGIN_PX, 235];
  const [across, down] = [x + width * 0.72, y + height * 0.75];
  if (down < innerHeight - HAND_PX) return [across, down, -20];
  const wide = width * 0.28 > HAND_PX;
  return wide ? [across, y + height / 2, -90] : [across, y + height * 0.35, 195];
}

/**
 * @param {Step | null} step
 * @returns {boolean} Whether what it points at is there.
 */
export function point(step) {
  const [tap, among, later] = [step?.tap, step?.among, step?.later].map(boxOf);
  const [box, ringed] = [tap ?? later ?? among, tap ?? among];
  if (!step || !box) {
    render(layer);
    return false;
  }
  const manner = tap ? "taps" : later ? "waits" : "sweeps";
  const [x, y, turn] = stance(box, manner === "sweeps");
  const vars = { x: px(x), y: px(y), turn: `${turn}deg`, reach: px(box.width * 0.85) };
  // A new key starts its motion again.
  const key = `${step.tap}${step.among}${step.later}`;
  render(
    layer,
    ringed && ring(ringed, !tap),
    h(
      "div",
      { key: "finger", class: `finger ${manner}`, vars },
      h("b", { key }),
      h("span", { key }, h("i")),
    ),
  );
  return true;
}
