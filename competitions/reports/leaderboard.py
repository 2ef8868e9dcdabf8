"""Leaderboards of pupils, teams, classes and houses.

Games score in different units, so the boards combine the points that each place earned (`Credit`).
Pupils and teams are ranked by their mean, so that absence costs nothing. Points stay with the class
and house that a child was in on the day.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Avg, Count, QuerySet, Sum

from competitions.matches.models import Credit
from competitions.roster.models import House, Pupil, SchoolClass, Team

T = TypeVar("T")
M = TypeVar("M", Pupil, Team, SchoolClass, House)

LEAST_DIVISOR = 10
"""A week's points are divided by at least this, so a few strong players cannot carry a class."""
ENOUGH_SHARE = 1 / 4
"""A pupil needs this share of the median number of games to be ranked. Fewer is mostly luck."""


@dataclass(frozen=True)
class Standing(Generic[T]):
    who: T
    place: int | None
    points: int
    games: int
    wins: int
    name: str = ""
    """A name to show instead of `who.name`, such as an alias."""
    class_name: str = ""


class Totals(NamedTuple):
    games: int
    points: float
    wins: int
    answers: int
    right: int


class WeekTotals(NamedTuple):
    """One week's totals for the pupils who share a class and a house."""

    week: int
    school_class: int
    house: int | None
    players: int
    capped_points: float
    games: int
    wins: int


class Boards:
    def __init__(self, counted: QuerySet[Credit]) -> None:
        self.counted = counted

    @cached_property
    def totals(self) -> dict[int, Totals]:
        """By pupil."""
        sums = (Count("pupil"), Sum("points"), Sum("wins"), Sum("answers"), Sum("right"))
        rows = self.counted.values_list("pupil").annotate(*sums)
        return {pupil: Totals(*figures) for pupil, *figures in rows}

    @cached_property
    def places(self) -> dict[int, Standing[int]]:
        """By pupil, best first."""
        means = {pk: (t.points / t.games, t.games, t.wins) for pk, t in self.totals.items()}
        enough = ENOUGH_SHARE * median([each.games for each in self.totals.values()] or [0])
        return {each.who: each for each in _ranked(means, enough)}

    @cached_property
    def pupils(self) -> list[Standing[Pupil]]:
        return self.top_pupils(len(self.places))

    def top_pupils(self, count: int) -> list[Standing[Pupil]]:
        return _named(list(self.places.values())[:count], Pupil.objects.all())

    @cached_property
    def teams(self) -> list[Standing[Team]]:
        rows = self.counted.filter(team__isnull=False).values_list("team")
        totals = rows.annotate(Avg("points"), Count("team"), Sum("wins"))
        means = {pk: (mean, games, wins) for pk, mean, games, wins in totals}
        return _named(_ranked(means), Team.objects.all())

    @cached_property
    def classes(self) -> list[Standing[SchoolClass]]:
        return _named(
            _ranked(self._group_totals(lambda row: row.school_class)), SchoolClass.objects.all()
        )

    @cached_property
    def houses(self) -> list[Standing[House]]:
        return _named(_ranked(self._group_totals(lambda row: row.house)), House.objects.all())

    @cached_property
    def weeks(self) -> list[WeekTotals]:
        sums = (Count("pupil", distinct=True), Sum("capped"), Count("week"), Sum("wins"))
        rows = self.counted.values_list("week", "school_class", "house").annotate(*sums)
        return [WeekTotals(*row) for row in rows]

    def _group_totals(
        self, group_of: Callable[[WeekTotals], int | None]
    ) -> dict[int, tuple[float, int, int]]:
        """(points, games, wins) for each class or house: its weekly points per player, summed.

        Mean points per game would not work: every class that plays only itself averages exactly 55.
        """
        weekly = defaultdict(list)
        for row in self.weeks:
            if pk := group_of(row):
                weekly[pk, row.week].append(row)
        totals: dict[int, tuple[float, int, int]] = {}
        for (pk, _week), parts in weekly.items():
            points, games, wins = totals.get(pk, (0, 0, 0))
            players = max(LEAST_DIVISOR, sum(each.players for each in parts))
            totals[pk] = (
                points + sum(each.capped_points for each in parts) / players,
                games + sum(each.games for each in parts),
                wins + sum(each.wins for each in parts),
            )
        return totals


def _ranked(totals: Mapping[int, tuple[float, int, int]], enough: float = 0) -> list[Standing[int]]:
    """Places come from the points as shown, so two equal numbers never have different places."""
    rows = sorted(
        (games < enough, -int(points + 0.5), pk, games, wins)
        for pk, (points, games, wins) in totals.items()
    )
    board: list[Standing[int]] = []
    first_with: dict[int, int] = {}
    for position, (few, negated, pk, games, wins) in enumerate(rows, 1):
        place = None if few else first_with.setdefault(negated, position)
        board.append(Standing(pk, place, -negated, games, wins))
    return board


def _named(board: list[Standing[int]], everyone: QuerySet[M]) -> list[Standing[M]]:
    found = everyone.in_bulk([each.who for each in board])
    named = (Standing(found[e.who], e.place, e.points, e.games, e.wins) for e in board)
    return sorted(named, key=lambda e: (e.place is None, -e.points, e.who.name.casefold()))
