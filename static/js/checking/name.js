/**
 * Tests whether this tablet can reach the server by its mDNS name (`oy-….local`). Shows the result,
 * and posts it to the server.
 */

import { fill } from "../live/words.js";

const TIMEOUT_MS = 6000;

/**
 * @param {string} url
 * @returns {Promise<string>} The id of the server that answered, or "" if none did.
 */
async function whoAnswers(url) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    return (await (await fetch(url, { signal: giveUp.signal })).json()).server;
  } catch {
    return "";
  } finally {
    clearTimeout(timer);
  }
}

/** @param {HTMLElement} place */
async function tryName(place) {
  const { name = "", number = "", server, path = "" } = place.dataset;
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
  // Try twice: Wi-Fi often drops multicast packets, so one failure proves little.
  const found = ((await whoAnswers(name + path)) || (await whoAnswers(name + path))) === server;
  const body = new URLSearchParams({ name, found: String(found), csrfmiddlewaretoken: token });
  const noted = await fetch(path, { method: "POST", body }).then(
    (response) => response.ok,
    () => false,
  );
  const words = found
    ? gettext("It finds the server by its name, %(name)s.")
    : gettext(
        "It cannot find the name %(name)s. On this tablet use %(number)s, and cards printed by number. The code on the board still works.",
      );
  const hosts = { name: new URL(name).hostname, number: `${new URL(number).host}/join` };
  const unnoted = noted ? "" : ` ${gettext("This could not be saved. Check again.")}`;
  place.className = found && noted ? "notice" : "notice note";
  place.textContent = `${found ? "✓" : "!"} ${fill(words, hosts)}${unnoted}`;
}

const place = document.getElementById("name-finding");
if (place) tryName(place);
