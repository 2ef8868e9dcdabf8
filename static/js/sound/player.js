/** Plays a screen's effects and music, when it and the browser allow. */

/** @import { Note } from "./instruments.js" */
/** @import { Piece } from "./music.js" */
/** @import { Wish } from "./wishes.js" */

import { EFFECTS } from "./effects.js";
import { Invitation } from "./invitation.js";
import { MUSIC } from "./music.js";
import { Track } from "./track.js";
import { giveUpTurn, hasTurn } from "./windows.js";

const SCHEDULE_MS = 150;
/** Effects are skipped this long after a load or reconnect, which redraws old events. */
const CATCHING_UP_MS = 1000;
/** The same effect is not played again sooner than this. */
const LEAST_GAP_MS = { tap: 40, step: 180, other: 300 };
/** A gap this long resets an effect's `run` count. */
const RUN_MS = 2500;
/** The podium's music comes in on the beat after its fanfare, in seconds. */
const FANFARE = 2;
/** Quieter at school, where many tablets sound together. */
const VOLUMES = { projector: 1, home: 1, school: 0.5 };
/** The share of the volume that is kept while this device is speaking. */
const UNDER_SPEECH = 0.25;
/** Skipped when several tables play, since these concern only one. */
const OF_ONE_TABLE = ["deal", "tick", "drumroll", "reveal"];
/**
 * The background music for each scene.
 * @type {Record<string, "joining" | "thinking">}
 */
const BACKGROUNDS = { joining: "joining", "one-table": "thinking", tables: "thinking" };

export class Player {
  #context = new AudioContext();
  #out = this.#context.createGain();
  #volume = 0;
  #wish;
  #invitation;
  #sounding = false;
  #caughtUp = 0;
  /** An ending that was already on the screen when the page was opened. */
  #oldEnding;
  /** @type {"joining" | "thinking" | undefined} */
  #background;
  /** @type {Map<Track, string>} With the name of its effect, or "music". */
  #tracks = new Map();
  /** @type {Map<string, {at: number, turn: number, run: number}>} */
  #played = new Map();
  #timer = 0;

  /** @param {Wish} wish */
  constructor(wish) {
    this.#wish = wish;
    this.#oldEnding = wish.scene === "ending" ? wish.of : undefined;
    this.#invitation = wish.place === "projector" ? new Invitation() : null;
    this.#out.connect(this.#context.destination);
    this.#context.onstatechange = () => this.#update();
    // Safari starts audio only inside these events, and again after an iPad sleeps.
    for (const tap of ["click", "touchend", "keydown"]) {
      addEventListener(tap, () => this.#unlock(), { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", () => {
      this.#catchUp();
      this.#update();
    });
    addEventListener("storage", () => this.#update());
    addEventListener("pagehide", giveUpTurn);
    this.#catchUp();
    this.#update(true);
  }

  /** @param {Wish} wish */
  follow(wish) {
    const before = this.#wish;
    this.#wish = wish;
    if (before.offline) this.#catchUp();
    if (wish.scene !== "ending") this.#oldEnding = undefined;
    if (JSON.stringify(wish) === JSON.stringify(before)) return;
    if (wish.scene !== before.scene && before.scene === "ending") this.#stop("music");
    this.#update();
  }

  /** @param {string} name */
  cue(name) {
    const effect = EFFECTS[name];
    const now = performance.now();
    if (!effect || !this.#sounding || !this.#fits(name)) return;
    if (now < this.#caughtUp && name !== "tap") return;
    const last = this.#played.get(name) ?? { at: -Infinity, turn: -1, run: 0 };
    if (now - last.at < LEAST_GAP_MS[name === "tap" || name === "step" ? name : "other"]) return;
    const [turn, run] = [last.turn + 1, now - last.at < RUN_MS ? last.run + 1 : 0];
    this.#played.set(name, { at: now, turn, run });
    if (name === "reveal" || name === "podium") this.#stop("drumroll");
    this.#start(name, effect(turn, run));
    const { music, scene } = this.#wish;
    if (music && name === "tick") this.#start("music", MUSIC.hurry.notes(run % MUSIC.hurry.bars));
    if (music && scene === "ending" && (name === "podium" || name === "win")) {
      this.#stop("music");
      this.#start("music", MUSIC.podium, FANFARE);
    }
  }

  /** @param {string} name */
  #fits(name) {
    const { place, scene, of } = this.#wish;
    // At school a wrong answer is silent, so that classmates cannot hear it.
    if (name === "not-yet") return place === "home";
    if (scene === "tables") return !OF_ONE_TABLE.includes(name);
    return scene !== "ending" || of !== this.#oldEnding;
  }

  #catchUp() {
    this.#caughtUp = performance.now() + CATCHING_UP_MS;
  }

  #unlock() {
    if (this.#context.state !== "running") {
      this.#context.resume().catch((error) => console.warn("Sound did not start", error));
      // Older iPads also want something to be played within the tap.
      const silence = this.#context.createBufferSource();
      silence.buffer = this.#context.createBuffer(1, 1, this.#context.sampleRate);
      silence.connect(this.#context.destination);
      silence.start();
    }
    if (this.#invitation) hasTurn(true);
    this.#update();
  }

  /**
   * Starts or stops sound to match the wish, the browser's state and the other windows.
   * @param {boolean} opening A newly opened window takes the sound over from any other.
   */
  #update(opening = false) {
    const { on, music, scene = "", offline } = this.#wish;
    const able = this.#context.state === "running" && !document.hidden;
    if (this.#invitation && document.hidden) giveUpTurn();
    const ours = able && (!this.#invitation || hasTurn(opening));
    this.#invitation?.show(on && !ours && !document.hidden);
    // A screen that has lost the server would not hear of a mute.
    this.#sounding = on && ours && !offline;
    if (!this.#sounding) this.#stop();
    const background = this.#sounding && music ? BACKGROUNDS[scene] : undefined;
    if (background !== this.#background || !music) this.#stop("music");
    if (background && background !== this.#background) this.#start("music", MUSIC[background]);
    this.#background = background;
  }

  /**
   * @param {string} name
   * @param {Piece | Note[]} score
   * @param {number} [wait]
   */
  #start(name, score, wait) {
    this.#setVolume();
    this.#tracks.set(new Track(this.#out, score, wait), name);
    this.#timer ||= setInterval(() => this.#schedule(), SCHEDULE_MS);
  }

  /** @param {string} [only] */
  #stop(only) {
    for (const [track, name] of this.#tracks) if (!only || name === only) track.stop();
  }

  #schedule() {
    this.#setVolume();
    for (const track of this.#tracks.keys()) if (!track.keepUp()) this.#tracks.delete(track);
    if (this.#tracks.size) return;
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  #setVolume() {
    const ducked = window.speechSynthesis?.speaking ? UNDER_SPEECH : 1;
    const volume = VOLUMES[this.#wish.place] * ducked;
    if (volume === this.#volume) return;
    this.#volume = volume;
    // Fade only if something is playing.
    const over = this.#tracks.size ? 0.05 : 0.002;
    this.#out.gain.setTargetAtTime(volume, this.#context.currentTime, over);
  }
}
