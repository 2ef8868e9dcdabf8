/** Tests whether the server can be reached, by requesting the favicon. */

const TIMEOUT_MS = 8000;
const RETRY_MS = 5000;

export function serverAnswers() {
  const smallFile = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  return fetch(smallFile, { method: "HEAD", cache: "no-store", signal: timeout.signal }).then(
    (reply) => reply.status < 500,
    () => false,
  );
}

export async function untilServerAnswers() {
  while (!(await serverAnswers())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}
