"""Leaderboards. Pupils and teams are ranked by mean points, so that absence costs nothing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import median
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Avg, Count, QuerySet, Sum

from competitions.matches.models import Credit
from competitions.roster.models import House, Pupil, SchoolClass, Team

T = TypeVar("T", Pupil, Team, SchoolClass, House)

WEEKLY_CAP = 5
"""The games in a week that count for a pupil's class and house, so that nobody need grind."""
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


class Week(NamedTuple):
    """One pupil's."""

    number: int
    pupil: int
    school_class: int
    house: int | None
    games: int
    points: float
    wins: int
    answers: int
    right: int


class Boards:
    def __init__(self, counted: QuerySet[Credit]) -> None:
        self.counted = counted

    @cached_property
    def weeks(self) -> list[Week]:
        keys = ("week", "pupil", "school_class", "house")
        totals = (Count("week"), Sum("points"), Sum("wins"), Sum("answers"), Sum("right"))
        return list(map(Week._make, self.counted.values_list(*keys).annotate(*totals)))

    @cached_property
    def pupils(self) -> list[Standing[Pupil]]:
        totals: dict[int, tuple[float, int, int]] = {}
        for each in self.weeks:
            points, games, wins = totals.get(each.pupil, (0, 0, 0))
            totals[each.pupil] = (points + each.points, games + each.games, wins + each.wins)
        means = {pk: (points / games, games, wins) for pk, (points, games, wins) in totals.items()}
        enough = ENOUGH_SHARE * median([each[1] for each in totals.values()] or [0])
        return _ranked(means, Pupil.objects.in_bulk(totals), enough)

    @cached_property
    def teams(self) -> list[Standing[Team]]:
        rows = self.counted.filter(team__isnull=False).values_list("team")
        totals = rows.annotate(Avg("points"), Count("team"), Sum("wins"))
        means = {pk: (mean, games, wins) for pk, mean, games, wins in totals}
        return _ranked(means, Team.objects.in_bulk(means))

    @cached_property
    def classes(self) -> list[Standing[SchoolClass]]:
        scores = self._crowds("school_class")
        return _ranked(scores, SchoolClass.objects.in_bulk(scores))

    @cached_property
    def houses(self) -> list[Standing[House]]:
        scores = self._crowds("house")
        return _ranked(scores, House.objects.in_bulk(scores))

    def _crowds(self, key: str) -> dict[int, tuple[float, int, int]]:
        """Each week, the mean of the points that its players won, and those weeks added up.

        A mean of games would not do: every class that plays only itself has exactly 55.
        """
        column = Week._fields.index(key)
        weekly: dict[tuple[int, int], list[Week]] = defaultdict(list)
        for each in self.weeks:
            if crowd := each[column]:
                weekly[int(crowd), each.number].append(each)
        totals: dict[int, tuple[float, int, int]] = {}
        for (pk, _week), players in weekly.items():
            won = sum(p.points * min(1, WEEKLY_CAP / p.games) for p in players)
            points, games, wins = totals.get(pk, (0, 0, 0))
            totals[pk] = (
                points + won / max(LEAST_DIVISOR, len(players)),
                games + sum(each.games for each in players),
                wins + sum(each.wins for each in players),
            )
        return totals


def _ranked(
    totals: Mapping[int, tuple[float, int, int]], entrants: Mapping[int, T], enough: float = 0
) -> list[Standing[T]]:
    """Places come from the points as shown, so two equal numbers never have different places."""
    rows = sorted(
        (games < enough, -int(points + 0.5), entrants[pk].name.casefold(), pk, games, wins)
        for pk, (points, games, wins) in totals.items()
    )
    board: list[Standing[T]] = []
    for (few, negated), equals in groupby(rows, lambda row: row[:2]):
        place = None if few else len(board) + 1
        board += [Standing(entrants[pk], place, -negated, g, w) for *_, pk, g, w in equals]
    return board
