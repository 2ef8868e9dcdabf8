/** Donkey Oaty's board. Grey squares hold no tiles, so they are drawn thin to leave room. */

/** @import { Grid, Square, View } from "../live/types.js" */

import { fill } from "../live/words.js";
import { classes, h, render } from "./dom.js";
import { Fitted } from "./fitted.js";

/** The ring number of grey squares. */
const GREY = 4;
const THIN = 0.28;

/**
 * @typedef {object} Board
 * @property {(square: Square) => void} [tap]
 * @property {number} [chosen] A square's id.
 * @property {string} [letter] The tile that is about to go there.
 * @property {{down: boolean, start: number, end: number}} [asked] Tiles in the newest one's line.
 */

/** @param {{row: number, column: number}} square */
export function squareName({ row, column }) {
  return fill(gettext("Row %(row)s, column %(column)s"), { row: row + 1, column: column + 1 });
}

/** @param {Square} square */
export function costName({ cost = 0 }) {
  const format = ngettext("Costs %(cost)s point", "Costs %(cost)s points", cost);
  return cost ? fill(format, { cost }) : gettext("This square is free");
}

/**
 * @param {View} view
 * @param {Board} board
 * @param {number} row
 * @param {number} column
 */
function cell(view, { tap, chosen, letter, asked }, row, column) {
  const { rings, rows, open = [], newest } = /** @type {Grid} */ (view.grid);
  const tile = Array.from(rows[row] ?? "")[column]?.replace(".", "");
  const square = tap && open.find((each) => each.row === row && each.column === column);
  const inLine = asked && (asked.down ? column === newest?.column : row === newest?.row);
  const along = asked?.down ? row : column;
  const props = {
    key: `${row}:${column}`,
    "data-ring": Math.max(rings[row] ?? 0, rings[column] ?? 0),
    class: classes(
      inLine && "in-line",
      inLine && asked.start <= along && along < asked.end && "asked",
    ),
  };
  if (!square) {
    const latest = !chosen && row === newest?.row && column === newest.column;
    const name = { role: "img", "aria-label": `${tile}. ${squareName({ row, column })}` };
    return h(
      "span",
      props,
      tile && h("b", { class: classes("tile", latest && "newest"), ...name }, tile),
    );
  }
  const picked = square.id === chosen;
  const suggested = view.proposals?.some(({ move }) => move.square === square.id);
  return h(
    "button",
    {
      ...props,
      class: classes(view.hint?.includes(square.id) && "hinted"),
      "aria-label": `${squareName(square)}. ${costName(square)}`,
      "aria-pressed": picked,
      "data-key": `square-${square.id}`,
      onclick: () => tap(square),
    },
    picked && letter
      ? h("b", { class: "tile newest" }, letter)
      : h("small", {}, suggested && "💡", square.cost ? `+${square.cost}` : ""),
  );
}

/** @typedef {{view: View, board: Board}} Props */

/** @extends {Fitted<Props>} */
class GridElement extends Fitted {
  /** @param {Props} props */
  draw({ view, board }) {
    const rings = view.grid?.rings;
    if (!rings || !this.clientHeight) return render(this);
    const widths = rings.map((ring) => (ring === GREY ? THIN : 1));
    const across = widths.reduce((sum, width) => sum + width, 0);
    const size = Math.floor(Math.min(this.clientWidth, this.clientHeight) / across);
    const vars = { size: `${size}px`, tracks: widths.map((width) => `${width}em`).join(" ") };
    const cells = rings.flatMap((_, row) => rings.map((_, at) => cell(view, board, row, at)));
    render(this, h("div", { vars, dir: "ltr" }, cells));
  }
}

customElements.define("oy-grid", GridElement);

/**
 * @param {View} view
 * @param {Board} board
 */
export function grid(view, board = {}) {
  const props = { key: "grid", role: "group", "aria-label": gettext("The board") };
  return view.grid && h("oy-grid", { ...props, data: { view, board } });
}
