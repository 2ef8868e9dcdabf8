/** `<oy-fragment>`: HTML that the server renders and escapes, fetched every `data-seconds`. */

const TIMEOUT_MS = 8000;

class Fragment extends HTMLElement {
  #turn = 0;
  #timer = 0;
  #shown = "";

  /**
   * Sets the URL, and fetches it at once.
   * @param {string} address
   */
  set data(address) {
    this.dataset.src = address;
    if (this.isConnected) this.#load();
  }

  connectedCallback() {
    if (this.children.length) this.#later();
    else this.#load();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #later() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#turn += 1;
      this.#load();
    }, 1000 * Number(this.dataset.seconds));
  }

  async #load() {
    const { src = "" } = this.dataset;
    const address = new URL(src, location.href);
    address.searchParams.set("turn", String(this.#turn));
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(address, { redirect: "manual", signal: timeout.signal });
      // Signed out, or the address has been withdrawn: what is on show must go.
      const gone = response.type === "opaqueredirect" || response.status === 404;
      const markup = response.ok ? (await response.text()).trim() : "";
      // Drop a late reply to an old URL.
      if (src !== (this.dataset.src ?? "")) return;
      if (gone || response.ok) this.#show(markup);
      this.classList.toggle("stale", !response.ok);
    } catch {
      this.classList.add("stale");
    }
    // The server stops the polling with `data-final`, as when a job is over.
    if (this.isConnected && !this.querySelector("[data-final]")) this.#later();
  }

  /** @param {string} markup */
  #show(markup) {
    if (markup === this.#shown && (markup || !this.children.length)) return;
    const focused = this.contains(document.activeElement) && document.activeElement?.id;
    this.innerHTML = this.#shown = markup;
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

customElements.define("oy-fragment", Fragment);

export {};
