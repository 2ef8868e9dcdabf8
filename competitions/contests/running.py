"""Opens, refreshes, closes and repeats contests. Each step is safe to take twice, or at once."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from competitions.contests.board import board_of
from competitions.contests.finding import contests_of_school
from competitions.contests.models import Contest, Side
from competitions.contests.refreshing import refresh
from competitions.contests.sides import follow_roster, school_side
from competitions.contests.windows import next_window
from competitions.roster.models import School

logger = logging.getLogger(__name__)
Status = Contest.Status

WAIT_FOR_FILES = timedelta(days=7)
"""How long after its end a contest waits for the last totals of a school on another server."""
INHERITED = (
    *("school", "organiser", "name", "kind", "between", "whole_school", "repeat", "subject"),
    *("skills", "daily_cap", "min_divisor", "best_days", "from_time", "until_time", "home_counts"),
)

repeated = Signal()
"""Sent with the new window as `contest`, in the transaction that makes it."""


def run_contests(contests: QuerySet[Contest] | None = None) -> None:
    """One that fails does not hold up the rest."""
    contests = Contest.objects.all() if contests is None else contests
    tomorrow = timezone.now().date() + timedelta(days=1)
    due = contests.filter(status__in=Contest.UNFINISHED, first_day__lte=tomorrow)
    for contest in due.select_related("school"):
        try:
            advance(contest)
        except Exception:
            logger.exception("Contest %s could not go on; it will be tried again", contest.pk)


def keep_up(school: School | int) -> None:
    """For a page to call before it shows contests. It does the worker's part if that is down."""
    run_contests(contests_of_school(school))


def advance(contest: Contest) -> None:
    """Does whatever is due, and leaves `contest` as it is then stored."""
    contest.refresh_from_db()
    now, sides = timezone.now(), list(contest.sides.select_related("school"))
    schools = {contest.school, *(side.school for side in sides if side.school)}
    stored = Contest.objects.filter(pk=contest.pk)
    if contest.status == Status.PLANNED and now >= min(map(contest.starts_at, schools)):
        stored.filter(status=Status.PLANNED).update(status=Status.OPEN, opened_at=now)
        contest.refresh_from_db()
    if not contest.is_open:
        return
    closes = max(map(contest.ends_at, schools))
    if any(side.school is None and not side.final for side in sides):
        closes += WAIT_FOR_FILES
    refresh(contest)
    if now >= closes:
        close(contest)
    contest.refresh_from_db()


def close(contest: Contest) -> None:
    """Freezes the scores as they stand, and makes the next window."""
    refresh(contest)
    with transaction.atomic():
        still_open = Contest.objects.filter(pk=contest.pk, status=Status.OPEN)
        if not still_open.update(status=Status.CLOSED, closed_at=timezone.now()):
            return
        lines = board_of(contest).lines
        for line in lines:
            line.side.score, line.side.place = line.score, line.place
        Side.objects.bulk_update([line.side for line in lines], ["score", "place"])
        following = _repeat(contest)
    contest.refresh_from_db()
    if following:
        advance(following)


def _repeat(contest: Contest) -> Contest | None:
    if contest.repeat == Contest.Repeat.NEVER:
        return None
    first, last = next_window(contest)
    fields = {name: getattr(contest, name) for name in INHERITED}
    following = Contest.objects.create(previous=contest, first_day=first, last_day=last, **fields)
    following.classes.set(contest.classes.current())
    follow_roster(following)
    others = School.objects.filter(contest_sides__contest=contest).exclude(pk=contest.school_id)
    Side.objects.bulk_create(school_side(following, each) for each in others)
    repeated.send(Contest, contest=following)
    return following
