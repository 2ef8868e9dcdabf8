"""The contests table: a row for each side in each contest. No child is in it."""

from collections.abc import Iterator
from datetime import date

from competitions.contests.board import board_of
from competitions.contests.finding import contests_of_classes, contests_of_school
from competitions.contests.models import Contest
from competitions.contests.running import keep_up
from competitions.exports.scope import ExportScope
from competitions.roster.models import School
from competitions.sheets.cells import Cell

CONTEST_COLUMNS = (
    *("contest_id", "contest", "kind", "between", "first_day", "last_day", "status"),
    *("side_id", "side", "school", "place", "score", "winner"),
    *("days_played", "best_days", "goes", "stars"),
)


def contest_rows(scope: ExportScope) -> Iterator[tuple[Cell, ...]]:
    """Rows for the contests that the scope's classes are in and that overlap its dates."""
    if scope.tournament or not scope.classes:
        return
    school = scope.school
    keep_up(school)
    whole = len(scope.classes) == school.classes.count()
    contests = (
        contests_of_school(school) if whole else contests_of_classes(school.pk, scope.classes)
    )
    within = contests.filter(
        last_day__gte=scope.first or date.min, first_day__lte=scope.last or date.max
    )
    for contest in within.order_by("first_day", "pk"):
        yield from side_rows(contest, school)


def side_rows(contest: Contest, school: School) -> Iterator[tuple[Cell, ...]]:
    board, of_schools = board_of(contest), contest.between == contest.Between.SCHOOLS
    placed = contest.is_open or contest.is_closed
    for line in board.lines:
        side, working = line.side, line.working
        days = [*working.spare, *(day for share in working.counted for day in share.days)]
        yield (
            *(contest.pk, contest.name, contest.kind, contest.between),
            *(contest.first_day, contest.last_day, contest.status),
            *(side.pk, side.name, side.name if of_schools else school.name),
            *(line.place if placed else None, line.score),
            int(contest.is_closed and line.place == 1),
            *(len({each.day for each in days}), contest.best_days),
            *(sum(each.players for each in days), sum(each.stars for each in days)),
        )
