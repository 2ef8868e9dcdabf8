/** Where this tablet's children sit next, shown so that it needs no reading. */

/** @import { Live } from "../live/screen.js" */

import { fill } from "../live/words.js";
import { character } from "../ui/character.js";
import { classes, h } from "../ui/dom.js";
import { deskName, room } from "../ui/room.js";
import { confetti, emoji } from "../ui/sides.js";

const MOST_FIGURES = 3;

/**
 * @param {Live} live
 * @param {number} seat
 * @param {string[]} looks The characters of the children on this tablet.
 * @param {boolean} walking They have yet to say that they have arrived.
 */
export function directions({ view, match }, seat, looks, walking) {
  if (!view.route) return [];
  const { desks, to, origin, champions = [] } = view.route;
  const ours = view.seats?.find((each) => each.seat === seat);
  const from = ours?.came_from;
  const stays = String(origin) === String(to);
  let format = stays ? gettext("Stay here: %(desk)s") : "%(desk)s";
  if (walking) format = gettext("Go to: %(desk)s");
  const crowned = view.status.key === "status.through";
  const pose = walking && !crowned && !ours?.won ? "rest" : "cheer";
  const drawn = looks.slice(0, MOST_FIGURES).map((look) => character(look, { pose, scene: false }));
  const picture = emoji(match.sides[seat]?.emoji ?? "");
  const shape = h("span", { class: "figures" }, drawn.length ? drawn : picture);
  // Show the route until they arrive, or throughout if desks move only on screen.
  const journey = from && (walking || !ours.walks) ? from : undefined;
  const state = classes(journey ? "journey" : "glad", walking && "repeated", crowned && "crowned");
  return [
    h(
      "p",
      { key: "to", class: classes("destination", walking ? "walk" : "sit") },
      fill(format, { desk: deskName(to) }),
    ),
    room({
      desks: desks.map((desk) => ({
        desk,
        gold: champions.some((each) => String(each) === String(desk)),
        ours: String(desk) === String(to),
        throne: String(desk) === String(to) && ours?.at_back,
      })),
      tokens: [
        ...(journey ? [{ key: "left", desk: journey, state: "left-behind", shape }] : []),
        { key: `ours-${view.cue}`, desk: to, from, state, shape },
      ],
      trails: journey ? [{ from: journey, to }] : [],
      fresh: champions.length > 0,
    }),
    crowned && confetti(),
  ];
}
