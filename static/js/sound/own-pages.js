/** Turns sound on for a child's own pages, which have no socket to set it. */

import { wantedAtHome } from "./choice.js";
import { setSound } from "./cues.js";

const home = document.querySelector("meta[name=sound]")?.getAttribute("content") === "home";
setSound(home ? { on: wantedAtHome(), place: "home" } : { on: true, place: "school" });
