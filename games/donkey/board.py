"""The board: its lines, where a tile may go, and what that costs."""

from collections.abc import Sequence

from games.donkey.rules import GREY
from games.views import Square
from games.words.index import ANY
from games.words.lexicon import Lexicon
from games.words.lines import runs

SQUARE_IDS = 1000
"""Squares' ids start here, above the tiles', so that a hint can list both."""

Rows = tuple[str, ...]


def with_tile(rows: Rows, square: Square, letter: str) -> Rows:
    row = rows[square.row]
    changed = row[: square.column] + letter + row[square.column + 1 :]
    return (*rows[: square.row], changed, *rows[square.row + 1 :])


def line_through(rows: Rows, square: Square, down: bool) -> tuple[str, int]:
    """The square's row, or its column if `down`, and the square's index in it."""
    if down:
        return "".join(row[square.column] for row in rows), square.row
    return rows[square.row], square.column


def run_through(line: str, place: int) -> range | None:
    return next((run for run in runs(line) if place in run), None)


def open_squares(rows: Rows, rings: Sequence[int]) -> tuple[Square, ...]:
    """The squares that can take a tile: beside another and not grey, or at first the middle."""
    size = len(rings)
    tiles = {(r, c) for r, row in enumerate(rows) for c, each in enumerate(row) if each != ANY}
    used_rows, used_columns = {r for r, _ in tiles}, {c for _, c in tiles}
    beside = {near for r, c in tiles for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
    squares = []
    for row, column in sorted(beside - tiles) if tiles else [(size // 2, size // 2)]:
        inside = 0 <= row < size and 0 <= column < size
        if inside and (colour := max(rings[row], rings[column])) < GREY:
            opens = row not in used_rows or column not in used_columns
            squares.append(Square(SQUARE_IDS + row * size + column, row, column, colour * opens))
    return tuple(squares)


def is_shocking(letters: str, words: Lexicon) -> bool:
    """Whether the letters are a blocked word, or contain one and are part of no real word."""
    if words.blocks(letters):
        return True
    return any(words.shocks(letters)) and not words.vocabulary.dictionary.index.has_part(letters)
