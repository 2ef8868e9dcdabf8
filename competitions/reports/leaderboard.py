"""Leaderboards. Pupils and teams are ranked by mean points, so that absence costs nothing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import median
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import Avg, Count, QuerySet, Sum

from competitions.matches.models import Credit
from competitions.roster.models import House, Pupil, SchoolClass, Team

T = TypeVar("T")
M = TypeVar("M", Pupil, Team, SchoolClass, House)

LEAST_DIVISOR = 10
"""So that a few strong players cannot stand for a whole class."""
ENOUGH_SHARE = 1 / 4
"""Of the median number of games. A mean of fewer is mostly luck, and is not ranked."""


@dataclass(frozen=True)
class Standing(Generic[T]):
    who: T
    place: int | None
    points: int
    games: int
    wins: int
    name: str = ""
    """To show in place of their own."""
    class_name: str = ""


class Totals(NamedTuple):
    games: int
    points: float
    wins: int
    answers: int
    right: int


class Boards:
    def __init__(self, counted: QuerySet[Credit]) -> None:
        self.counted = counted

    @cached_property
    def totals(self) -> dict[int, Totals]:
        """By pupil."""
        sums = (Count("pupil"), Sum("points"), Sum("wins"), Sum("answers"), Sum("right"))
        rows = self.counted.values_list("pupil").annotate(*sums)
        return {row[0]: Totals(*row[1:]) for row in rows}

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
        return _named(_ranked(self._crowds(column=1)), SchoolClass.objects.all())

    @cached_property
    def houses(self) -> list[Standing[House]]:
        return _named(_ranked(self._crowds(column=2)), House.objects.all())

    @cached_property
    def weeks(self) -> list[tuple[Any, ...]]:
        """By week, class and house: the players, their capped points, their games and wins."""
        sums = (Count("pupil", distinct=True), Sum("capped"), Count("week"), Sum("wins"))
        return list(self.counted.values_list("week", "school_class", "house").annotate(*sums))

    def _crowds(self, column: int) -> dict[int, tuple[float, int, int]]:
        """Each week, the mean of the points that its players won, and those weeks added up.

        A mean of games would not do: every class that plays only itself has exactly 55.
        """
        weekly = defaultdict(list)
        for row in self.weeks:
            weekly[row[column], row[0]].append(row[3:])
        totals: dict[int, tuple[float, int, int]] = {}
        for (pk, _week), parts in weekly.items():
            players, points, games, wins = map(sum, zip(*parts, strict=True))
            so_far = totals.get(pk, (0, 0, 0))
            mean = points / max(LEAST_DIVISOR, players)
            totals[pk] = (so_far[0] + mean, so_far[1] + games, so_far[2] + wins)
        return {pk: total for pk, total in totals.items() if pk}


def _ranked(totals: Mapping[int, tuple[float, int, int]], enough: float = 0) -> list[Standing[int]]:
    """Places come from the points as shown, so two equal numbers never have different places."""
    rows = sorted(
        (games < enough, -int(points + 0.5), pk, games, wins)
        for pk, (points, games, wins) in totals.items()
    )
    board: list[Standing[int]] = []
    for (few, negated), equals in groupby(rows, lambda row: row[:2]):
        place = None if few else len(board) + 1
        board += [Standing(pk, place, -negated, games, wins) for *_, pk, games, wins in equals]
    return board


def _named(board: list[Standing[int]], everyone: QuerySet[M]) -> list[Standing[M]]:
    found = everyone.in_bulk([each.who for each in board])
    named = (Standing(found[e.who], e.place, e.points, e.games, e.wins) for e in board)
    return sorted(named, key=lambda e: (e.place is None, -e.points, e.who.name.casefold()))
