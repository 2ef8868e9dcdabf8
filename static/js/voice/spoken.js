/**
 * Rewrites text as a teacher would say it, since voices misread signs and lone letters. Letters are
 * said by name, not by sound.
 */

import { fill } from "../live/words.js";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const PICTURES = /[\p{Extended_Pictographic}\p{So}\p{Regional_Indicator}⇄]|\uFE0F|\u200D/gu;
/** A letter to be said by its name. The "a" of "a card" does not match. */
const LONE_LETTER = /(^|[\s\u2068“])(\p{L})(?=[\u2069”,.:!?…]|$|\s\p{L}(?!\p{L}))/gu;

/** @param {string} raised */
const lowered = (raised) => Array.from(raised, (digit) => RAISED.indexOf(digit)).join("");

/** @param {string} letter */
function nameOf(letter) {
  // Translators: each letter, a colon, and its name as a voice should say it.
  const names = gettext(
    "a:ay,b:bee,c:see,d:dee,e:ee,f:eff,g:gee,h:aitch,i:eye,j:jay,k:kay,l:ell,m:em,n:en,o:oh,p:pee,q:cue,r:are,s:ess,t:tee,u:you,v:vee,w:double you,x:ex,y:why,z:zed",
  );
  const named = names.split(",").find((each) => each.startsWith(`${letter.toLowerCase()}:`));
  return named?.slice(2) ?? letter;
}

/** @param {string} power */
function raisedTo(power) {
  if (power === "2") return gettext("squared");
  return power === "3" ? gettext("cubed") : `${gettext("to the power of")} ${power}`;
}

/** @param {string} index */
function rootOf(index) {
  if (index === "2") return gettext("the square root of");
  if (index === "3") return gettext("the cube root of");
  return fill(gettext("root %(index)s of"), { index });
}

/** @param {string} text With the signs that `pretty` writes. */
export function spoken(text) {
  /** @type {Record<string, string>} */
  const signs = {
    "+": gettext("plus"),
    "−": gettext("minus"),
    "×": gettext("times"),
    "÷": gettext("divided by"),
    "^": gettext("to the power of"),
    "√": gettext("root"),
    "=": gettext("equals"),
    "≠": gettext("is not"),
    ">": gettext("is more than"),
    "<": gettext("is less than"),
    "&": gettext("and"),
  };
  return text
    .replace(PICTURES, "")
    .trim()
    .replace(LONE_LETTER, (_, before, letter) => before + nameOf(letter))
    .replace(/^([^=]+) = \?$/, (_, sum) => fill(gettext("What is %(sum)s?"), { sum }))
    .replace(/([⁰¹²³⁴-⁹]+)√/g, (_, index) => ` ${rootOf(lowered(index))} `)
    .replace(/[⁰¹²³⁴-⁹]+/g, (power) => ` ${raisedTo(lowered(power))}`)
    .replace(/(\d)\/(?=\d)/g, (_, top) => `${top} ${pgettext("in a fraction", "over")} `)
    .replace(/−(?=\d)/g, `${pgettext("before a number below zero", "minus")} `)
    .replace(/([+−×÷^√])\u00a0/g, "$1,\u00a0")
    .replace(/[+−×÷^√=≠><&]/g, (sign) => ` ${signs[sign]} `)
    .replace(/_{2,}/g, pgettext("a missing word", "blank"))
    .replace(/OY!/g, "Oy")
    .replace(/\)(?=\s+\S)|\s*[→·]/g, ",")
    .replace(/[()\u2068\u2069]/g, "")
    .replace(/\s+/g, " ")
    .replace(/ ,/g, ",")
    .trim();
}
