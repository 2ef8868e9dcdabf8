/** Tests whether the server can be reached, by requesting the favicon. */

const PATIENCE_MS = 8000;
const RETRY_MS = 5000;

export function serverAnswers() {
  const smallFile = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  return fetch(smallFile, { method: "HEAD", cache: "no-store", signal: patience.signal }).then(
    (reply) => reply.status < 500,
    () => false,
  );
}

export async function untilServerAnswers() {
  while (!(await serverAnswers())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}
