"""The input to every draw and ranking: a tournament's rules, entrants and meetings so far."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Literal

Part = Literal["league", "group", "places", "heat", "semi", "final", "friendly", "bye", "half-bye"]
"""What a table is for.

"league" is an ordinary game for points, "group" one in a group stage, and "places" a knockout tie.
"heat", "semi" and "final" are the stages of heats. A "friendly" counts for nothing. A "bye" (one
point) and a "half-bye" (half a point, for a first absence) have a single entrant.
"""


@dataclass(frozen=True)
class Table:
    """The entrants who are drawn to play one game together."""

    entrants: tuple[int, ...]
    """In seat order. At a "places" table, any after the first two is a guest with nothing at
    stake."""
    part: Part = "league"
    label: tuple[int, ...] = ()
    """For "group", the group's number. For "places", the best and worst places at stake."""

    @property
    def rivals(self) -> tuple[int, ...]:
        """The entrants whose standing depends on this table."""
        if self.part == "friendly":
            return ()
        return self.entrants[:2] if self.part == "places" else self.entrants

    @property
    def contest(self) -> frozenset[int]:
        """A key for comparing draws: two tables are the same if they have the same rivals."""
        return frozenset(self.rivals)


@dataclass(frozen=True)
class Mark:
    """One entrant's result at one table."""

    place: int | None = None
    """1 for the winner, and equal for a tie. None for an entrant who did not play."""
    cards: int = 0
    """The game's own score, for the "cards" tie-break."""
    withdrawn: bool = False
    absent: bool = False


_NO_MARK = Mark()


@dataclass(frozen=True)
class Meeting:
    """A table that has been drawn in a round, with its result if it has one."""

    round: int
    table: Table
    state: Literal["pending", "played", "forfeit", "void"] = "pending"
    """In a "forfeit", give whoever came first place. Record a bye or half-bye as a forfeit too."""
    marks: Mapping[int, Mark] = field(default_factory=dict)
    """By entrant. Anyone who is left out did not play."""

    def mark(self, entrant: int) -> Mark:
        return self.marks.get(entrant, _NO_MARK)

    @property
    def players(self) -> list[int]:
        """The rivals who really played each other. Empty for a bye, forfeit or unplayed table."""
        placed = [each for each in self.table.rivals if self.mark(each).place]
        return placed if self.state == "played" and len(placed) > 1 else []

    def was_attended_by(self, entrant: int) -> bool:
        """True if the entrant has a place, even by forfeit. At a pending or void table, true unless
        they are marked absent or withdrawn."""
        mark = self.mark(entrant)
        undecided = self.state in ("pending", "void")
        return bool(mark.place) or (undecided and not (mark.absent or mark.withdrawn))


@dataclass(frozen=True)
class Event:
    """A whole tournament at one moment. After each draw, add to `fields` and `meetings`."""

    format: str
    """A key of `draws.FORMATS`."""
    entrants: tuple[int, ...]
    """Distinct positive ids, top seed first. Withdrawn entrants stay listed."""
    withdrawn: frozenset[int] = frozenset()
    fields: Mapping[int, frozenset[int]] = field(default_factory=dict)
    """For each round that has been drawn, the entrants who were `active` then, present or not."""
    meetings: tuple[Meeting, ...] = ()
    rounds: int = 5
    """How many rounds Swiss and the mixer play. Other formats ignore it."""
    table_size: int = 4
    """The most entrants at a mixer's table."""
    double: bool = False
    """Whether everyone meets twice in a round robin."""
    tie_breaks: tuple[str, ...] = ("points",)
    """In the order that they apply: "head-to-head", or keys of `standings.FIGURES`."""
    classes: Mapping[int, int] = field(default_factory=dict)
    """For heats, each entrant's class."""
    seed: str = ""
    """For the mixer's random choices."""
    admits_absent: frozenset[int] = frozenset()
    """Rounds drawn by version 1, which let entrants qualify without having played. Drawing such a
    round again must give the same tables, or its results would be lost. Leave empty for new
    events."""
    ignores_halves: frozenset[int] = frozenset()
    """Rounds drawn before finals put a group's two qualifiers in opposite halves. These too must
    give the same tables again. Leave empty for new events."""

    @cached_property
    def first_games(self) -> dict[int, int]:
        """For each entrant who has played a game that counts, the round of their first."""
        latest_first = sorted(self.meetings, key=lambda each: -each.round)
        return {entrant: each.round for each in latest_first for entrant in each.players}

    def attended(self, part: Part) -> set[int]:
        """The entrants who came to at least one table of this kind."""
        return {e for m in self.within(part) for e in m.table.entrants if m.was_attended_by(e)}

    @cached_property
    def active(self) -> frozenset[int]:
        return frozenset(self.entrants) - self.withdrawn

    @cached_property
    def starters(self) -> list[int]:
        """The entrants of round 1, top seed first."""
        first = self.fields.get(1, self.active)
        return [each for each in self.entrants if each in first]

    @cached_property
    def order(self) -> list[int]:
        """Everyone who ever took part, by seed. Late entrants go last, so no one's index
        changes."""
        fields = [*(self.fields[number] for number in sorted(self.fields)), self.active]
        return list(dict.fromkeys(e for those in fields for e in self.entrants if e in those))

    @property
    def drawn(self) -> int:
        """The number of the latest round that has been drawn, or 0."""
        return max(self.fields, default=0)

    def before(self, number: int) -> "Event":
        """The event as it was when round `number` was drawn, but with any later corrections."""
        return replace(
            self,
            withdrawn=frozenset(self.entrants) - self.fields.get(number, self.active),
            fields={n: those for n, those in self.fields.items() if n < number},
            meetings=tuple(each for each in self.meetings if each.round < number),
        )

    def within(self, *parts: Part) -> Iterator[Meeting]:
        return (each for each in self.meetings if each.table.part in parts)

    def met(self, *parts: Part) -> Counter[frozenset[int]]:
        """How often each pair of entrants has shared a pending or played table of these kinds."""
        return Counter(
            frozenset(pair)
            for each in self.within(*parts)
            if each.state in ("pending", "played")
            for pair in combinations(each.table.entrants, 2)
        )
