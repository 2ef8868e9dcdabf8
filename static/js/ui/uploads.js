/** Rejects files over the server's limit, before they spend minutes uploading. */

/** The same as `DATA_UPLOAD_MAX_MEMORY_SIZE`. */
const LARGEST_BYTES = 12 * 1024 * 1024;

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.files)) return;
  const size = Array.from(target.files).reduce((sum, file) => sum + file.size, 0);
  const limit = target.closest("[data-too-large]")?.getAttribute("data-too-large") ?? "";
  target.setCustomValidity(size > LARGEST_BYTES ? limit : "");
  if (size > LARGEST_BYTES) target.reportValidity();
});
