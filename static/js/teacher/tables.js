/** Every table at a glance, with the teacher's controls. */

/** @import { Live } from "../live/screen.js" */
/** @import { Lesson, Offer, Pupil } from "../live/types.js" */

import { fill, holdName, roundName, say, tableName } from "../live/words.js";
import { centrepiece } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { DoubleTap } from "../ui/double-tap.js";
import { classAtDesks } from "../ui/room.js";
import { scores } from "../ui/sides.js";
import { countdown, phaseTimer } from "../ui/timer.js";

/** As many as the server takes in one message. */
const MOST_CONTROLLED = 200;

/**
 * @typedef {object} Actions
 * @property {(request: object, answers?: number) => void} ask
 * @property {(question: string, yes: string, then: () => void) => void} confirm
 */

/**
 * @param {Live} live
 * @param {Offer} offer
 */
const control = (live, { name, cue }) => ({ type: "control", match: live.match.id, name, cue });

/**
 * @param {string} label
 * @param {() => void} onclick
 */
const button = (label, onclick) => h("button", { key: label, class: "button", onclick }, label);

/**
 * @param {boolean} paused
 * @param {Actions["ask"]} ask
 */
export function pauseButton(paused, ask, primary = true) {
  const onclick = () => ask({ type: "set", paused: !paused });
  const props = { class: primary ? "button large primary" : "button large", onclick };
  return h("button", props, paused ? gettext("Resume") : gettext("Pause"));
}

/**
 * The controls that act on all tables together.
 * @param {Live[]} tables In a hall, only those on show.
 * @param {Lesson} lesson
 * @param {Actions} actions
 */
export function controlBar(tables, { paused, matches, classes }, { ask, confirm }) {
  const offering = (/** @type {string} */ name) =>
    tables.filter(({ view }) => view.offers?.some((offer) => offer.name === name));
  const everywhere = (/** @type {string} */ name) => () => {
    const playing = matches.filter(({ status }) => status === "playing");
    const ids = (classes ? playing : offering(name).map(({ match }) => match)).map(({ id }) => id);
    while (ids.length) {
      const some = ids.splice(0, MOST_CONTROLLED);
      ask({ type: "controls", matches: some, name }, some.length);
    }
  };
  const dealing = tables.flatMap((live) =>
    (live.view.offers ?? [])
      .filter(({ does }) => does === "deal")
      .map((offer) => control(live, offer)),
  );
  const question = classes
    ? gettext("End the game at every table in the hall? The results so far are kept.")
    : gettext("End this game now? The results so far are kept.");
  return [
    pauseButton(paused, ask),
    button(gettext("Add 15 seconds"), everywhere("extend-round")),
    offering("extend-match").length > 0 &&
      button(gettext("Add 2 minutes"), everywhere("extend-match")),
    button(gettext("End game"), () => confirm(question, gettext("Yes, end it"), everywhere("end"))),
    // Last, because it comes and goes, and must not move the others.
    !classes &&
      tables.length > 1 &&
      dealing.length > 0 &&
      button(gettext("Deal to every table"), () => {
        for (const each of dealing) ask(each);
      }),
  ];
}

/**
 * In a Showcase, who plays for each team.
 * @param {Live} live
 * @param {Pupil[]} pupils
 * @param {Actions} actions
 */
function players({ match }, pupils, { ask }) {
  const onchange = (/** @type {Event} */ { target: list }) =>
    list instanceof HTMLSelectElement &&
    ask({ type: "pupil", pupil: Number(list.value), player: true });
  const lists = match.sides.map((side) => {
    const members = pupils.filter(({ id }) => side.pupils?.includes(id));
    const options = members.map(({ id, name }) =>
      h("option", { value: id, selected: id === side.player && "" }, name),
    );
    const label = fill(gettext("Playing for %(team)s"), { team: side.name });
    const list = h("select", { key: side.player, onchange }, options);
    return side.player ? h("label", { class: "field" }, label, list) : null;
  });
  return h("div", { key: "players", class: "fields" }, lists);
}

/**
 * @param {Live} live
 * @param {Pupil[]} pupils
 * @param {Actions} actions
 */
export function table(live, pupils, actions) {
  const { view, match, hold } = live;
  const desks = classAtDesks(live);
  const { limit } = view;
  const over = view.phase === "over";
  return h(
    "section",
    { key: match.id, class: "panel stack table" },
    h(
      "div",
      { key: "title", class: "row spread" },
      h("h2", {}, desks ? match.name : tableName(match.table)),
      h("span", {}, over ? gettext("Finished") : roundName(view)),
      limit &&
        !over &&
        h(
          "span",
          { class: "tag" },
          countdown(() => limit - live.now()),
        ),
    ),
    !over &&
      h(
        "div",
        { key: "now", class: "now" },
        centrepiece(view),
        h("p", {}, hold ? holdName(hold) : say(view.status, match.sides)),
      ),
    h("div", { key: "time", class: "time" }, phaseTimer(live)),
    !over && h("div", { key: "offers", class: "row" }, tableControls(live, actions)),
    (!over && desks) || scores(live),
    !over && match.format === "showcase" && players(live, pupils, actions),
  );
}

/** @type {Record<string, () => string>} */
const NEXT = {
  "end-round": () => gettext("End round"),
  "skip-turn": () => gettext("Skip turn"),
  deal: () => gettext("Deal a card"),
};
const doubleTap = new DoubleTap(600);

/**
 * @param {Live} live
 * @param {Actions} actions
 */
function tableControls(live, { ask, confirm }) {
  return (live.view.offers ?? []).map((offer) => {
    const send = () => ask(control(live, offer));
    if (offer.name === "next") {
      const label = NEXT[offer.does ?? ""]?.() ?? gettext("Next");
      // "Next" appears where "End round" was, so the second half of a double tap would land on it.
      const onclick = () => {
        if (!doubleTap.repeats(live.match.id) || offer.does === "deal") send();
      };
      // Keyed by the cue, so a press that began before the game moved on does not hit the new
      // button.
      return h("button", { key: `next-${offer.cue}`, class: "button", onclick }, label);
    }
    if (offer.name !== "void") return null;
    const question = gettext("Play again from round %(round)s? Its answers will not count.");
    return button(fill(gettext("Void round %(round)s"), offer), () =>
      confirm(fill(question, offer), gettext("Yes, void it"), send),
    );
  });
}
