"""A tournament as the draws and the standings see it: who is in it, and what has happened."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Literal

Part = Literal["league", "group", "places", "heat", "semi", "final", "friendly", "bye", "half-bye"]


@dataclass(frozen=True)
class Table:
    entrants: tuple[int, ...]
    """In seat order. At a table that plays for places, any after the first two is a guest."""
    part: Part = "league"
    label: tuple[int, ...] = ()
    """A group's number, or the best and worst places at stake."""

    @property
    def rivals(self) -> tuple[int, ...]:
        """Those whose standing it decides."""
        if self.part == "friendly":
            return ()
        return self.entrants[:2] if self.part == "places" else self.entrants

    @property
    def contest(self) -> frozenset[int]:
        """Two draws of a table are the same if its rivals are, in whatever seats."""
        return frozenset(self.rivals)


@dataclass(frozen=True)
class Mark:
    place: int | None = None
    """None for an entrant who did not play."""
    cards: int = 0
    withdrawn: bool = False
    absent: bool = False


_NO_MARK = Mark()


@dataclass(frozen=True)
class Meeting:
    round: int
    table: Table
    state: Literal["pending", "played", "forfeit", "void"] = "pending"
    """In a forfeit, whoever came has first place. A bye is one, with nobody to forfeit it."""
    marks: Mapping[int, Mark] = field(default_factory=dict)

    def mark(self, entrant: int) -> Mark:
        return self.marks.get(entrant, _NO_MARK)

    @property
    def players(self) -> list[int]:
        """The rivals who really played each other at it."""
        placed = [each for each in self.table.rivals if self.mark(each).place]
        return placed if self.state == "played" and len(placed) > 1 else []

    def was_attended_by(self, entrant: int) -> bool:
        """They came, even if they had nobody to play. At a table with no result, they may have."""
        mark = self.mark(entrant)
        undecided = self.state in ("pending", "void")
        return bool(mark.place) or (undecided and not (mark.absent or mark.withdrawn))


@dataclass(frozen=True)
class Event:
    format: str
    entrants: tuple[int, ...]
    """In order of seed."""
    withdrawn: frozenset[int] = frozenset()
    fields: Mapping[int, frozenset[int]] = field(default_factory=dict)
    """For each round that has been drawn, who was in the tournament then."""
    meetings: tuple[Meeting, ...] = ()
    rounds: int = 5
    """For the formats that have no natural end."""
    table_size: int = 4
    double: bool = False
    tie_breaks: tuple[str, ...] = ("points",)
    classes: Mapping[int, int] = field(default_factory=dict)
    """For heats, each entrant's class."""
    seed: str = ""
    admits_absent: frozenset[int] = frozenset()
    """The rounds that version 1 drew. It sent sides through without asking whether they had
    played, and its draws must come out the same again, or their results would be lost."""
    ignores_halves: frozenset[int] = frozenset()
    """The rounds that were drawn before finals kept a group's two in opposite halves. These too
    must come out the same again."""

    @cached_property
    def first_games(self) -> dict[int, int]:
        """For each entrant who has played a game that counts, the round of their first."""
        latest_first = sorted(self.meetings, key=lambda each: -each.round)
        return {entrant: each.round for each in latest_first for entrant in each.players}

    def attended(self, part: Part) -> set[int]:
        """Those who came to at least one of these tables."""
        return {e for m in self.within(part) for e in m.table.entrants if m.was_attended_by(e)}

    @cached_property
    def active(self) -> frozenset[int]:
        return frozenset(self.entrants) - self.withdrawn

    @cached_property
    def starters(self) -> list[int]:
        first = self.fields.get(1, self.active)
        return [each for each in self.entrants if each in first]

    @cached_property
    def order(self) -> list[int]:
        """All who ever took part. Latecomers go last, so that nobody's number changes."""
        fields = [*(self.fields[number] for number in sorted(self.fields)), self.active]
        return list(dict.fromkeys(e for those in fields for e in self.entrants if e in those))

    @property
    def drawn(self) -> int:
        return max(self.fields, default=0)

    def before(self, number: int) -> "Event":
        """As it stood when this round was drawn, but with its results as they are now."""
        return replace(
            self,
            withdrawn=frozenset(self.entrants) - self.fields.get(number, self.active),
            fields={n: those for n, those in self.fields.items() if n < number},
            meetings=tuple(each for each in self.meetings if each.round < number),
        )

    def within(self, *parts: Part) -> Iterator[Meeting]:
        return (each for each in self.meetings if each.table.part in parts)

    def met(self, *parts: Part) -> Counter[frozenset[int]]:
        """How often each two have sat at one table, or are about to."""
        return Counter(
            frozenset(pair)
            for each in self.within(*parts)
            if each.state in ("pending", "played")
            for pair in combinations(each.table.entrants, 2)
        )
