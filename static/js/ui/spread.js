/** `<oy-spread>`: cards as large as fit. Empty places stay, so taking a card moves no other. */

/** @import { Card, View, Zone } from "../live/types.js" */

import { fill, pretty } from "../live/words.js";
import { card } from "./card.js";
import { classes, h, render } from "./dom.js";
import { Fitted } from "./fitted.js";
import { seatBadge } from "./sides.js";

/** A card's height over its width, as in `cards.css`. */
const TALL = 1.38;
const GAP = 0.08;
const COMFORTABLE_PX = 64;

/**
 * @typedef {object} Taps
 * @property {(face: Card) => void} tap
 * @property {(face: Card) => boolean} chosen
 */

/**
 * Cards are made squarer only when that is what keeps them big enough to tap.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @param {boolean} oneRow
 */
function fit(count, width, height, oneRow) {
  const layouts = Array.from({ length: count }, (_, place) => {
    const [columns, rows] = [place + 1, Math.ceil(count / (place + 1))];
    const [across, down] = [width / columns / (1 + GAP), height / rows];
    const upright = Math.min(across, down / (TALL + GAP));
    const size = Math.max(upright, Math.min(across, down / (1 + GAP), COMFORTABLE_PX));
    return { columns, rows, size, tall: Math.min(TALL, down / size - GAP) };
  });
  const merit = (/** @type {(typeof layouts)[number]} */ each) =>
    each.size * Math.sqrt(each.tall) * (each.rows === 1 ? 1.25 : oneRow ? 0 : 1);
  const best = layouts.reduce((most, each) => (merit(each) > merit(most) ? each : most));
  return { ...best, columns: Math.ceil(count / best.rows) };
}

/** @typedef {{zone: Zone, view: View, taps?: Taps}} Props */

/** @extends {Fitted<Props>} */
class Spread extends Fitted {
  /** @param {Props} props */
  draw({ zone, view, taps }) {
    const places = zone.cards ?? [];
    if (!places.length || !this.clientHeight) return render(this);
    // Letters that are read as a word must not wrap.
    const oneRow = Boolean(view.alphabet) && ["line", "word"].includes(zone.name);
    const { columns, size, tall } = fit(places.length, this.clientWidth, this.clientHeight, oneRow);
    const missing = zone.name === "word" ? Array.from(zone.caption ?? "") : [];
    const cells = places.map((face, place) => {
      if (!face)
        return h("span", { key: `gap-${place}`, class: "gap" }, h("i", {}, missing[place]));
      const shown = card(face, Boolean(view.dots) && tall > 1.3);
      const marks = [
        view.hint?.includes(face.id) && "hinted",
        zone.marked?.includes(face.id) && "marked",
      ];
      const props = { key: face.id, class: classes(...marks) };
      if (!taps) return h("span", props, shown);
      const onclick = () => taps.tap(face);
      return h("button", { ...props, "aria-pressed": taps.chosen(face), onclick }, shown);
    });
    render(this, h("div", { vars: { columns, size: `${Math.floor(size)}px`, tall } }, cells));
  }
}

customElements.define("oy-spread", Spread);

/** @type {Record<string, () => string>} */
const NAMES = {
  tops: () => gettext("The top cards"),
  given: () => gettext("Target"),
  word: () => gettext("The word"),
  spare: () => gettext("Extras"),
  line: () => gettext("The line"),
  pool: () => gettext("The table"),
  hand: () => gettext("Your cards"),
};

/**
 * The zones that are laid out face up, in the order of the view.
 * @param {View} view
 * @param {(zone: string) => Taps | undefined} tapsFor
 */
export function spreads(view, tapsFor = () => undefined) {
  return (view.zones ?? []).flatMap((zone) => {
    const name = NAMES[zone.name]?.();
    const data = { zone, view, taps: tapsFor(zone.name) };
    const props = { key: zone.name, class: zone.name, role: "group", "aria-label": name, data };
    return name ? [h("oy-spread", props)] : [];
  });
}

/**
 * Hands that have been turned up, each with its owner and its sum.
 * @param {import("../live/screen.js").Live} live
 */
export function shownHands({ view, match }) {
  const hands = (view.zones ?? []).filter((zone) => zone.name === "shown");
  const lines = hands.map(({ seat = 0, cards = [], caption = "", off_by: off }) => {
    const owner = view.seats?.find((each) => each.seat === seat);
    const faces = cards.map((face) => face && card(face));
    const away = off && h("small", {}, fill(gettext("%(off)s away"), { off }));
    return h(
      "li",
      { key: seat, class: owner?.won && "won" },
      seatBadge(match, owner),
      h("span", { class: "cards" }, faces),
      h("span", { class: "sum" }, h("span", { dir: "ltr" }, pretty(caption)), away),
    );
  });
  return (
    hands.length > 0 &&
    h("ul", { key: "shown", class: "shown", vars: { hands: hands.length } }, lines)
  );
}
