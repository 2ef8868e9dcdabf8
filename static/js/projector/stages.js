/** What the projector shows during and after a game. */

/** @import { Live } from "../live/screen.js" */

import { holdName, pretty, roundName, say, tableName } from "../live/words.js";
import { target } from "../ui/card.js";
import { classes, h } from "../ui/dom.js";
import { classAtDesks } from "../ui/room.js";
import { badge, bigPicture, podium, scores } from "../ui/sides.js";
import { countdown, phaseTimer } from "../ui/timer.js";

const MOST_TABLES_WITH_CARDS = 4;

/** @param {Live[]} tables */
export function gameStage(tables) {
  const [first] = tables;
  const desks = first && classAtDesks(first);
  if (first && desks) {
    return h("div", { key: "whole-class", class: "stage whole-class" }, call(first), desks);
  }
  // With many tables the cards give way to the names, which are what the class looks for.
  const brief = tables.length > MOST_TABLES_WITH_CARDS;
  const seats = Math.max(...tables.map(({ match }) => match.sides.length));
  // The stage is 24em high, and each seat at a table takes 2.3em.
  const high = (brief ? 4 : 11) + 2.3 * seats;
  const layouts = tables.map((_, place) => {
    const across = place + 1;
    return {
      across,
      scale: Math.min(1.45, 3.4 / across, 24 / Math.ceil(tables.length / across) / high),
    };
  });
  const vars = layouts.reduce((best, each) => (each.scale > best.scale ? each : best));
  const stage = { key: "tables", class: classes("stage tables", brief && "brief"), vars };
  return h("div", stage, tables.map(table));
}

/**
 * The target, the time and the class's answers, beside the desks.
 * @param {Live} live
 */
function call(live) {
  const { view, match, hold } = live;
  const answers = (view.answers ?? []).map((answer) =>
    h("li", { key: answer, class: answer.length > 20 && "long", dir: "ltr" }, pretty(answer)),
  );
  return h(
    "div",
    { key: "call", class: classes("call", view.phase) },
    hold && !answers.length && bigPicture(hold === "countdown" ? "⏳" : "⏸️"),
    h("h2", {}, hold ? holdName(hold) : say(view.status, match.sides)),
    view.target && target(view.target, view.dots),
    answers.length > 0 && h("ul", { class: "answers" }, answers),
    hold === "countdown" ? countdown(live.countdown) : phaseTimer(live),
  );
}

/** @param {Live} live */
function table(live) {
  const { view, match, hold } = live;
  const [answer] = view.answers ?? [];
  const status = hold ? holdName(hold) : say(view.status, match.sides);
  return h(
    "section",
    { key: match.id, class: "table" },
    h("div", { class: "row spread" }, h("h2", {}, tableName(match.table)), roundName(view)),
    h(
      "div",
      { class: "now" },
      view.target && target(view.target, view.dots),
      (hold || view.phase !== "play") && h("p", {}, answer ? pretty(answer) : status),
    ),
    scores(live),
    phaseTimer(live),
  );
}

/**
 * The winners, unless standings are hidden, when the views hold no places at all.
 * @param {Live[]} tables
 */
export function winners(tables) {
  const firsts = tables.flatMap(({ view, match }) =>
    (view.seats ?? [])
      .filter(({ place }) => place === 1)
      .map(({ seat }) => h("li", {}, tableName(match.table), badge(match.sides[seat]))),
  );
  const [only] = tables.length === 1 ? tables : [];
  const title = only
    ? ngettext("Champion!", "Champions!", firsts.length)
    : gettext("Table winners!");
  const scale = Math.min(1, Math.sqrt(4 / (firsts.length || 1)));
  return h(
    "div",
    { key: "winners", class: "call" },
    bigPicture(firsts.length ? "🏆" : "👏"),
    h("h2", {}, firsts.length ? title : say({ key: "status.over" })),
    only ? podium(only) : h("ul", { class: "table-winners", vars: { scale } }, firsts),
  );
}
