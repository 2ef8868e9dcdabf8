/** The panel beside the desks in a whole-class round: the target, the time and the answers. */

/** @import { Live } from "../live/screen.js" */
/** @import { Message } from "../live/types.js" */

import { holdName, say } from "../live/words.js";
import { target } from "../ui/card.js";
import { classes, h } from "../ui/dom.js";
import { wordRule } from "../ui/letters.js";
import { bigPicture, emoji } from "../ui/sides.js";
import { countdown, phaseTimer } from "../ui/timer.js";
import { answerCards, answeredSoFar, inSuspense, lastSeconds, startOfRound } from "./round.js";

const FEW_MARKS = 15;
const MOST_MARKS = 60;
/** In characters. A longer prompt, or a word list below, leaves less height for the target. */
const SHORT_PROMPT = 30;

/** @param {Live} live */
export function call(live) {
  const { view, match, hold } = live;
  startOfRound(live);
  const said = inSuspense(live) ? gettext("Let’s see…") : say(view.status, match.sides);
  const [answers, hurry] = [answerCards(live), lastSeconds(live)];
  const tight = said.length > SHORT_PROMPT || Boolean(view.listed);
  return h(
    "div",
    { key: "call", class: classes("call", view.phase, !!hurry && "hurry", tight && "tight") },
    hold && !answers && bigPicture(hold === "countdown" ? "⏳" : "⏸️"),
    h("h2", {}, hold ? holdName(hold) : said),
    view.target && target(view.target, view.dots),
    view.phase === "play" && wordRule(view),
    !hold && view.news && tally(view.news),
    answers,
    answeredSoFar(live),
    h(
      "div",
      { key: "clock", class: "clock" },
      hold === "countdown" ? countdown(live.countdown) : phaseTimer(live),
      hurry,
    ),
  );
}

/**
 * The round's count of right answers, or of usual times beaten, with an emoji for each.
 * @param {Message} news
 */
export function tally(news) {
  const count = Math.min(Number(news.params?.count ?? 0), MOST_MARKS);
  const picture = news.key === "news.found" ? "✅" : "⚡";
  const marks = Array.from({ length: count }, () => emoji(picture));
  return h(
    "div",
    { key: news.key, class: "tally" },
    h("div", { class: classes(count > FEW_MARKS && "many") }, marks),
    h("p", {}, say(news)),
  );
}
