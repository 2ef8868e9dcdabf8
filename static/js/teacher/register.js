/** Who is here, who is missing, the bots, and the room's switches. */

/** @import { Lesson, Pupil, Side } from "../live/types.js" */

import { fill, say, strengthNames } from "../live/words.js";
import { classes, h } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";

/** @typedef {(request: object) => void} Ask */

/**
 * @param {Pupil[]} pupils
 * @param {Ask} ask
 * @param {boolean} sought They were searched for, so none is folded away.
 */
export function register(pupils, ask, sought) {
  /** @type {[status: string, title: string, action: string, change: object][]} */
  const groups = [
    ["missing", gettext("Not joined yet"), gettext("Absent"), { absent: true }],
    ["offline", gettext("Tablet offline"), gettext("Remove"), { removed: true }],
    ["removed", gettext("Removed"), gettext("Let back in"), { removed: false }],
    ["unchecked", gettext("Still to do the check"), gettext("Remove"), { removed: true }],
    ["checking", gettext("Taking the check"), gettext("Remove"), { removed: true }],
    ["checked", gettext("Finished the check"), gettext("Remove"), { removed: true }],
    ["practising", gettext("Practising"), gettext("Remove"), { removed: true }],
    ["here", gettext("On a tablet"), gettext("Remove"), { removed: true }],
    ["absent", gettext("Absent"), gettext("Here"), { absent: false }],
  ];
  return groups.map(([status, title, action, change]) => {
    const members = pupils.filter((pupil) => pupil.status === status);
    const line = (/** @type {Pupil} */ pupil) =>
      h(
        "li",
        { key: pupil.id },
        emoji(pupil.emoji),
        h("bdi", {}, pupil.name),
        pupil.house && houseMark(pupil.house),
        h(
          "button",
          {
            class: "button plain",
            "aria-label": `${action}: ${pupil.name}`,
            onclick: () => ask({ type: "pupil", pupil: pupil.id, ...change }),
          },
          action,
        ),
      );
    return (
      members.length > 0 &&
      h(
        "details",
        // Those who need no attention are folded away.
        {
          key: status,
          "data-status": status,
          open: (sought || !["here", "checked"].includes(status)) && "",
        },
        h("summary", {}, `${title} (${members.length})`),
        h("ul", {}, members.map(line)),
      )
    );
  });
}

/**
 * A house's mascot without its name, which leaves room for the child's.
 * @param {Side} house
 */
function houseMark({ name, emoji: mascot, colour }) {
  const props = { class: "side", "data-colour": colour, title: name };
  return h("span", { ...props, role: "img", "aria-label": name }, emoji(mascot));
}

/**
 * @param {Lesson} lesson
 * @param {Ask} ask
 * @param {number} most
 */
export function botSeats({ bots = [] }, ask, most) {
  /** @type {Record<string, string>} */
  const names = strengthNames();
  const seat = (/** @type {string[]} */ chosen) => ask({ type: "set", bots: chosen });
  return [
    h(
      "div",
      { key: "add", class: "row variations" },
      Object.entries(names).map(([strength, name]) =>
        h(
          "button",
          {
            class: "button",
            disabled: bots.length >= most,
            onclick: () => seat([...bots, strength]),
          },
          `+ ${name}`,
        ),
      ),
    ),
    bots.length >= most &&
      h(
        "p",
        { key: "most", role: "status" },
        say({ key: "refused.too-many-bots", params: { count: most } }),
      ),
    bots.length > 0 &&
      h(
        "ul",
        { class: "register" },
        bots.map((strength, place) =>
          h(
            "li",
            {},
            emoji("🤖"),
            h("bdi", {}, fill(gettext("%(strength)s bot"), { strength: names[strength] })),
            h(
              "button",
              { class: "button plain", onclick: () => seat(bots.filter((_, at) => at !== place)) },
              gettext("Remove"),
            ),
          ),
        ),
      ),
  ];
}

/**
 * The switches that decide who can join.
 * @param {Lesson} lesson
 * @param {Ask} ask
 */
export function doorSwitches(lesson, ask) {
  const { locked, asks_passwords: asks } = lesson;
  return [
    Boolean(lesson.has_passwords) &&
      h(
        "button",
        {
          key: "passwords",
          class: classes("button", !asks && "on"),
          onclick: () => ask({ type: "set", asks_passwords: !asks }),
        },
        asks ? gettext("Skip passwords today") : gettext("Ask for passwords"),
      ),
    h(
      "button",
      {
        class: classes("button", locked && "on"),
        onclick: () => ask({ type: "set", locked: !locked }),
      },
      locked ? gettext("Unlock the room") : gettext("Lock the room"),
    ),
  ];
}

/**
 * The switches that decide what the children's screens offer.
 * @param {Lesson} lesson
 * @param {Ask} ask
 */
export function screenSwitches(lesson, ask) {
  const { standings, practice_open: open } = lesson;
  return [
    h(
      "button",
      {
        class: classes("button", !standings && "on"),
        onclick: () => ask({ type: "set", standings: !standings }),
      },
      standings ? gettext("Hide standings") : gettext("Show standings"),
    ),
    h(
      "button",
      {
        class: classes("button", open && "on"),
        onclick: () => ask({ type: "set", practice_open: !open }),
      },
      open ? gettext("Stop solo practice") : gettext("Allow solo practice"),
    ),
    // This setting is stored on the class, and a tournament's lobby has no class.
    !lesson.round &&
      h(
        "button",
        {
          key: "speech",
          class: classes("button", lesson.speech && "on"),
          onclick: () => ask({ type: "set", speech: !lesson.speech }),
        },
        lesson.speech ? gettext("Stop reading aloud") : gettext("Read every screen aloud"),
      ),
  ];
}

/**
 * @param {Lesson} lesson
 * @param {Ask} ask
 */
export function checkButtons({ check, checks = [], check_labels: labels = {}, playing }, ask) {
  return checks.map((slug) => {
    const { name = slug, picture = "" } = labels[slug] ?? {};
    const onclick = () => ask({ type: "set", check_open: slug === check ? "" : slug });
    const props = { class: classes("button", slug === check && "on"), disabled: playing, onclick };
    const icon = h("span", { "aria-hidden": "true" }, picture);
    return h("button", props, icon, slug === check ? gettext("Stop the check") : name);
  });
}
