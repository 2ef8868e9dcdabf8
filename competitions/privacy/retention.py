"""Deleting what a school's schedule no longer keeps. A hold keeps everything of that child's."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from competitions.jobs.models import Job
from competitions.jobs.running import Progress
from competitions.matches.levels.reading import settle
from competitions.matches.levels.stored_work import forget_work_in
from competitions.matches.models import Attempt, Entry, Match, Sitting
from competitions.practice.models import Assignment, PracticeSession
from competitions.privacy.erasure import erase
from competitions.privacy.models import RetentionSchedule
from competitions.reports.models import PaperScore
from competitions.rewards.banking import bank_and_delete
from competitions.rewards.exploring.finds import settle_finds
from competitions.roster.models import Absence, Act, School, audit
from competitions.web.errors import Cannot

_MONTH = timedelta(days=365.25 / 12)
_AT_ONCE = 2000
"""Rows in one transaction, so that a move in a game never waits long behind it."""


def schedule_of(school: School) -> RetentionSchedule:
    return RetentionSchedule.objects.filter(school=school).first() or RetentionSchedule(
        school=school
    )


def _day(school: School, months: int) -> date:
    """The cut-off day, `months` ago. For 0 (no limit), a day before any record."""
    return school.today() - months * _MONTH if months else date(1970, 1, 2)


def _instant(school: School, months: int) -> datetime:
    return datetime.combine(_day(school, months), time(), school.zone)


def _over(school: School, months: int) -> QuerySet[Match]:
    held = Exists(Sitting.objects.filter(seat__match=OuterRef("pk"), pupil__held=True))
    ended = _instant(school, months)
    over = Q(lesson__ended_at__lt=ended) | Q(lesson=None, ended_at__lt=ended)
    return Match.objects.filter(~held, over, school=school)


def _old_work(school: School, day: date) -> QuerySet[Assignment]:
    """Expired set work, except any that a pupil on hold was given alone or has taken."""
    old = Assignment.objects.filter(school_class__school=school, last_day__lt=day)
    return old.exclude(pupil__held=True).exclude(sessions__pupil__held=True)


def overdue(schedule: RetentionSchedule) -> dict[str, list[QuerySet[Any]]]:
    """By the schedule's field, what is older than it allows."""
    school = schedule.school
    day, instant = partial(_day, school), partial(_instant, school)
    unheld = school.pupils.filter(held=False, erased=False)
    return {
        "leavers": [unheld.filter(archived_on__lt=day(schedule.leavers))],
        "answers": [
            *(
                model.objects.filter(pupil__in=unheld, day__lt=day(schedule.answers))
                for model in (Attempt, Absence, PaperScore, PracticeSession)
            ),
            _old_work(school, day(schedule.answers)),
        ],
        "moves": [Entry.objects.filter(match__in=_over(school, schedule.moves))],
        "audit": [school.audit.filter(at__lt=instant(schedule.audit)).exclude(pupil__held=True)],
    }


def apply_schedules(job: Job, progress: Progress) -> dict[str, Any]:
    for school in School.objects.all():
        schedule = schedule_of(school)
        due = overdue(schedule)
        for pupil in due.pop("leavers")[0]:
            with suppress(Cannot):
                erase(pupil, school)
        if schedule.answers:
            unheld = school.pupils.filter(held=False, erased=False).values_list("pk", flat=True)
            settle(unheld, _instant(school, schedule.answers))
            settle_finds(unheld, _day(school, schedule.answers))
            forget_work_in(_over(school, schedule.answers))
        deleted = {name: sum(map(_delete, some)) for name, some in due.items()}
        if deleted["answers"]:
            audit(school, Act.EXPIRED, deleted["answers"])
    return {}


def _delete(rows: QuerySet[Any]) -> int:
    count = 0
    while some := list(rows.values_list("pk", flat=True)[:_AT_ONCE]):
        batch = rows.model.objects.filter(pk__in=some)
        if rows.model is Attempt:
            bank_and_delete(batch)
        else:
            batch.delete()
        count += len(some)
    return count
