/** What a tablet shows during a game. */

/** @import { Live } from "../live/screen.js" */
/** @import { BuildSum, Message } from "../live/types.js" */
/** @import { Child } from "../ui/dom.js" */

import { fill, holdName, pretty, say, tableName } from "../live/words.js";
import { target } from "../ui/card.js";
import { classes, h } from "../ui/dom.js";
import { deskName, room } from "../ui/room.js";
import { badge, bigPicture, emoji, podium } from "../ui/sides.js";
import { countdown, phaseTimer } from "../ui/timer.js";
import "./sum.js";

/** @typedef {(move: object) => Promise<Message | null>} Play */

/**
 * One message in the middle of the screen.
 * @param {string} picture
 * @param {string} title
 * @param {Child[]} more
 */
export function scene(picture, title, ...more) {
  const heading = h("h1", {}, title);
  return h(
    "div",
    { key: "scene", class: "scene" },
    picture && bigPicture(picture),
    heading,
    ...more,
  );
}

/** @param {string} hold */
export function held(hold) {
  return scene("👀", holdName(hold), h("p", {}, gettext("Look at your teacher")));
}

/**
 * @param {Live} live
 * @param {number} seat
 * @param {Play} play
 * @param {string} turn Whose turn it is to tap, on a shared tablet.
 */
export function gameScene(live, seat, play, turn) {
  const { view, match } = live;
  const status = say(view.status, match.sides);
  if (live.hold === "countdown") return scene("", gettext("Get ready!"), countdown(live.countdown));
  if (live.hold) return held(live.hold);
  if (view.phase === "over") {
    const place = view.seats?.find((each) => each.seat === seat)?.place;
    if (place === 1) return scene("🏆", gettext("You won!"), podium(live));
    const title = [gettext("Second place!"), gettext("Third place!")][(place ?? 0) - 2];
    return scene("👏", title ?? gettext("Well played!"), podium(live));
  }
  const build = view.actions?.find((action) => action.kind === "sum");
  return build ? playing(live, seat, build, play, turn) : between(live, seat, status, play);
}

/**
 * @param {Live} live
 * @param {number} seat
 * @param {BuildSum} build
 * @param {Play} play
 * @param {string} turn
 */
function playing(live, seat, build, play, turn) {
  const { view, match } = live;
  const stock = view.zones?.find((zone) => zone.name === "stock");
  const rivals = (view.seats ?? []).filter((each) => each.seat !== seat);
  const left = stock?.face_down ?? 0;
  const stockName = fill(ngettext("%(left)s card left", "%(left)s cards left", left), { left });
  const [answer] = view.answers ?? [];
  return h(
    "div",
    { key: `play-${view.cue}`, class: "play" },
    phaseTimer(live),
    h(
      "div",
      { class: classes("middle", !stock && "alone") },
      h(
        "div",
        { key: "prompt", class: "prompt" },
        h("h1", {}, say(view.status, match.sides)),
        answer ? h("p", { class: "answer" }, pretty(answer)) : h("p", {}, turn),
      ),
      view.target && target(view.target, view.dots),
      h(
        "div",
        { key: "beside", class: "beside" },
        h(
          "ul",
          { class: "rivals" },
          rivals.map((each) =>
            h("li", { key: each.seat }, badge(match.sides[each.seat]), each.score),
          ),
        ),
        stock &&
          h(
            "div",
            { class: "card-back", role: "img", "aria-label": stockName },
            h("b", {}, left),
            h("small", {}, gettext("left")),
          ),
      ),
    ),
    h("oy-sum", { data: { live, build, play } }),
  );
}

/**
 * Waiting, the round's result, and where to go next.
 * @param {Live} live
 * @param {number} seat
 * @param {string} status
 * @param {Play} play
 */
function between(live, seat, status, play) {
  const { view, match } = live;
  const asked = view.actions?.some((action) => action.kind === "press" && action.name === "ready");
  const won = view.seats?.some((each) => each.seat === seat && each.won);
  const right = view.note?.key === "note.right";
  const [answer] = view.answers ?? [];
  const gathering = view.status.key === "status.find-table";
  const picture = won ? "⭐" : right ? "✅" : gathering ? "" : "⏳";
  return scene(
    view.route ? "" : picture,
    view.route && won ? `⭐ ${status}` : status,
    view.note && h("p", { key: "note" }, say(view.note)),
    answer && !won && h("p", { key: "answer" }, pretty(answer)),
    gathering && h("p", { key: "to", class: "destination" }, tableName(match.table)),
    gathering && h("div", { key: "sides", class: "podium" }, match.sides.map(badge)),
    directions(live, seat, Boolean(asked)),
    asked
      ? h(
          "button",
          {
            class: "button large primary",
            onclick: () => play({ kind: "press", button: "ready" }),
          },
          "✓ ",
          gettext("We’re here!"),
        )
      : phaseTimer(live),
  );
}

/**
 * @param {Live} live
 * @param {number} seat
 * @param {boolean} walking
 */
function directions({ view: { route }, match }, seat, walking) {
  if (!route) return [];
  const stays = String(route.origin) === String(route.to);
  let format = stays ? gettext("Stay here: %(desk)s") : "%(desk)s";
  if (walking) format = gettext("Go to: %(desk)s");
  const ours = h("div", { class: "desk won" }, emoji(match.sides[seat]?.emoji ?? ""));
  return [
    h("p", { key: "to", class: "destination" }, fill(format, { desk: deskName(route.to) })),
    room([
      ...route.desks.map((desk) => {
        return { key: String(desk), desk, shape: h("div", { class: "desk empty" }) };
      }),
      { key: "ours", desk: route.to, shape: ours },
    ]),
  ];
}
