"""The interface that every tournament format implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from competitions.formats.event import Event, Table
from competitions.formats.standings import Standing

Progress = Callable[[float], None]
"""A callback that is given the fraction of a long draw that is done, from 0 to 1."""


@dataclass(frozen=True)
class Prospect:
    """An entrant's place so far, or in a bracket the places that they are still playing for."""

    best: int
    worst: int
    group: int = 0
    """During a group stage, the number of the group that the place is in. Otherwise 0."""

    @property
    def is_range(self) -> bool:
        return self.best != self.worst

    @property
    def middle(self) -> float:
        return (self.best + self.worst) / 2


class Format(ABC):
    """How one kind of tournament is drawn and ranked. Each answer comes from the event alone."""

    searches: ClassVar[bool] = False
    """Whether a draw is a search that can be slow. Such formats seat only the entrants who are
    present, and so need no forfeits."""
    friendlies: ClassVar[bool] = True
    """Whether `draws.draw` adds friendlies for entrants who have no opponent."""
    counts_meetings: ClassVar[bool] = False
    """Whether `rounds` reads `event.meetings`. If not, a caller need not load them."""

    @abstractmethod
    def rounds(self, event: Event) -> int:
        """The total number of rounds. A late entry can raise it."""

    @abstractmethod
    def tables(
        self, event: Event, number: int, here: frozenset[int], progress: Progress
    ) -> list[Table]:
        """The tables of round `number`, without friendlies.

        `event` must hold only the earlier rounds. Most callers want `draws.draw`, which sees to
        that.
        """

    @abstractmethod
    def standings(self, event: Event) -> list[Standing]:
        """Every entrant who has taken part, best first, by the results so far."""

    def prospects(self, event: Event) -> dict[int, Prospect]:
        """By entrant, their place so far, or the range of places that they can still finish in."""
        return {each.entrant: Prospect(each.place, each.place) for each in self.standings(event)}

    def needs_results(self, event: Event, number: int) -> bool:
        """Whether earlier results decide who qualifies for this round's tables. If so, the round
        must wait for all of them, and be drawn again if one is corrected."""
        return False
