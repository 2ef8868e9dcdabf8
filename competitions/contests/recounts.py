"""Notes what open contests must count again after a correction or a change of roster.

New answers need no note: a refresh finds them by their ids, so a move costs nothing more.
"""

from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from competitions.contests.finding import contests_of_school
from competitions.contests.models import Contest, Recount
from competitions.matches.models import Attempt
from competitions.matches.signals import correcting
from competitions.roster.models import House, Rollover, School, SchoolClass
from competitions.roster.signals import class_changed, school_changed


@receiver(correcting)
def _note_days(attempts: QuerySet[Attempt], **_: Any) -> None:
    running = Contest.objects.filter(status=Contest.Status.OPEN)
    since = running.order_by("first_day").values_list("first_day", flat=True).first()
    if since is None:
        return
    starred = attempts.filter(day__gte=since, stars__gt=0).order_by()
    days = set(starred.values_list("school_class__school", "day").distinct())
    Recount.objects.bulk_create(
        Recount(contest=contest, school=school, day=day)
        for school in {school for school, _day in days}
        for contest in contests_of_school(school).filter(status=Contest.Status.OPEN)
        for theirs, day in days
        if theirs == school and contest.first_day <= day <= contest.last_day
    )


def _note_today(school_id: int) -> None:
    """Asks for a recount of today, which also updates the contest's sides from the roster."""
    if unfinished := list(contests_of_school(school_id).filter(status__in=Contest.UNFINISHED)):
        today = School.objects.get(pk=school_id).today()
        Recount.objects.bulk_create(
            Recount(contest=each, school=school_id, day=today) for each in unfinished
        )


@receiver(class_changed)
def _class_changed(school_class: SchoolClass, **_: Any) -> None:
    _note_today(school_class.school_id)


@receiver(school_changed)
def _school_changed(school: School, **_: Any) -> None:
    _note_today(school.pk)


@receiver(post_save, sender=House)
def _house_saved(instance: House, **_: Any) -> None:
    _note_today(instance.school_id)


@receiver(post_delete, sender=House)
@receiver(post_delete, sender=SchoolClass)
def _deleted(instance: House | SchoolClass, origin: Any, **_: Any) -> None:
    if getattr(origin, "model", type(origin)) is not School:
        _note_today(instance.school_id)


@receiver(post_save, sender=Rollover)
def _year_changed(instance: Rollover, **_: Any) -> None:
    """A contest of chosen classes goes on with the new classes that take their places."""
    follows = instance.record.get("follows", {})
    for contest in instance.school.contests.filter(status__in=Contest.UNFINISHED):
        chosen = set(contest.classes.values_list("pk", flat=True))
        heirs = [new for new, old in follows.items() if old in chosen]
        contest.classes.add(*SchoolClass.objects.filter(pk__in=heirs))
    _note_today(instance.school_id)
