/** The synthesiser: every instrument is a few sine waves, or filtered noise. */

/**
 * @typedef {keyof typeof INSTRUMENTS} Instrument
 * @typedef {object} Note
 * @property {Instrument} by
 * @property {string} pitch Such as "C5". For the brush, the middle of its band of noise.
 * @property {number} at In seconds, as `lasts` is.
 * @property {number} lasts
 * @property {number} level Its peak gain, where 1 is full scale.
 * @property {string} [to] The pitch that it slides to.
 */

/**
 * `partials` are [times the pitch, share of the level, share of the length]. A struck note dies
 * away from its attack, and one with a `release` is held until then.
 * @satisfies {Record<string, {attack: number, partials: number[][], release?: number}>}
 */
// biome-ignore format: a table
const INSTRUMENTS = {
  marimba: { attack: 0.008, partials: [[1, 0.85, 1], [4, 0.15, 0.25]] },
  bell: { attack: 0.008, partials: [[1, 0.75, 1], [2, 0.18, 0.6], [3, 0.07, 0.3]] },
  // A projector's speaker is too small for the lowest partial, and the ear supplies it.
  bass: { attack: 0.015, partials: [[1, 0.55, 1], [2, 0.3, 0.8], [3, 0.15, 0.5]] },
  drum: { attack: 0.008, partials: [[1, 0.75, 1], [2, 0.25, 0.5]] },
  flute: { attack: 0.05, release: 0.4, partials: [[1, 0.88, 1], [2, 0.12, 1]] },
  horn: { attack: 0.03, release: 0.4, partials: [[1, 0.55, 1], [2, 0.28, 1], [3, 0.17, 0.85]] },
  pad: { attack: 0.9, release: 0.45, partials: [[1, 0.8, 1], [2.003, 0.2, 1]] },
  brush: { attack: 0.014, partials: [[1, 1, 1]] },
};
const SEMITONES = "C D EF G A B";
/** The share of its peak that a struck note decays to. */
const TAIL = 0.01;
const LET_GO = 0.015;
/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/** @param {string} pitch */
function hertz(pitch) {
  const aboveMiddleC = SEMITONES.indexOf(pitch.charAt(0)) + 12 * (Number(pitch.charAt(1)) - 4);
  return 440 * 2 ** ((aboveMiddleC - 9) / 12);
}

/**
 * Notes at an even pace. A dot is a rest, a dash adds a step to the note before it, and a plus
 * joins the notes of a chord.
 * @param {Instrument} by
 * @param {string} written
 * @param {{level: number, lasts: number, step?: number, at?: number}} how
 * @returns {Note[]}
 */
export function phrase(by, written, { level, lasts, step = 0, at = 0 }) {
  const marks = written.split(" ");
  return marks.flatMap((mark, place) => {
    if (mark === "." || mark === "-") return [];
    let held = 0;
    while (marks[place + held + 1] === "-") held += 1;
    const note = { by, at: at + place * step, lasts: lasts + held * step, level };
    return mark.split("+").map((pitch) => ({ ...note, pitch }));
  });
}

/**
 * Cycles through `choices`.
 * @template T
 * @param {T[]} choices
 * @param {number} turn
 */
export const inTurn = (choices, turn) => /** @type {T} */ (choices[turn % choices.length]);

/**
 * @param {AudioNode} into
 * @param {Note[]} notes
 * @param {number} start In the audio context's seconds.
 */
export function play(into, notes, start) {
  const { context } = into;
  for (const note of notes) {
    /** @type {{attack: number, partials: number[][], release?: number}} */
    const { attack, partials, release } = INSTRUMENTS[note.by];
    for (const [times = 1, share = 1, length = 1] of partials) {
      const begins = start + note.at;
      const lasts = Math.max(note.lasts * length, 2 * attack);
      const peak = note.level * share;
      const envelope = context.createGain();
      const { gain } = envelope;
      gain.value = 0;
      gain.setValueAtTime(0, begins);
      gain.linearRampToValueAtTime(peak, begins + attack);
      if (release) gain.linearRampToValueAtTime(0.8 * peak, begins + lasts * (1 - release));
      else gain.exponentialRampToValueAtTime(TAIL * peak, begins + lasts);
      gain.linearRampToValueAtTime(0, begins + lasts + LET_GO);

      const { source, tuned } = note.by === "brush" ? noise(context) : sine(context);
      tuned.frequency.value = times * hertz(note.pitch);
      if (note.to) {
        tuned.frequency.setValueAtTime(times * hertz(note.pitch), begins);
        tuned.frequency.exponentialRampToValueAtTime(times * hertz(note.to), begins + lasts / 2);
      }
      tuned.connect(envelope).connect(into);
      source.onended = () => envelope.disconnect();
      source.start(begins);
      source.stop(begins + lasts + LET_GO);
    }
  }
}

/** @param {BaseAudioContext} context */
function sine(context) {
  const source = context.createOscillator();
  return { source, tuned: source };
}

/** @param {BaseAudioContext} context */
function noise(context) {
  let buffer = noises.get(context);
  if (!buffer) {
    buffer = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    const samples = buffer.getChannelData(0);
    // Park and Miller's generator, so that it is the same noise whenever it is measured.
    for (let place = 0, seed = 1; place < samples.length; place += 1) {
      seed = (seed * 16_807) % 2_147_483_647;
      samples[place] = seed / 2 ** 30 - 1;
    }
    noises.set(context, buffer);
  }
  const source = Object.assign(context.createBufferSource(), { buffer, loop: true });
  const tuned = context.createBiquadFilter();
  tuned.type = "bandpass";
  tuned.Q.value = 2;
  source.connect(tuned);
  return { source, tuned };
}
