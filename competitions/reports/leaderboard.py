"""Class leaderboards. They rank by mean points, so that being absent costs nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import Avg, Count, Q

from competitions.reports.period import Period
from competitions.roster.models import Pupil, Team
from games.game import rank

T = TypeVar("T", Pupil, Team)

SHOWN_IN_PUBLIC = 6
_TOTALS = {"games": Count("pk"), "wins": Count("pk", filter=Q(place=1)), "mean": Avg("points")}


@dataclass(frozen=True)
class Standing(Generic[T]):
    who: T
    place: int
    points: int
    games: int
    wins: int


def pupil_board(period: Period) -> list[Standing[Pupil]]:
    results = period.results().filter(seat__sittings__counts=True)
    rows = list(results.values_list("seat__sittings__pupil").annotate(**_TOTALS))
    return _ranked(rows, Pupil.objects.in_bulk([row[0] for row in rows]))


def team_board(period: Period) -> list[Standing[Team]]:
    results = period.results().filter(seat__team__isnull=False)
    rows = list(results.values_list("seat__team").annotate(**_TOTALS))
    return _ranked(rows, Team.objects.in_bulk([row[0] for row in rows]))


def public_board(period: Period) -> list[Standing[Pupil]]:
    """What children may see: the top few, from the top half, and nothing when it is turned off."""
    if not period.school_class.show_standings:
        return []
    board = pupil_board(period)
    enrolled = set(period.school_class.enrolled().values_list("pupil", flat=True))
    shown = [each for each in board if each.who.pk in enrolled and not each.who.never_display]
    shown = [each for each in shown if each.place <= min(SHOWN_IN_PUBLIC, len(board) / 2)]
    # Equals are shown together or not at all, and a board of everybody is no honour.
    while len(shown) > 2 * SHOWN_IN_PUBLIC or (shown and shown[-1].place == board[-1].place):
        shown = [each for each in shown if each.place < shown[-1].place]
    return shown


def _ranked(rows: Sequence[tuple[Any, ...]], entrants: Mapping[int, T]) -> list[Standing[T]]:
    """Places come from the points as shown, so two equal numbers never have different places."""
    points = [int(mean + 0.5) for *_, mean in rows]
    places = rank([(each,) for each in points])
    board = [
        Standing(entrants[key], place or 0, shown, games, wins)
        for (key, games, wins, _), shown, place in zip(rows, points, places, strict=True)
    ]
    return sorted(board, key=lambda each: (each.place, each.who.name.casefold()))
