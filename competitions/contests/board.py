"""A contest's standings, read from the stored days. Reading them changes nothing."""

from collections import defaultdict
from dataclasses import dataclass

from competitions.contests.models import Contest, Side, SideDay
from competitions.contests.scoring import Day, Working, places_of, working_of


@dataclass(frozen=True)
class SideRow:
    side: Side
    score: int
    place: int | None
    """Shared by equal scores. None until the side has a score."""
    working: Working


@dataclass(frozen=True)
class Board:
    contest: Contest
    lines: list[SideRow]
    """The best first, and then by name."""

    @property
    def leaders(self) -> list[SideRow]:
        return [line for line in self.lines if line.place == 1]

    @property
    def awaited(self) -> list[Side]:
        """Remote schools whose final totals have not come. The scores are provisional until
        then."""
        remote = [line.side for line in self.lines if line.side.school_id is None]
        return [side for side in remote if self.contest.is_open and not side.final]

    @property
    def winners(self) -> list[SideRow]:
        """Several after a tie, and none if nobody played or it has not closed."""
        return self.leaders if self.contest.is_closed else []


def board_of(contest: Contest) -> Board:
    """Two queries. A closed contest has the scores and places that were stored at its close."""
    sides, days = list(contest.sides.all()), defaultdict(list)
    for side, *figures in SideDay.objects.filter(side__contest=contest).values_list(
        "side", *Day._fields
    ):
        days[side].append(Day(*figures))
    workings = [working_of(days[side.pk], contest.terms) for side in sides]
    if contest.is_closed:
        scores, places = [side.score or 0 for side in sides], [side.place for side in sides]
    else:
        scores = [working.score for working in workings]
        places = places_of(scores)
    lines = map(SideRow, sides, scores, places, workings)
    return Board(contest, sorted(lines, key=lambda line: -line.score))
