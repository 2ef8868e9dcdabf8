/** Lets only one projector window in a browser make sound: the last opened or tapped. */

const KEY = `oyclass-sound:${location.pathname}`;
const ours = String(Math.random());

/**
 * Whether this window may sound. It claims the turn if no other has it.
 * @param {boolean} insists Claims it anyway.
 */
export function hasTurn(insists) {
  try {
    if (insists || !localStorage.getItem(KEY)) localStorage.setItem(KEY, ours);
    return localStorage.getItem(KEY) === ours;
  } catch {
    // With storage blocked, windows cannot know of each other.
    return true;
  }
}

export function giveUpTurn() {
  try {
    if (localStorage.getItem(KEY) === ours) localStorage.removeItem(KEY);
  } catch {
    // Then no turn was stored.
  }
}
