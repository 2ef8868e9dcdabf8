"""The command that brings a lesson's seats into step with whatever has changed."""

from collections.abc import Collection

from django.db import connection, transaction

from competitions.lessons.joining import tablet_groups
from competitions.lessons.models import Lesson
from competitions.matches.checks import stop_abandoned_checks
from competitions.matches.practice import free_tablets, leave_practice, practices
from competitions.matches.seating import needs_reseating, reseat
from competitions.tournaments.models import Tournament
from competitions.tournaments.running import tend_lobby


def fetch(lesson_id: int, lock: bool = False) -> Lesson:
    """Two processes may change one lesson, so they take turns. A lobby's is its tournament's."""
    lessons = Lesson.objects.filter(pk=lesson_id)
    if lock and connection.features.has_select_for_update:
        list(Tournament.objects.filter(lobbies__lesson=lesson_id).select_for_update(of=["self"]))
        list(lessons.select_for_update(no_key=True).values("pk"))
    return lessons.select_related("school", "school_class__school").get()


def tend(lesson_id: int, away: Collection[int]) -> int:
    """Gives the revision that it has seen to. `away` has devices.

    Mostly there is nothing to do, and then it takes no lock.
    """
    lesson = fetch(lesson_id)
    with lesson.school.locale():
        if not lesson.school_class:
            tend_lobby(lesson, away)
        elif needs_reseating(lesson):
            with transaction.atomic():
                locked = fetch(lesson_id, lock=True)
                reseat(locked, tablet_groups(locked))
        # One that starts after this is left alone, since its tablet may have come free since.
        if shown := list(practices(lesson).values_list("pk", flat=True)):
            tablets = tablet_groups(lesson)
            free = free_tablets(fetch(lesson_id), tablets)
            leave_practice(practices(lesson).filter(pk__in=shown).exclude(device__in=free))
            stop_abandoned_checks(lesson, tablets)
    return lesson.revision
