/** What a tablet shows during a game. */

/** @import { Live } from "../live/screen.js" */
/** @import { Message, Pupil } from "../live/types.js" */
/** @import { Child } from "../ui/dom.js" */

import { asides, fill, holdName, isPraise, say, tableName, written } from "../live/words.js";
import { cardsIn, centrepiece } from "../ui/card.js";
import { character } from "../ui/character.js";
import { classes, h } from "../ui/dom.js";
import { alphabetStrip, bonusWords, wordRule } from "../ui/letters.js";
import {
  badge,
  bigPicture,
  confetti,
  emoji,
  podium,
  scoreText,
  seatBadge,
  seatState,
} from "../ui/sides.js";
import { countdown, phaseTimer } from "../ui/timer.js";
import "./move.js";
import { howToPlay } from "../ui/how.js";
import { directions } from "./directions.js";
import { solutionPanel } from "./solution.js";
import { deck, tableStacks, wonStack } from "./stacks.js";

/** @typedef {(move: object) => Promise<Message | null>} Play */

/**
 * This tablet's part in a game.
 * @typedef {object} Seated
 * @property {number} seat
 * @property {Play} play
 * @property {"plays" | "suggests" | "watches"} role
 * @property {string} turn Which child is to tap.
 * @property {Pupil[]} pupils
 * @property {string[]} looks The characters of its own children.
 */

/**
 * One message in the middle of the screen.
 * @param {Child} picture An emoji, or something drawn.
 * @param {string} title
 * @param {Child[]} more
 */
export function scene(picture, title, ...more) {
  const heading = h("h1", {}, title);
  const parts = more.flat().map((each) => (typeof each === "object" ? each?.props : undefined));
  const opening = parts.some((props) => props?.key === "how");
  const split = ["solution", "room"].every((key) => parts.some((props) => props?.key === key));
  const over = parts.some((props) => props?.class === "results");
  return h(
    "div",
    {
      key: "scene",
      class: classes("scene", opening && "opening", over && "over", split && "split"),
    },
    typeof picture === "string" && picture ? bigPicture(picture) : picture,
    heading,
    ...more,
  );
}

/** @param {string} hold */
export function held(hold) {
  return scene("👀", holdName(hold), h("p", {}, gettext("Look at your teacher")), deck("resting"));
}

/**
 * @param {Live} live
 * @param {Seated} us
 * @param {Child} afterwards What is on offer once the game is over.
 */
export function gameScene(live, us, afterwards) {
  const { view, match, hold } = live;
  if (hold) {
    const cover =
      hold === "countdown" ? scene("", holdName(hold), countdown(live.countdown)) : held(hold);
    return [
      cover,
      h("div", { key: "play", hidden: "" }, h("oy-move", { key: "move", data: { live, ...us } })),
    ];
  }
  const ours = view.seats?.find((each) => each.seat === us.seat);
  if (view.phase === "over") {
    const alone = match.sides.length === 1 && h("p", {}, scoreText(view, ours?.score ?? 0));
    if (ours?.place === 1)
      return scene("🏆", gettext("You won!"), confetti(), podium(live), afterwards);
    const title = [gettext("Second place!"), gettext("Third place!")][(ours?.place ?? 0) - 2];
    return scene("👏", title ?? gettext("Well played!"), alone || podium(live), afterwards);
  }
  if (showsCards(live, us.seat)) return playing(live, us);
  return between(live, us, say(view.status, match.sides));
}

/**
 * Whether to draw the table. Not once a seat has finished and only its own cards are left.
 * @param {Live} live
 * @param {number | null | undefined} seat
 */
export function showsCards({ view }, seat) {
  const zones = (view.zones ?? []).map(({ name }) => name).filter((name) => name !== "stock");
  const own = zones.includes("hand") && zones.every((name) => ["hand", "given"].includes(name));
  const done = view.seats?.some((each) => each.seat === seat && each.done);
  return zones.length > 0 && !(view.phase === "play" && done && !view.actions && own);
}

/**
 * @param {Live} live
 * @param {Seated} us
 */
