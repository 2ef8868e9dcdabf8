"""One round of a plain draw, whose entrants are numbered from 1."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Round:
    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()

    @classmethod
    def of_pairs(cls, pairs: Iterable[tuple[int, int]], entrants: int) -> "Round":
        """Whoever is paired with a number above the last entrant's has a bye."""
        drawn = list(pairs)
        tables = tuple(pair for pair in drawn if max(pair) <= entrants)
        return cls(tables, tuple(sorted(min(pair) for pair in drawn if max(pair) > entrants)))
