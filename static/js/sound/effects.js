/**
 * Sound effects. To add one, add an entry to `EFFECTS`. All use only C, D, E, G and A, so they
 * harmonise with each other and the music. Frequent ones are quieter, and vary. They and the music
 * were written for oyclass.
 */

/** @import { Note } from "./instruments.js" */

import { inTurn, phrase } from "./instruments.js";

const LADDER = ["C5", "D5", "E5", "G5", "A5", "C6", "A5", "G5", "E5", "D5"];

/**
 * `turn` counts the effect's plays on this screen, and `run` those in quick succession.
 * @type {Record<string, (turn: number, run: number) => Note[]>}
 */
export const EFFECTS = {
  deal: (turn) =>
    phrase("brush", inTurn(["G6 A6 C7", "A6 G6 A6", "E6 G6 C7"], turn), {
      level: 0.36,
      lasts: 0.09,
      step: inTurn([0.065, 0.08], turn),
    }),

  // A sum or a word climbs as it is built.
  tap: (_, run) => phrase("marimba", inTurn(LADDER, run), { level: 0.11, lasts: 0.14 }),

  right: (turn) =>
    phrase("bell", inTurn(["E5 G5 C6", "G5 A5 C6", "C5 G5 E6", "D5 G5 C6", "G5 C6 E6"], turn), {
      level: 0.17,
      lasts: 0.5,
      step: 0.075,
    }),

  // It rises at the end, like a question.
  "not-yet": (turn) =>
    phrase("marimba", inTurn(["G4 A4", "D4 E4", "E4 G4"], turn), {
      level: 0.12,
      lasts: 0.3,
      step: 0.15,
    }),

  // It comes with `right`, so it waits for that to be heard.
  star: (turn) =>
    phrase("bell", inTurn(["C6 E6 G6", "D6 G6 A6", "E6 D6 G6"], turn), {
      level: 0.07,
      lasts: 0.35,
      step: 0.055,
      at: 0.25,
    }),

  tick: (_, run) =>
    phrase("marimba", inTurn(["G4", "A4", "C5", "D5", "E5"], run), { level: 0.16, lasts: 0.16 }),

  go: () => [
    ...phrase("horn", "G4 C5 E5+G5 - -", { level: 0.14, lasts: 0.14, step: 0.12 }),
    ...phrase("bass", "C3", { level: 0.18, lasts: 0.7, at: 0.24 }),
    ...phrase("bell", "C6", { level: 0.1, lasts: 0.8, at: 0.24 }),
  ],

  // Long enough for the podium. A reveal cuts it short.
  drumroll: () =>
    Array.from({ length: 36 }, (_, stroke) => {
      const swell = Math.min(0.3 + stroke / 22, 1, (36 - stroke) / 5) * (stroke % 2 ? 0.8 : 1);
      const at = stroke * 0.065;
      return [
        ...phrase("drum", "G3", { level: 0.13 * swell, lasts: 0.16, at }),
        ...phrase("brush", "G5", { level: 0.3 * swell, lasts: 0.1, at }),
      ];
    }).flat(),

  reveal: (turn) => [
    ...phrase("bell", inTurn(["C5 E5 G5 C6", "E5 G5 C6 D6", "G4 E5 A5 C6", "C5 G5 C6 E6"], turn), {
      level: 0.11,
      lasts: 0.9,
      step: 0.03,
    }),
    ...phrase("bass", "C3", { level: 0.15, lasts: 0.5 }),
  ],

  // A class that answers together plays a tune.
  step: (_, run) => phrase("bell", inTurn(LADDER, run), { level: 0.1, lasts: 0.35 }),

  move: (turn) => [
    ...phrase("marimba", inTurn(["C4 E4 D4 G4 E4 A4 G4 C5", "E4 G4 E4 A4 G4 C5 A4 D5"], turn), {
      level: 0.2,
      lasts: 0.22,
      step: 0.11,
    }),
    { by: "flute", pitch: "C5", to: "G5", at: 0.88, lasts: 0.35, level: 0.11 },
  ],

  // Two lines that start far apart, and meet.
  regroup: () => [
    ...phrase("marimba", "C4 D4 E4 G4 A4", { level: 0.15, lasts: 0.25, step: 0.12 }),
    ...phrase("bell", "C6 A5 G5 E5 D5", { level: 0.1, lasts: 0.3, step: 0.12 }),
    ...phrase("horn", "E4+G4+C5", { level: 0.1, lasts: 0.6, at: 0.62 }),
  ],

  win: (turn) => [
    ...phrase("marimba", inTurn(["G4 C5 E5 G5 . E5", "C5 D5 E5 G5 . A5"], turn), {
      level: 0.2,
      lasts: 0.3,
      step: 0.1,
    }),
    ...phrase("bell", "E5+G5+C6", { level: 0.11, lasts: 1, at: 0.6 }),
    ...phrase("bass", "C3", { level: 0.15, lasts: 0.7, at: 0.6 }),
  ],

  podium: () => [
    ...phrase("horn", "E4+C5 - G4+C5 G4+D5 C5+E5 - A4+D5 C5+E5 C5+E5+G5 - - - - -", {
      level: 0.12,
      lasts: 0.14,
      step: 0.125,
    }),
    ...phrase("bass", "C3 G2 C3 -", { level: 0.2, lasts: 0.5, step: 0.5 }),
    ...phrase("bell", "C6 E6 G6 C7", { level: 0.07, lasts: 0.8, step: 0.07, at: 1 }),
  ],

  badge: () => [
    ...phrase("bell", "G5 A5 C6 D6 E6 . G6 -", { level: 0.11, lasts: 0.7, step: 0.07 }),
    ...phrase("flute", "C5+E5", { level: 0.06, lasts: 0.9, at: 0.28 }),
  ],
};
