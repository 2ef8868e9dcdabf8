/**
 * The teacher's switches for sound. The mute lasts for one lesson, and the class keeps the others.
 */

/** @import { Lesson } from "../live/types.js" */

import { classes, h } from "../ui/dom.js";

/** @typedef {(request: object) => void} Ask */

/**
 * Mutes music, effects and spoken prompts on every screen, but not dictation.
 * @param {Lesson} lesson
 * @param {Ask} ask
 */
export function muteButton({ muted }, ask) {
  return h(
    "button",
    { class: classes("button", muted && "on"), onclick: () => ask({ type: "set", muted: !muted }) },
    h("span", { "aria-hidden": true }, muted ? "🔇" : "🔊"),
    muted ? gettext("Muted: turn sound on") : gettext("Mute every screen"),
  );
}

/**
 * @param {Lesson} lesson
 * @param {Ask} ask
 */
export function soundSwitches({ music, tablet_sound: tablets }, ask) {
  return [
    h(
      "button",
      {
        key: "music",
        class: classes("button", !music && "on"),
        onclick: () => ask({ type: "set", music: !music }),
      },
      music ? gettext("Turn music off") : gettext("Turn music on"),
    ),
    h(
      "button",
      {
        key: "tablet-sound",
        class: classes("button", tablets && "on"),
        onclick: () => ask({ type: "set", tablet_sound: !tablets }),
      },
      tablets ? gettext("Stop sounds on tablets") : gettext("Allow sounds on tablets"),
    ),
  ];
}
