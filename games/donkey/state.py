"""The table in Donkey Oaty, and a tile that is down but not yet settled."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.cards import Cards
from games.donkey.board import Rows, line_through, run_through, with_tile
from games.donkey.rules import DonkeyRules
from games.mechanics.turns import Turns
from games.views import NameWord, Square
from games.words.lines import Find, runs, written_in


class Named(NamedTuple):
    down: bool
    number: int
    """Which row or column."""
    run: range
    word: str


@dataclass(frozen=True)
class Pending:
    """A tile that is on the board, but whose words have not all been named or agreed."""

    tile: int
    """Its id. It stays on the rack until it is settled."""
    letter: str
    square: Square
    named: tuple[Named, ...] = ()
    agreed: frozenset[int] | None = None
    """The seats that have chosen not to challenge it. None if it is not open to a challenge."""


@dataclass(frozen=True, kw_only=True)
class Table(Turns):
    rows: Rows
    white: int
    """The white bag's size. Its tiles are at the end of the stock."""
    hands: tuple[Cards, ...] = ()
    penalties: tuple[int, ...] = ()
    laid: Cards = ()
    pending: Pending | None = None
    newest: Square | None = None
    named: tuple[Named, ...] = ()
    passes: int = 0
    failed: tuple[tuple[str, int], ...] = ()
    """The letter and square of each move that has lost a challenge this turn."""

    @property
    def showing(self) -> Rows:
        pending = self.pending
        return with_tile(self.rows, pending.square, pending.letter) if pending else self.rows

    def readings(self, down: bool, find: Find, *more: Named) -> Iterator[str]:
        """The pending tile's line, in each way that the words named for it can be written in."""
        assert self.pending is not None
        line, _ = line_through(self.showing, self.pending.square, down)
        return _readings(line, [n for n in (*self.pending.named, *more) if n.down == down], find)

    def to_name(self, rules: DonkeyRules) -> NameWord | None:
        """The next word that must be named for the pending tile, row before column, or None."""
        assert self.pending is not None
        square = self.pending.square
        for down in (False, True):
            line, place = line_through(self.showing, square, down)
            reading = next(self.readings(down, rules.words.fitting))
            done = [each.run.start for each in self.pending.named if each.down == down]
            own = run_through(line, place)
            for run in runs(line) if rules.naming == "every-word" else filter(None, [own]):
                whole = run_through(reading, run.start) or run
                if not any(start in whole for start in done):
                    number = square.column if down else square.row
                    letters = line[run.start : run.stop]
                    earlier = (
                        each.word
                        for each in reversed(self.named)
                        if each[:2] == (down, number) and letters in each.word
                    )
                    return NameWord(
                        reading, run.start, run.stop, down, tuple(dict.fromkeys(earlier))[:3]
                    )
        return None


def _readings(line: str, named: list[Named], find: Find) -> Iterator[str]:
    if not named:
        yield line
        return
    for written in written_in(line, named[0].run, named[0].word, find):
        yield from _readings(written, named[1:], find)
