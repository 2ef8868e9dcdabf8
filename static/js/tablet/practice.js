/** Choosing a game to practise, and whom to play. */

/** @import { PracticeGame } from "../live/types.js" */

import { strengthNames } from "../live/words.js";
import { classes, h } from "../ui/dom.js";
import { emoji } from "../ui/sides.js";
import { scene } from "./scenes.js";

/**
 * @param {string} picture
 * @param {string} name
 * @param {() => void} onclick
 * @param {string} [family] A game's family, which colours the tile.
 */
export function tile(picture, name, onclick, family) {
  const props = { key: name, class: classes("name", family && "lid"), "data-family": family };
  return h("button", { ...props, onclick }, emoji(picture), h("bdi", {}, name));
}

/**
 * @param {PracticeGame[]} games
 * @param {string} chosen A game's slug, once one has been tapped.
 * @param {(chosen: string | null) => void} choose Null closes the menu.
 * @param {(bot: string) => void} start
 */
export function practiceMenu(games, chosen, choose, start) {
  const game = games.find(({ slug }) => slug === chosen);
  /** @type {Record<string, string>} */
  const pictures = { easy: "🐢", medium: "🐇", hard: "🚀" };
  const tiles = game
    ? [
        ...Object.entries(strengthNames()).map(([bot, name]) =>
          tile(pictures[bot] ?? "", name, () => start(bot)),
        ),
        game.alone && tile("🙋", gettext("No bot"), () => start("")),
      ]
    : games.map(({ slug, name, picture, family }) =>
        tile(picture, name, () => choose(slug), family),
      );
  return scene(
    "",
    game ? gettext("Which bot will you play?") : gettext("What will you practise?"),
    h("div", { key: "menu", class: "menu" }, tiles),
    h(
      "button",
      { class: "button large", onclick: () => choose(game ? "" : null) },
      gettext("Back"),
    ),
  );
}
