/** The end of a game, or of a tournament. */

/** @import { Lesson, Show } from "../live/types.js" */
/** @import { Placed } from "./podium.js" */

import { fill, say, tableName } from "../live/words.js";
import { classes, h } from "../ui/dom.js";
import { badge, bigPicture, confetti } from "../ui/sides.js";
import { moment } from "./director.js";
import { crowd } from "./figures.js";
import { podium } from "./podium.js";
import { highest } from "./track.js";

/**
 * @param {Lesson} lesson
 * @param {string | undefined} board The address of the leaderboards.
 */
export function finale(lesson, board) {
  const { show, champions = [], standings, notes = [], pupils, hall } = lesson;
  const { placed, beside, title } = champions.length ? ofTournament(lesson) : ofGame(lesson);
  const key = `podium:${champions.length ? "tournament" : show?.game}`;
  const staged = placed.length ? podium(placed, key) : null;
  // Anything that would give away the winner is hidden until first place is revealed.
  const complete = staged?.complete ?? true;
  if (!staged) moment(`${key}:none`, "win");
  const stage = h(
    "div",
    { key: "finale", class: "stage finale" },
    h(
      "div",
      { key: "winners", class: "call" },
      !staged && !beside.length && bigPicture("👏"),
      h("h2", { key: complete }, complete ? title : gettext("And the winner is…")),
      staged?.shape,
      tableWinners(beside, Boolean(staged), complete),
      show && !champions.length && together(show, complete),
    ),
    standings &&
      h("oy-fragment", { class: !complete && "unrevealed", "data-seconds": 8, data: board }),
  );
  return [
    stage,
    ...notes.map((note) => h("p", { class: "up-next" }, note)),
    !hall && crowd(pupils, complete ? "cheer" : "rest"),
    complete && Boolean(staged || show?.right) && confetti(),
  ];
}

/** @param {Lesson} lesson */
function ofTournament({ champions = [], runners_up: next = [] }) {
  const placed = [...champions.map((side) => ({ ...side, place: 1 })), ...next];
  return {
    placed: placed.map((side) => ({ side, place: side.place })),
    beside: [],
    title: ngettext("Champion!", "Champions!", champions.length),
  };
}

/**
 * With standings hidden, the server sends no podium.
 * @param {Lesson} lesson
 */
function ofGame({ show, matches, hall, round }) {
  const oneTable = matches.length === 1 && !round;
  const honoured = (show?.podium ?? []).flatMap(({ match: id, seat, place, right }) => {
    const match = matches.find((each) => each.id === id);
    const side = match?.sides[seat];
    if (!match || !side) return [];
    const answers = `${right} ${ngettext("right answer", "right answers", right)}`;
    const note = place ? `${tableName(match.table)} · ${answers}` : tableName(match.table);
    return [{ side, place: place ?? 0, note: oneTable ? "" : note }];
  });
  const firsts = honoured.filter(({ place }) => place === 1).length;
  let title = oneTable ? ngettext("Champion!", "Champions!", firsts) : gettext("Table winners!");
  if (!honoured.length) {
    title = hall ? gettext("Every table has finished") : say({ key: "status.over" });
  }
  return {
    placed: honoured.filter(({ place }) => place),
    beside: honoured.filter(({ place }) => !place),
    title,
  };
}

/**
 * @param {Placed[]} winners
 * @param {boolean} underPodium
 * @param {boolean} complete
 */
function tableWinners(winners, underPodium, complete) {
  // Long names take a row each.
  const long = winners.some(({ side }) => side.name.length > 14);
  const room = (long ? 1.5 : 3) * (underPodium ? 0.25 : 1);
  const scale = Math.min(underPodium ? 0.6 : 1, Math.sqrt(room / (winners.length || 1)));
  return (
    winners.length > 0 &&
    h(
      "ul",
      {
        key: "beside",
        class: classes("table-winners", !complete && "unrevealed"),
        vars: { scale },
      },
      winners.map(({ side, note }) => h("li", {}, note, badge(side))),
    )
  );
}

/**
 * The class's total of right answers, so that children off the podium have a result too.
 * @param {Show} show
 * @param {boolean} complete
 */
function together(show, complete) {
  const count = show.right;
  const words = ngettext(
    "Together we got %(count)s right answer!",
    "Together we got %(count)s right answers!",
    count,
  );
  const leaders = highest(show);
  return (
    count > 0 &&
    h(
      "div",
      { key: "together", class: classes("together", !complete && "unrevealed") },
      h("p", {}, fill(words, { count })),
      leaders.length > 0 &&
        h("p", { class: "highest" }, gettext("Flew highest:"), leaders.map(badge)),
    )
  );
}
