"""Storing a match's places, correcting them, and crediting them to its pupils."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from competitions.matches.models import Attempt, Credit, Match, Result, Seat, Sitting
from competitions.matches.points import LAST, points_for
from competitions.matches.statements import Inserter, Row, execute, marks, naming, select
from competitions.roster.models import Pupil, School, Staff
from competitions.skills.items import BLOCKED

WEEKLY_CAP = 5
"""The games in a week that count for a pupil's class and house, so that nobody need grind."""

# Moves wait while a match's first results are stored, so that is done in plain statements.
_sql = naming(Attempt, Credit, Match, Pupil, Result, School, Seat, Sitting)
_RESULTS = Inserter(
    Result, "seat", "place", "score", "points", "revision", "current", "out_of", "author", "reason"
)
_CREDITS = Inserter(
    Credit,
    *("result", "pupil", "team", "school", "school_class", "house", "lesson", "day", "week"),
    *("points", "capped", "wins", "answers", "right"),
)
_LATEST_REVISION = _sql(
    "SELECT MAX(r.revision) FROM {result} r JOIN {seat} s ON s.id = r.seat_id WHERE s.match_id = %s"
)
_SILENT_SEATS = _sql("""
    SELECT s.id FROM {seat} s JOIN {match} m ON m.id = s.match_id
    WHERE m.id = %s AND NOT m.typed_in AND s.bot = ''
    AND NOT EXISTS (SELECT 1 FROM {attempt} a WHERE a.seat_id = s.id)
""")
_TALLIES = _sql("""
    SELECT a.pupil_id, COUNT(*), COUNT(CASE WHEN a.correct THEN 1 END)
    FROM {attempt} a WHERE a.seat_id IN (SELECT id FROM {seat} WHERE match_id = %s)
    AND NOT a.voided AND NOT a.hinted AND a.slip <> %s
    GROUP BY a.pupil_id
""")
_TO_CREDIT = _sql("""
    SELECT r.id, t.pupil_id, r.place, r.points, s.team_id, school.time_zone,
        school.id, t.school_class_id, t.house_id, m.lesson_id
    FROM {match} m
    JOIN {seat} s ON s.match_id = m.id
    JOIN {result} r ON r.seat_id = s.id AND r."current"
    JOIN {sitting} t ON t.seat_id = s.id AND t.counts
    JOIN {pupil} p ON p.id = t.pupil_id
    JOIN {school} school ON school.id = p.school_id
    WHERE m.id = %s AND NOT m.rehearsal
    ORDER BY s.id, t.id
""")
# Each row is set from its rank, never toggled: on PostgreSQL, two toggles at once would cancel.
_CAP = _sql("""
    WITH games AS (
        SELECT c.id, c.capped > 0 AS counted, %s >= ROW_NUMBER() OVER (
            PARTITION BY c.pupil_id, c.week ORDER BY r.seat_id
        ) AS counts
        FROM {credit} c JOIN {result} r ON r.id = c.result_id
        WHERE c.pupil_id IN PUPILS AND c.week IN WEEKS
    )
    UPDATE {credit}
    SET capped = CASE WHEN id IN (SELECT id FROM games WHERE counts) THEN points ELSE 0 END
    WHERE id IN (SELECT id FROM games WHERE counted <> counts)
""")


def week_of(day: date) -> int:
    """Weeks run from Monday, and are numbered on through the years."""
    return (day.toordinal() - 1) // 7


def monday_of(week: int) -> date:
    return date.fromordinal(week * 7 + 1)


def store_results(
    match_id: int,
    by_seat: Mapping[int, tuple[int, int]],
    at: datetime,
    author: Staff | None = None,
    reason: str = "",
) -> None:
    """Takes each placed seat's place and score. Any earlier results stay as old revisions."""
    revision = select(_LATEST_REVISION, (match_id,))[0][0] or 0
    if revision:
        Result.objects.filter(seat__match=match_id).update(current=False)
        _take_back_credits(match_id)
    places = [place for place, _score in by_seat.values()]
    if len(places) < 2:
        return
    silent: set[int] = set()
    if author is None and len(set(places)) < len(places):
        silent = {seat for (seat,) in select(_SILENT_SEATS, (match_id,))}
    same = (revision + 1, True, len(places), author and author.pk, reason)
    _RESULTS.insert(
        [
            (seat, place, score, points_for(place, places, answered=seat not in silent), *same)
            for seat, (place, score) in by_seat.items()
        ]
    )
    _credit(match_id, at)


def set_aside(match: Match) -> None:
    """Stops a match, or takes back its places. The answers given in it were real, and stay."""
    ended_at = match.ended_at or timezone.now()
    Match.objects.filter(pk=match.pk).update(status=Match.Status.SET_ASIDE, ended_at=ended_at)
    store_results(match.pk, {}, ended_at)


def credit_again(match: Match) -> None:
    """Rewrites a finished match's credits, after a change to who sat in it."""
    assert match.ended_at is not None
    _take_back_credits(match.pk)
    _credit(match.pk, match.ended_at)


def _take_back_credits(match_id: int) -> None:
    taken_back = Credit.objects.filter(result__seat__match=match_id)
    theirs = list(taken_back)
    taken_back.delete()
    apply_cap(theirs)


def _credit(match_id: int, at: datetime) -> None:
    """Writes a `Credit` for each pupil in the match's current results."""
    answers = {pupil: tally for pupil, *tally in select(_TALLIES, (match_id, BLOCKED))}
    rows: list[Row] = []
    pupils, weeks, previous = set(), set(), None
    for result, pupil, place, points, team, zone, *whose in select(_TO_CREDIT, (match_id,)):
        day = at.astimezone(ZoneInfo(zone)).date()
        when = (day.isoformat(), week_of(day))
        earned = (points, 0, int(place == 1 and points > LAST), *answers.get(pupil, (0, 0)))
        rows.append((result, pupil, None if result == previous else team, *whose, *when, *earned))
        pupils.add(pupil)
        weeks.add(week_of(day))
        previous = result
    _CREDITS.insert(rows)
    _cap(pupils, weeks)


def apply_cap(changed: Sequence[Credit]) -> None:
    """Applies the weekly cap again to these credits' pupils and weeks.

    A game that is taken back makes room for the next.
    """
    _cap({each.pupil_id for each in changed}, {each.week for each in changed})


def _cap(pupils: Collection[int], weeks: Collection[int]) -> None:
    if pupils:
        statement = _CAP.replace("PUPILS", marks(pupils)).replace("WEEKS", marks(weeks))
        execute(statement, (WEEKLY_CAP, *pupils, *weeks))
