"""What every format can tell."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from competitions.formats.event import Event, Table
from competitions.formats.standings import Standing

Progress = Callable[[float], None]
"""Told what share of a long draw is done."""


@dataclass(frozen=True)
class Prospect:
    """An entrant's place so far, or in a bracket the places that they are still playing for."""

    best: int
    worst: int
    group: int = 0
    """The group that the place is in, until the finals are known."""

    @property
    def is_range(self) -> bool:
        return self.best != self.worst

    @property
    def middle(self) -> float:
        return (self.best + self.worst) / 2


class Format(ABC):
    """Stateless: each answer comes from the event alone."""

    searches: ClassVar[bool] = False
    """Whether a draw is real work. These seat only those who are here, and so need no forfeits."""
    friendlies: ClassVar[bool] = True
    counts_meetings: ClassVar[bool] = False
    """Whether `rounds` looks at the tables that have been drawn."""

    @abstractmethod
    def rounds(self, event: Event) -> int:
        """How many there will be in all. A late entry can add some."""

    @abstractmethod
    def tables(
        self, event: Event, number: int, here: frozenset[int], progress: Progress
    ) -> list[Table]:
        """The round's tables. `event` holds only what came before it."""

    @abstractmethod
    def standings(self, event: Event) -> list[Standing]: ...

    def prospects(self, event: Event) -> dict[int, Prospect]:
        return {each.entrant: Prospect(each.place, each.place) for each in self.standings(event)}

    def needs_results(self, event: Event, number: int) -> bool:
        """Whether earlier results settle who meets in this round, so that it must wait for them
        all, and changes if one of them does."""
        return False
