/**
 * Safari keeps a page for its Back button, even one that asks not to be stored. That saves what was
 * typed, but after signing out it would show the pupils to whoever has the machine next.
 */

const KEY = "oyclass-signed-out";

/** @param {(storage: Storage) => string | null | void} use */
function stored(use) {
  try {
    return use(localStorage);
  } catch (error) {
    console.warn("Storage is blocked, so Back always fetches the page again", error);
    return Math.random();
  }
}

const lastSignOut = () => stored((storage) => storage.getItem(KEY));
const whenOpened = lastSignOut();

document.querySelector("[data-signs-out]")?.addEventListener("submit", () => {
  stored((storage) => storage.setItem(KEY, String(Date.now())));
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || lastSignOut() === whenOpened) return;
  document.body.replaceChildren();
  // Not `reload`, which would send a form again if this page was its reply.
  location.replace(location.pathname + location.search);
});

export {};
