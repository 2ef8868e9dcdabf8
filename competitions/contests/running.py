"""Opens, refreshes, closes and repeats contests. Each step is safe to repeat or run concurrently.

If the server was off, a contest closes late with the same result.
"""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from competitions.contests.between.other_schools import is_by_files, sharing_of
from competitions.contests.board import board_of
from competitions.contests.finding import contests_of_school
from competitions.contests.models import Contest, Recount, Side
from competitions.contests.refreshing import count, is_behind, latest_attempt, refresh, store
from competitions.contests.sides import drop_unplayed, follow_roster, school_side
from competitions.contests.windows import next_window
from competitions.jobs.pulse import has_pulse
from competitions.roster.models import School

logger = logging.getLogger(__name__)
Status = Contest.Status

WAIT_FOR_FILES = timedelta(days=60)
"""How long after its end a contest waits for the last totals of a school on another server."""
LAST_ANSWERS = timedelta(seconds=30)
"""How long the close waits for answers that were given in time and are still being saved."""
FURTHEST_ZONES = timedelta(hours=26)
"""The largest difference between two time zones."""
INHERITED = (
    *("school", "organiser", "name", "kind", "between", "whole_school", "repeat", "subject"),
    *("skills", "daily_cap", "min_divisor", "best_days", "from_time", "until_time", "home_counts"),
)

repeated = Signal()
"""Sent with the new window as `contest`, in the transaction that makes it."""


def run_contests(contests: QuerySet[Contest] | None = None) -> None:
    """Advances each contest that needs it. One contest's failure does not stop the others.

    The worker calls this every few seconds, so it makes at most two queries when nothing is due.
    """
    unfinished = (Contest.objects.all() if contests is None else contests).filter(
        status__in=Contest.UNFINISHED
    )
    noted = Exists(Recount.objects.filter(contest=OuterRef("pk")))
    found = list(unfinished.annotate(noted=noted).select_related("school"))
    latest = latest_attempt() if any(each.is_open for each in found) else 0
    for contest in found:
        if contest.noted or is_behind(contest, latest) or _may_be_due(contest):
            try:
                advance(contest)
            except Exception:
                logger.exception("Contest %s could not go on; it will be tried again", contest.pk)


def keep_up(school: School | int) -> None:
    """For a page to call before it shows contests. It does the worker's part if that is down."""
    if not has_pulse():
        run_contests(contests_of_school(school))


def _may_be_due(contest: Contest) -> bool:
    """Whether it may be time to open or close. Another school's day may begin before the host's."""
    if contest.is_open:
        return timezone.now() >= contest.ends_at(contest.school)
    early = FURTHEST_ZONES if contest.between == Contest.Between.SCHOOLS else timedelta()
    return timezone.now() + early >= contest.starts_at(contest.school)


def advance(contest: Contest) -> None:
    """Does whatever is due, and leaves `contest` as it is then stored."""
    contest.refresh_from_db()
    now, sides = timezone.now(), list(contest.sides.select_related("school"))
    schools = {contest.school, *(side.school for side in sides if side.school)}
    if contest.status == Status.PLANNED and now >= min(map(contest.starts_at, schools)):
        unchanged = Contest.objects.filter(pk=contest.pk, revision=contest.revision)
        unchanged.filter(status=Status.PLANNED).update(status=Status.OPEN, opened_at=now)
        contest.refresh_from_db()
    if contest.status == Status.PLANNED:
        if notes := list(contest.recounts.values_list("pk", flat=True)):
            drop_unplayed(follow_roster(contest))
            Recount.objects.filter(pk__in=notes).delete()
    elif contest.is_open:
        ends = max(map(contest.ends_at, schools)) + LAST_ANSWERS
        to_come = [side for side in sides if not side.final]
        waits = now < ends + WAIT_FOR_FILES and any(side.school is None for side in to_come)
        if now >= ends and len(sides) < 2 and sharing_of(contest):
            # No other school came, or none stayed.
            still_open = Contest.objects.filter(pk=contest.pk, status=Status.OPEN)
            still_open.update(status=Status.CANCELLED, closed_at=now)
        elif (now >= ends and not waits) or (sides and not to_come):
            _close(contest)
        elif now >= ends and any(side.school for side in to_come):
            _make_final(contest)
        else:
            refresh(contest)
    contest.refresh_from_db()


def _make_final(contest: Contest) -> None:
    """Freezes this server's totals while others' are awaited. The next window does not wait."""
    found = count(contest, everything=True)
    with transaction.atomic():
        still_open = Contest.objects.filter(pk=contest.pk, status=Status.OPEN)
        if not still_open.update(revision=F("revision") + 1):
            return
        store(contest, found)
        contest.sides.exclude(school=None).update(final=True)
        following = _repeat(contest)
    if following:
        advance(following)


def close(contest: Contest) -> None:
    """Closes the contest now, whatever its last day. Recounts every day, and freezes the scores."""
    contest.refresh_from_db()
    while contest.is_open:
        _close(contest)
        contest.refresh_from_db()


def _close(contest: Contest) -> None:
    """It does nothing if someone else has closed it, called it off or changed it meanwhile."""
    found = count(contest, everything=True)
    terms = {name: getattr(contest, name) for name in (*INHERITED, "first_day", "last_day")}
    with transaction.atomic():
        unchanged = Contest.objects.filter(pk=contest.pk, status=Status.OPEN, **terms)
        if not unchanged.update(status=Status.CLOSED, closed_at=timezone.now()):
            return
        store(contest, found)
        # Our `contest` object still says open, so `board_of` works the scores out afresh.
        lines = board_of(contest).lines
        for line in lines:
            line.side.score, line.side.place = line.score, line.place
        Side.objects.bulk_update([line.side for line in lines], ["score", "place"])
        if is_by_files(contest):
            contest.sides.exclude(school=None).update(final=True)
        following = _repeat(contest)
    if following:
        advance(following)


def _repeat(contest: Contest) -> Contest | None:
    if contest.repeat == Contest.Repeat.NEVER or Contest.objects.filter(previous=contest).exists():
        return None
    first, last = next_window(contest)
    fields = {name: getattr(contest, name) for name in INHERITED}
    following = Contest.objects.create(previous=contest, first_day=first, last_day=last, **fields)
    following.classes.set(contest.classes.current())
    follow_roster(following)
    if contest.between != Contest.Between.SCHOOLS and following.sides.count() < 2:
        following.delete()
        return None
    others = School.objects.filter(contest_sides__contest=contest).exclude(pk=contest.school_id)
    Side.objects.bulk_create(school_side(following, each) for each in others)
    repeated.send(Contest, contest=following)
    return following
