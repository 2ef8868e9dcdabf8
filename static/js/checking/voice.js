/** Lets a teacher hear the voice that will dictate on this tablet. */

import { canSpeak, saySample } from "../tablet/speech.js";
import { h, render } from "../ui/dom.js";
import { isAppleTouch } from "../ui/platform.js";

const place = /** @type {HTMLElement} */ (document.getElementById("voice"));
const language = place.dataset.language ?? "";
let tried = false;

function hear() {
  saySample(language);
  tried = true;
  draw();
}

function draw() {
  const instead = gettext(
    "For a spelling test, you can read the words out yourself: they are on the lesson’s page.",
  );
  if (!canSpeak(language)) {
    const none = gettext("It has no English voice of its own. Add one in its settings.");
    return render(place, h("p", { key: "none", class: "notice note" }, `! ${none} ${instead}`));
  }
  const advice = [
    gettext("Silent? Turn the volume up, turn silent mode off, and check for headphones."),
    isAppleTouch()
      ? gettext(
          "An odd voice? Choose another for English in Settings, Accessibility, Spoken Content (or Read & Speak), Voices.",
        )
      : gettext("An odd voice? Choose another in its settings for text to speech."),
    instead,
  ];
  const label = gettext("Hear the voice for spellings");
  render(
    place,
    h("p", { key: "hear" }, h("button", { class: "button", onclick: hear }, `🔊 ${label}`)),
    tried && advice.map((words) => h("p", { key: words }, words)),
  );
}

// The list of voices can arrive after the page.
if (window.speechSynthesis) speechSynthesis.onvoiceschanged = draw;
draw();
