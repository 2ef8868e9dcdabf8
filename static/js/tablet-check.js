/**
 * The `/check/` page: tests a tablet's browser, cookies, WebSocket and wake lock, and explains any
 * fault in a teacher's words.
 */

import { staysAwake } from "./checking/awake.js";
import "./checking/voice.js";
import { fill } from "./live/words.js";
import { h, render } from "./ui/dom.js";
import { isAppleTouch, isInstalled } from "./ui/platform.js";

const TIMEOUT_MS = 5000;
const ECHOES = 10;
const SLOW_MS = 200;

/** @typedef {[verdict: "good" | "note" | "bad", words: string]} Finding */

/** @returns {Promise<{opened: boolean, times: number[]}>} */
function timeSocket() {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/ws/check/`);
  const found = { opened: false, times: /** @type {number[]} */ ([]) };
  return new Promise((resolve) => {
    let sent = 0;
    let timer = 0;
    const stop = () => {
      socket.close();
      resolve(found);
    };
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(stop, TIMEOUT_MS);
    };
    const ask = () => {
      sent = performance.now();
      socket.send("oy");
      wait();
    };
    socket.onopen = () => {
      found.opened = true;
      ask();
    };
    socket.onmessage = () => (found.times.push(performance.now() - sent) < ECHOES ? ask() : stop());
    socket.onclose = stop;
    wait();
  });
}

/**
 * @param {string} host The Host header that the server received.
 * @returns {Promise<Finding>}
 */
async function connection(host) {
  const { opened, times } = await timeSocket();
  if (!opened && host.toLowerCase() !== location.host) {
    const words = gettext(
      "A proxy changes this address to %(host)s, so the server refuses the game’s connection. Ask whoever runs it to pass the Host header on as it is.",
    );
    return ["bad", fill(words, { host })];
  }
  if (!opened) {
    const words = gettext(
      "Pages load, but a proxy or web filter blocks WebSockets, which the games need. Ask whoever runs the network to allow WebSockets to %(host)s, or to leave that address out of the proxy.",
    );
    return ["bad", fill(words, { host: location.host })];
  }
  if (times.length < ECHOES) {
    const words = gettext(
      "The game’s connection opens and then stops. The Wi-Fi is dropping, or a web filter cuts WebSockets short.",
    );
    return ["bad", words];
  }
  const ms = Math.max(1, Math.round(times.sort((a, b) => a - b)[ECHOES / 2] ?? 0));
  if (ms <= SLOW_MS)
    return ["good", fill(gettext("The Wi-Fi is quick enough: %(ms)s ms."), { ms })];
  const words = gettext(
    "The Wi-Fi is slow here: %(ms)s ms. Games will work, but this tablet may lose close races. Move nearer the access point.",
  );
  return ["note", fill(words, { ms })];
}

/** @returns {Promise<Finding[]>} */
async function check() {
  const seen = await fetch(`${location.pathname}?again`)
    .then((response) => response.json())
    .catch(() => null);
  if (!seen) return [["bad", gettext("The server has stopped answering. Check the Wi-Fi.")]];
  const modern = CSS.supports("aspect-ratio: 1");
  return [
    ["good", gettext("It can reach the server.")],
    modern
      ? ["good", gettext("Its browser is new enough.")]
      : ["bad", gettext("Its browser is too old. An iPad needs iPadOS 15 or later.")],
    seen.cookies
      ? ["good", gettext("It accepts cookies.")]
      : ["bad", gettext("It blocks cookies, so it cannot join. Allow them in its settings.")],
    await connection(seen.host),
  ];
}

const LOOKS = { good: ["notice", "✓"], note: ["notice note", "!"], bad: ["notice problem", "✗"] };

const place = /** @type {HTMLElement} */ (document.getElementById("findings"));

/**
 * @param {Finding[]} others
 * @param {Finding | null} awake Null while the wake lock's test needs a tap.
 */
function show(others, awake) {
  const playable = others.every(([verdict]) => verdict !== "bad");
  const onclick = async () => show(others, await staysAwake(true));
  const asking = h("button", { class: "button", onclick }, gettext("See whether it stays awake"));
  render(
    place,
    h("h2", {}, playable ? gettext("Yes, it is ready.") : gettext("Not yet.")),
    (awake ? [...others, awake] : others).map(([verdict, words]) =>
      h("p", { class: LOOKS[verdict][0] }, `${LOOKS[verdict][1]} ${words}`),
    ),
    !awake && h("p", { key: "ask" }, asking),
  );
}

Promise.all([check(), staysAwake(false)]).then(([others, awake]) => {
  place.replaceChildren();
  show(others, awake);
});
document.getElementById("icon-hint")?.toggleAttribute("hidden", !isAppleTouch() || isInstalled());