function playing(live, us) {
  const { view, match } = live;
  const stock = view.zones?.find((zone) => zone.name === "stock");
  const rivals = (view.seats ?? []).filter((each) => each.seat !== us.seat);
  const left = stock?.face_down ?? 0;
  const stockName = fill(ngettext("%(left)s card left", "%(left)s cards left", left), { left });
  const ours = view.seats?.find((each) => each.seat === us.seat);
  const stack = wonStack(view, ours);
  const centre = centrepiece(view);
  const alone = centre && view.target && !rivals.length && !stock;
  // A board, or a table full of cards, has no room to spare. The list takes the other sides' place.
  const crowded = Boolean(view.listed && (view.grid || match.game === "word-panic"));
  const calling = !view.target && !cardsIn(view, "hand").length;
  return h(
    "div",
    { key: "play", class: classes("play", crowded && "crowded") },
    h("div", { key: "time", class: "time" }, phaseTimer(live)),
    !crowded && bonusWords(view.listed),
    h(
      "div",
      {
        key: "middle",
        class: classes("middle", centre ? calling && "calling" : "slim", alone && "alone"),
      },
      h(
        "div",
        { key: "prompt", class: "prompt" },
        h("h1", {}, ours?.won && "🏁 ", say(view.status, match.sides)),
        asides(live).map((text) => h("p", { class: "answer" }, text)),
        h("p", { class: "whose" }, us.turn),
      ),
      centre || h("span", { key: "nothing" }),
      h(
        "div",
        { key: "beside", class: "beside" },
        h(
          "ul",
          { class: "rivals" },
          rivals.map((each) =>
            h(
              "li",
              { key: each.seat, class: seatState(each), "data-seat": each.seat },
              seatBadge(match, each),
              wonStack(view, each),
              each.score,
            ),
          ),
        ),
        crowded && bonusWords(view.listed, true),
        stack &&
          h(
            "div",
            { key: "ours", class: "our-stack" },
            stack,
            emoji(match.sides[us.seat]?.emoji ?? ""),
          ),
        stock &&
          h(
            "div",
            { class: classes("card-back", stock.caption), role: "img", "aria-label": stockName },
            h("b", {}, left),
            h("small", {}, pgettext("under a number of cards", "left")),
          ),
      ),
    ),
    alphabetStrip(view),
    wordRule(view),
    h("oy-move", { key: "move", data: { live, ...us } }),
  );
}

/**
 * The children's own characters hold up the mark for a right answer.
 * @param {string} mark
 * @param {string[]} looks
 */
function cheering(mark, looks) {
  if (!mark || !looks.length) return mark;
  const drawn = looks.map((look) => character(look, { pose: "cheer", scene: false }));
  drawn.splice(Math.ceil(drawn.length / 2), 0, bigPicture(mark));
  return h("div", { key: "cheering", class: "cheering" }, drawn);
}

/**
 * Waiting, the round's result, and where to go next.
 * @param {Live} live
 * @param {Seated} us
 * @param {string} status
 */
function between(live, { seat, play, looks }, status) {
  const { view, match } = live;
  const asked = view.actions?.some((action) => action.kind === "press" && action.name === "ready");
  const won = view.seats?.some((each) => each.seat === seat && each.won);
  const right = isPraise(view.note);
  const [answer] = view.answers ?? [];
  const alone = match.solo || match.sides.length === 1;
  const opening = view.status.key === "status.find-table";
  const gathering = opening && !alone && match.format !== "showcase";
  const solution = view.phase === "result" && solutionPanel(live);
  const roomy = !view.route && !view.how && !solution;
  const stacks = roomy && view.phase === "result" && !alone && tableStacks(live);
  const picture = won ? "🏁" : right ? "✅" : "";
  return scene(
    view.route ? "" : cheering(picture, solution ? [] : looks),
    opening && !gathering ? match.name : view.route && won ? `🏁 ${status}` : status,
    solution || (view.note && h("p", { key: "note" }, say(view.note))),
    answer && !won && !solution && h("p", { key: "answer" }, written(view, answer)),
    stacks || (roomy && !picture && deck("shuffled")),
    gathering && h("p", { key: "to", class: "destination" }, tableName(match.table)),
    opening && !alone && h("div", { key: "sides", class: "podium" }, match.sides.map(badge)),
    directions(live, seat, looks, Boolean(asked)),
    howToPlay(view.how, view.dots),
    view.how && wordRule(view),
    bonusWords(view.listed),
    asked
      ? h(
          "button",
          {
            class: "button large primary",
            "data-press": "ready",
            onclick: () => play({ kind: "press", button: "ready" }),
          },
          "✓ ",
          opening && !gathering ? gettext("Ready!") : gettext("We’re here!"),
        )
      : view.how
        ? h("p", { key: "soon" }, gettext("Starting soon…"))
        : phaseTimer(live),
  );
}
