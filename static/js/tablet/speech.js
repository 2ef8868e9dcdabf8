/**
 * Speech synthesis, for prompts (`tell`) and words to spell (`dictate`). With no voice on the
 * device for the language, both are silent.
 */

import { spoken } from "../voice/spoken.js";

let hushed = false;
/** Whether what is being said is a prompt, and not a word to spell. */
let prompting = false;

/** A Mac lists joke voices, such as Albert and Bubbles, ahead of these. */
const PLAIN_VOICES = /^(Samantha|Daniel|Mónica|Paulina)\b/;
/** Spellings are dictated only in English. */
const SAMPLE = "Hello! This is how your spellings will sound.";

/**
 * What to set on an utterance. Only a voice on the tablet itself, so no word goes to the internet.
 * @param {string} language
 * @returns {{lang: string, voice?: SpeechSynthesisVoice} | undefined}
 */
function voiceFor(language) {
  const all = window.speechSynthesis?.getVoices() ?? [];
  const speaking = (/** @type {string} */ start) =>
    all.filter(
      ({ lang, localService }) =>
        localService && lang.replace("_", "-").toLowerCase().startsWith(start),
    );
  const exact = speaking(language === "es" ? "es-es" : language.toLowerCase());
  const fitting = exact.length ? exact : speaking(language.slice(0, 2));
  const voice =
    fitting.find((each) => each.default) ??
    fitting.find(({ name }) => PLAIN_VOICES.test(name)) ??
    fitting[0];
  if (!voice) return undefined;
  // Safari marks every voice as default. Given only a language, the system picks the true one.
  const undecided = all.every((each) => each.default && each.localService);
  return undecided ? { lang: voice.lang } : { lang: voice.lang, voice };
}

/** @param {string} language */
export const canSpeak = (language) => Boolean(voiceFor(language));

/** @param {string} language The language of dictation. */
export const saySample = (language) => speak(SAMPLE, language);

/**
 * Speaks the text unchanged, even when muted. Returns false if there is no voice.
 * @param {string} text
 * @param {string} language
 * @param {boolean} waits True queues it, and false interrupts any speech.
 * @param {object} events The utterance's handlers.
 */
export function speak(text, language, waits = false, events = {}) {
  const voice = voiceFor(language);
  if (!voice) return false;
  if (!waits) speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, voice, { rate: 0.8 }, events));
  return true;
}

/** Whether a prompt would be heard. */
export const canTell = () => !hushed && canSpeak(document.documentElement.lang);

/**
 * Says a prompt, in the school's language. It never cuts off a word that is being dictated.
 * @param {string} text As it is on the screen.
 * @param {boolean} waits
 * @param {object} events
 */
export function tell(text, waits = false, events = {}) {
  if (!canTell()) return;
  prompting ||= !(speechSynthesis.speaking || speechSynthesis.pending);
  speak(spoken(text), document.documentElement.lang, waits || !prompting, events);
}

export function stopTelling() {
  if (prompting) window.speechSynthesis?.cancel();
}

/**
 * Mutes prompts. Dictation still speaks, since a test needs it.
 * @param {boolean} quiet
 */
export function hush(quiet) {
  if (quiet === hushed) return;
  hushed = quiet;
  if (quiet) stopTelling();
  document.dispatchEvent(new Event("hush"));
}

/**
 * The word, its sentence if it has one, and the word again.
 * @param {{written?: string, question?: string, sentence?: string}} asked
 * @param {string} language
 */
export function dictate({ written, question = "", sentence }, language) {
  const word = written ?? question;
  const parts = sentence ? [word, sentence, word] : [word];
  prompting = false;
  return parts.every((part, place) => speak(part, language, place > 0));
}

// Some browsers list no voices until they have been asked once.
window.speechSynthesis?.getVoices();
