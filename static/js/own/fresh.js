/** Reloads a page that Back restores. Safari's back-forward cache ignores `no-store`. */

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export {};
