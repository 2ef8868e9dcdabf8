/** The restore pages: uploads a backup in pieces, and polls until the restore is over. */

/** Well under the server's limit for one request. */
const PIECE_BYTES = 8 * 1024 * 1024;

/**
 * @param {HTMLFormElement} form
 * @param {File} file
 * @param {HTMLProgressElement} progress
 * @returns {Promise<{name?: string, problem?: string}>}
 */
async function send(form, file, progress) {
  if (file.size > Number(form.dataset.largest)) return { problem: form.dataset.tooBig };
  let [name, offset] = ["", 0];
  do {
    const body = new FormData(form);
    body.set("file", file.slice(offset, offset + PIECE_BYTES), "piece");
    body.set("name", name);
    body.set("offset", String(offset));
    const reply = await (await fetch(form.action, { method: "POST", body })).json();
    if (!reply.name) return reply;
    name = reply.name;
    offset += PIECE_BYTES;
    progress.value = offset / (file.size || 1);
  } while (offset < file.size);
  return { name };
}

const form = document.querySelector("form[data-largest]");
if (form instanceof HTMLFormElement) {
  const field = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
  const progress = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const notice = /** @type {HTMLElement} */ (document.getElementById("problem"));
  // Bypass the size limit in `ui/uploads.js`, since this file goes in pieces.
  field.addEventListener("change", (event) => event.stopPropagation());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const file = field.files?.[0];
    if (!file || !progress.hidden) return;
    [progress.hidden, notice.hidden] = [false, true];
    const { name, problem } = await send(form, file, progress).catch(() => ({
      name: "",
      problem: form.dataset.cutShort,
    }));
    progress.hidden = true;
    if (name) return location.assign(`${form.action}?backup=${name}`);
    [notice.textContent, notice.hidden] = [problem ?? "", false];
  });
}

const outcome = document.querySelector("a[data-waits]");
if (outcome instanceof HTMLAnchorElement) {
  // Reloading must not send the form again.
  history.replaceState(null, "", outcome.href);
  const ask = async () => {
    // A request that is made while the server's processes are stopping gets no answer.
    const reply = await fetch(outcome.href).catch(() => null);
    if (reply && reply.status !== 202 && reply.status < 500) location.reload();
    else setTimeout(ask, 1000);
  };
  setTimeout(ask, 1000);
}
