/** `<oy-new-badges>` plays a fanfare. The server sends it only once for each badge. */

import { cue } from "../sound/cues.js";

class NewBadges extends HTMLElement {
  connectedCallback() {
    cue("badge");
  }
}

customElements.define("oy-new-badges", NewBadges);
