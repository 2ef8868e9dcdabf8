"""The writes that come before a snapshot: seating late tablets, and ending stray practices."""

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
    """With `lock`, locks the lesson's row. A lobby's tournament is locked first."""
    lessons = Lesson.objects.filter(pk=lesson_id)
    if lock and connection.features.has_select_for_update:
        list(Tournament.objects.filter(lobbies__lesson=lesson_id).select_for_update(of=["self"]))
        list(lessons.select_for_update(no_key=True).values("pk"))
    return lessons.select_related("school", "school_class__school").get()


def tend(lesson_id: int, away: Collection[int]) -> int:
    """Brings the seats up to date, and in a lobby advances the tournament.

    `away` has the ids of devices that have lost their connection. Returns the lesson's revision
    from before the work. Usually there is nothing to do, and then no lock is taken.
    """
    lesson = fetch(lesson_id)
    with lesson.school.locale():
        if not lesson.school_class:
            tend_lobby(lesson, away)
        elif needs_reseating(lesson):
            with transaction.atomic():
                locked = fetch(lesson_id, lock=True)
                reseat(locked, tablet_groups(locked))
        # List the practices first: one that starts later may be on a tablet that has just come
        # free.
        if shown := list(practices(lesson).values_list("pk", flat=True)):
            tablets = tablet_groups(lesson)
            free = free_tablets(fetch(lesson_id), tablets)
            leave_practice(practices(lesson).filter(pk__in=shown).exclude(device__in=free))
            stop_abandoned_checks(lesson, tablets)
    return lesson.revision
