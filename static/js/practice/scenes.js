/** What a practice shows around its games and checks. */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson } from "../live/types.js" */

import { fill, pretty } from "../live/words.js";
import { soundButton } from "../sound/choice.js";
import { ownResult } from "../tablet/result.js";
import { scene } from "../tablet/scenes.js";
import { starCount } from "../tablet/stars.js";
import { score } from "../tablet/top-line.js";
import { classes, h } from "../ui/dom.js";
import { confetti, emoji } from "../ui/sides.js";

/**
 * @param {string} ownPage
 * @param {boolean} primary
 */
export function backButton(ownPage, primary = true) {
  const props = { class: classes("button large", primary && "primary"), href: ownPage };
  return h("a", props, emoji("🏠"), " ", gettext("Back to my page"));
}

/**
 * Whose practice it is, how far along it is, and a way to stop.
 * @param {Lesson} lesson
 * @param {Live | undefined} live
 * @param {string} ownPage
 * @param {() => void} soundChosen
 */
export function topLine(
  { pupils: [child], practice, spell_in, rewards },
  live,
  ownPage,
  soundChosen,
) {
  const { step = 0, steps = 1, end } = practice ?? {};
  const done = end ? steps : step;
  const dots = Array.from({ length: steps }, (_, place) =>
    h("i", { class: classes(place < done && "done", place === done && "now") }),
  );
  const bot = live?.view.seats?.find((each) => each.seat === 1)?.score;
  const where = fill(gettext("Part %(step)s of %(steps)s"), { step: step + 1, steps });
  return h(
    "div",
    { key: "top", class: "top-line" },
    h("span", { class: "side" }, emoji(child?.emoji ?? ""), h("bdi", {}, child?.name)),
    live?.view.alphabet && spell_in && h("span", { key: "in", class: "tag" }, spell_in),
    h("span", { key: "gap", class: "stretch" }),
    steps > 1 &&
      h("span", { key: "steps", class: "steps", role: "img", "aria-label": where }, dots),
    h("span", { key: "after", class: "stretch" }),
    live && bot !== undefined && h("span", { key: "bot", class: "bot-score" }, "🤖 ", bot),
    live && score(live, 0),
    live && rewards && starCount(live, 0, practice?.stars),
    practice?.at_home && soundButton(soundChosen),
    !end && h("a", { key: "stop", class: "side stop", href: ownPage }, gettext("Stop")),
  );
}

/**
 * @param {Lesson} lesson
 * @param {string} ownPage
 * @param {string} results The URL of the results fragment.
 */
export function ending({ practice }, ownPage, results) {
  const { right = 0, items = [], enough } = practice?.end ?? {};
  const count = ngettext("You got %(right)s right.", "You got %(right)s right.", right);
  return scene(
    "",
    gettext("All done!"),
    confetti(),
    h("p", { key: "count" }, right ? fill(count, { right }) : gettext("Good try!")),
    ownResult(`${results}?session=${practice?.session}`),
    items.length > 0 &&
      h(
        "ul",
        { class: "got-right" },
        items.map((item) => h("li", { dir: "auto" }, "✓ ", pretty(item))),
      ),
    enough && h("p", { key: "enough" }, gettext("That’s all for today. See you tomorrow!")),
    backButton(ownPage),
  );
}

/**
 * @param {string} reason
 * @param {() => void} again
 * @param {string} ownPage
 */
export function sentAway(reason, again, ownPage) {
  const back = backButton(ownPage);
  if (reason === "signed-out") return scene("👋", gettext("Signed out"), back);
  if (reason === "enough") {
    return scene("🌙", gettext("That’s all for today. See you tomorrow!"), back);
  }
  if (reason === "not-offered") {
    return scene("🧭", gettext("That one is not on your page just now"), back);
  }
  /** @type {Record<string, [string, string, string]>} */
  const passing = {
    away: ["⏸️", gettext("Are you still there?"), gettext("Carry on")],
    replaced: ["📱", gettext("You are playing on another screen"), gettext("Play here")],
    "too-often": ["🐢", gettext("Time for a little rest"), gettext("Try again")],
    full: ["🚧", gettext("There is no room just now"), gettext("Try again")],
  };
  const fault = ["🚧", gettext("That did not work. Nothing is lost."), gettext("Try again")];
  const [picture = "", title = "", label] = passing[reason] ?? fault;
  const button = h("button", { class: "button large primary", onclick: again }, "▶ ", label);
  return scene(picture, title, button, backButton(ownPage, false));
}
