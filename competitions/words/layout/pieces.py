"""A piece of a line: a word, a row of words, or something that is doubted."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from competitions.words.layout import cues

Known = Callable[[str], bool]
"""Whether the dictionary has a word."""

Doubt = Literal["heading", "meaning", "phrase", "sound", "title", "aside"]
"""A "title" is one word that may be a heading. An "aside" is in a list of something else."""

LONGEST_WEEKLY_LIST = 1000
"""In words. A longer list is a dictionary, where any word may stand alone."""


@dataclass(slots=True)
class Piece:
    line: int
    text: str
    doubt: Doubt | None = None
    """Why it is not taken as a word."""
    marked: bool = False
    """Whether it has a number or a bullet."""
    parted: bool = False
    """Whether commas or tabs separate it from its neighbours."""
    offered: bool = False
    """Whether it follows a label such as "Bonus words:"."""

    @property
    def spaced(self) -> bool:
        return " " in self.text

    @property
    def bare(self) -> str:
        return self.text.strip("\"“”'‘.")

    @property
    def in_brackets(self) -> bool:
        return self.text.startswith(("(", "["))

    @property
    def could_be_a_title(self) -> bool:
        return not (self.text.islower() or self.marked or self.offered)


Row = list[Piece]
"""The pieces of one line."""


def taken(pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces that are accepted as words so far."""
    return [each for each in pieces if not each.doubt]


def doubt_all(pieces: Iterable[Piece], doubt: Doubt) -> None:
    for each in pieces:
        each.doubt = doubt


def share(pieces: Collection[Piece], test: Callable[[Piece], object]) -> float:
    return sum(bool(test(each)) for each in pieces) / max(1, len(pieces))


def mostly_lower_case(pieces: Collection[Piece]) -> bool:
    """Leaving aside days, months and "I'm", which have a capital in any list."""
    free = [e for e in pieces if not (cues.is_day_or_month(e.bare) or e.text.startswith("I'"))]
    return 2 * len(free) > len(pieces) and share(free, lambda each: each.text.islower()) > 0.7
