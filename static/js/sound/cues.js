/**
 * The entry point for sound. `wishes.js` decides whether a screen has any, and only then is
 * `player.js` loaded. There are no audio files: `instruments.js` synthesises the notes in
 * `effects.js` and `music.js`.
 */

/** @import { Player } from "./player.js" */
/** @import { Wish } from "./wishes.js" */

/** @type {Player | undefined} */
let player;
let loading = false;
/** @type {Wish} */
let wish = { on: false, place: "school" };

/**
 * Safe to call anywhere, and silent where there is no sound.
 * @param {string} name A key of `EFFECTS`.
 */
export function cue(name) {
  player?.cue(name);
}

/** @param {Wish} wanted How this screen should sound from now on. */
export function setSound(wanted) {
  wish = wanted;
  player?.follow(wish);
  if (loading || !wish.on) return;
  loading = true;
  import("./player.js").then(
    ({ Player }) => {
      player = new Player(wish);
    },
    (error) => console.warn("There will be no sound", error),
  );
}
