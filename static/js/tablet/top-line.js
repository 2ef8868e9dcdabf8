/** The top of a tablet: who is on it, the round and the score. */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson, Pupil, Side } from "../live/types.js" */

import { fullScreenButton } from "../live/device.js";
import { fill, roundName } from "../live/words.js";
import { character } from "../ui/character.js";
import { h } from "../ui/dom.js";
import { emoji, scoreText } from "../ui/sides.js";
import { isCheck } from "./check.js";
import { starCount } from "./stars.js";

/**
 * @param {Pupil[]} ours
 * @param {Live | undefined} live
 * @param {Lesson | null} lesson
 * @param {() => void} rename
 * @param {() => void} stop Leaves solo practice.
 * @param {(string | undefined)[]} looks Their characters.
 */
export function topLine(ours, live, lesson, rename, stop, looks = []) {
  const seat = lesson?.seat ?? -1;
  const side = live?.match.sides[seat];
  const team = side?.colour ? side : null;
  const names = ours.map(({ name }) => name).join(" & ");
  return h(
    "div",
    { key: "top", class: "top-line" },
    h(
      "button",
      {
        class: "side",
        "data-colour": team?.colour,
        title: gettext("Change names"),
        onclick: rename,
      },
      emoji(team?.emoji ?? ours.map((pupil) => pupil.emoji).join("")),
      h(
        "bdi",
        {},
        team && !team.name.endsWith(names) ? `${team.name}: ${names}` : (team?.name ?? names),
      ),
    ),
    live &&
      h(
        "span",
        { key: "looks", class: "looks" },
        looks.slice(0, 3).map((look) => character(look)),
      ),
    live && !team && runsFor(lesson?.runs_for ?? []),
    live?.view.alphabet &&
      lesson?.spell_in &&
      h("span", { key: "in", class: "tag" }, lesson.spell_in),
    live && h("span", { key: "round", class: "round" }, isCheck(live) ? "" : roundName(live.view)),
    live && score(live, seat),
    live && lesson?.rewards && starCount(live, live.match.id),
    live?.match.solo && h("button", { key: "stop", class: "side", onclick: stop }, gettext("Stop")),
    !live && fullScreenButton(),
  );
}

/**
 * Whose balloon their right answers lift on the projector.
 * @param {Side[]} runners
 */
function runsFor(runners) {
  const names = runners.map(({ name }) => name).join(" & ");
  const label = fill(gettext("Your balloon: %(names)s"), { names });
  const props = { key: "balloon", class: "side", role: "img", "aria-label": label };
  const pictures = runners.map((each) => each.emoji).join("");
  return names && h("span", { ...props, "data-colour": runners[0]?.colour }, emoji(pictures));
}

/**
 * @param {Live} live
 * @param {number} seat
 */
export function score(live, seat) {
  const { view } = live;
  const points = view.seats?.find((each) => each.seat === seat)?.score;
  // Hide a final score of 0, unless the lowest wins.
  const needless = view.phase === "over" && !points && !view.lowest_wins;
  return (
    points !== undefined &&
    !needless &&
    h(
      "span",
      { key: points, class: "side score" },
      h("span", { class: "unseen" }, gettext("Score")),
      scoreText(view, points),
    )
  );
}
