/**
 * The projector's music, generated a bar at a time. It is in C major, so the effects fit it.
 *
 * `tests/browser/test_sound.py` checks that no piece or effect is silent, clips or clicks.
 */

/** @import { Note } from "./instruments.js" */

import { inTurn, phrase } from "./instruments.js";

/**
 * @typedef {object} Piece
 * @property {number} seconds The length of a bar.
 * @property {number} bars
 * @property {(bar: number) => Note[]} notes
 */

/** The bass's two notes, and the chord above them. */
const C = { root: "C3", fifth: "G2", chord: "E4+G4" };
const Am = { root: "A2", fifth: "E3", chord: "C4+E4" };
const F = { root: "F2", fifth: "C3", chord: "C4+A4" };
const G = { root: "G2", fifth: "D3", chord: "D4+G4" };
const Dm = { root: "D3", fifth: "A2", chord: "F4+A4" };

/** @typedef {[typeof C, string][]} Tune Each bar's chord, and its eight quavers. */

/** @type {Tune} */
const STROLL = [
  [C, "E5 . G5 E5 . C5 D5 E5"],
  [Am, "C5 - A4 . . . G4 A4"],
  [F, "C5 . D5 C5 . A4 C5 E5"],
  [G, "D5 - - . . . . ."],
  [C, "E5 . G5 E5 . C5 D5 E5"],
  [Am, "A5 - E5 . . . D5 C5"],
  [G, "D5 . E5 D5 . G4 A4 D5"],
  [C, "C5 - - . . . . ."],
  [F, "A5 - . G5 A5 . C6 ."],
  [C, "G5 - . E5 G5 - . ."],
  [Dm, "A5 - . G5 F5 . D5 ."],
  [G, "G5 . D5 . G4 . . ."],
  [C, "E5 . G5 E5 . C5 D5 E5"],
  [F, "A5 - C6 . . A5 G5 E5"],
  [G, "D5 . E5 D5 . G4 A4 D5"],
  [C, "C5 - - . . . . ."],
];
/** The lead instrument of each repeat. Null is a repeat with no tune. */
const VERSES = /** @type {const} */ (["marimba", null, "bell", null, "flute", null, "marimba"]);

/** @type {Tune} */
const PARADE = [
  [C, "G5 - E5 G5 C6 - G5 ."],
  [F, "A5 - F5 A5 C6 - A5 ."],
  [C, "G5 . E5 . C5 D5 E5 G5"],
  [G, "D5 - - . G4 A4 C5 D5"],
  [C, "G5 - E5 G5 C6 - G5 ."],
  [F, "A5 - C6 A5 D6 - C6 ."],
  [G, "G5 . A5 G5 D5 . E5 D5"],
  [C, "C5+E5+C6 - - - - - . ."],
];

/** Seven chords against five patterns of drops, so that it takes 35 bars to come round. */
const CLOUDS = ["C3+G3+E4", "A2+E3+C4", "F3+C4+A4", "C3+G3+D4", "A2+G3+E4", "F3+C4+G4", "G3+D4+A4"];
const DROPS = ["G4 . . C5 . .", ". . E4 . . .", "A4 . . . G4 .", ". . . . . .", ". C5 . . D5 ."];

/**
 * @param {typeof C} harmony
 * @param {number} step A quaver, in seconds.
 * @param {number} level
 */
function band({ root, fifth, chord }, step, level) {
  return [
    ...phrase("bass", `${root} . . . ${fifth}`, { level, lasts: 3.5 * step, step }),
    ...phrase("marimba", `. . ${chord} . . . ${chord}`, { level: 0.4 * level, lasts: 0.3, step }),
    ...phrase("brush", ". C7 . C7 . C7 . A6", { level: 0.5 * level, lasts: 0.06, step }),
  ];
}

/**
 * Swing: delays every second quaver.
 * @param {Note[]} notes
 * @param {number} step
 */
function swung(notes, step) {
  return notes.map((note) => ({ ...note, at: note.at + (Math.round(note.at / step) % 2) * 0.07 }));
}

/** @satisfies {Record<string, Piece>} */
export const MUSIC = {
  // It ends after four and a half minutes, since this screen may be up for a long time.
  joining: {
    seconds: 2.4,
    bars: STROLL.length * VERSES.length,
    notes(bar) {
      const [harmony, tune] = inTurn(STROLL, bar);
      const by = inTurn([...VERSES], Math.floor(bar / STROLL.length));
      const how = by === "flute" ? { level: 0.045, lasts: 0.27 } : { level: 0.1, lasts: 0.55 };
      const lead = by
        ? phrase(by, tune, { ...how, step: 0.3 })
        : phrase("pad", harmony.chord, { level: 0.018, lasts: 2.8 });
      return swung([...band(harmony, 0.3, 0.1), ...lead], 0.3);
    },
  },

  // No tune to follow and no beat to count.
  thinking: {
    seconds: 4.8,
    bars: Infinity,
    notes: (bar) => [
      ...phrase("pad", inTurn(CLOUDS, bar), { level: 0.015, lasts: 6.4 }),
      ...phrase("marimba", inTurn(DROPS, bar), { level: 0.025, lasts: 1.2, step: 0.8 }),
    ],
  },

  // A bar goes with each of the last five seconds, over the thinking music.
  hurry: {
    seconds: 1,
    bars: 5,
    notes(bar) {
      const pulses = bar < 2 ? "G2 . G2 ." : bar < 4 ? "G2 . G2 G3" : "G2 G3 G2 G3";
      return phrase("bass", pulses, { level: 0.07 + 0.015 * bar, lasts: 0.3, step: 0.25 });
    },
  },

  podium: {
    seconds: 2,
    bars: PARADE.length,
    notes(bar) {
      const [harmony, tune] = inTurn(PARADE, bar);
      const ending = phrase("bass", harmony.root, { level: 0.15, lasts: 1.8 });
      return [
        ...(bar === PARADE.length - 1 ? ending : band(harmony, 0.25, 0.15)),
        ...phrase("horn", tune, { level: 0.065, lasts: 0.22, step: 0.25 }),
        ...(bar < 4 ? [] : phrase("bell", tune, { level: 0.05, lasts: 0.5, step: 0.25 })),
      ];
    },
  },
};
