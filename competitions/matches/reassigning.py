"""Giving results to the child who really earned them."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Case, IntegerField, Q, QuerySet, When
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Credit, Match, Seat, Sitting
from competitions.matches.results import apply_cap
from competitions.matches.signals import correct_attempts
from competitions.roster.models import Act, Pupil, Staff, audit
from competitions.web.errors import Cannot


def played_together(matches: QuerySet[Match], one: Pupil, other: Pupil) -> bool:
    """Whether both have a result from the same game, which shows that they are two children."""
    counted = Sitting.objects.filter(seat__match__in=matches, counts=True)

    def games(pupil: Pupil) -> set[object]:
        columns = ("seat__match__lesson", "seat__match__game_number", "seat__match")
        rows = counted.filter(pupil=pupil).values_list(*columns)
        return {(lesson, number) if lesson and number else match for lesson, number, match in rows}

    return not games(one).isdisjoint(games(other))


def reassign(matches: QuerySet[Match], heirs: Mapping[int, Pupil], with_house: bool) -> None:
    """Moves all that these matches record of each pupil id in `heirs` to its heir."""

    def swapped(column: str, field: str) -> Case:
        cases = (When(Q((column, pk)), then=getattr(heir, field)) for pk, heir in heirs.items())
        return Case(*cases, output_field=IntegerField())

    whose = {"pupil": swapped("pupil", "pk")}
    earned = Credit.objects.filter(result__seat__match__in=matches, pupil__in=heirs)
    sittings = Sitting.objects.filter(seat__match__in=matches, pupil__in=heirs)
    were, ids = list(earned), list(sittings.values_list("pk", flat=True))
    earned.update(**whose)
    sittings.update(**whose)
    attempts = Attempt.objects.filter(seat__match__in=matches, pupil__in=heirs)
    correct_attempts(attempts, **whose)
    Seat.objects.filter(match__in=matches, player__in=heirs).update(player=swapped("player", "pk"))
    now = Credit.objects.filter(pk__in=[each.pk for each in were])
    for heir in heirs.values() if with_house else ():
        now.filter(pupil=heir).update(house=heir.house_id)
        Sitting.objects.filter(pk__in=ids, pupil=heir).update(house=heir.house_id)
    apply_cap([*were, *now])


@transaction.atomic
def move_results(lesson: Lesson, tapped: Pupil, real: Pupil, both_ways: bool, by: Staff) -> None:
    """Gives `tapped`'s results in the lesson to `real`. With `both_ways`, swaps the two."""
    if not both_ways and played_together(lesson.matches.all(), tapped, real):
        raise Cannot(
            _(
                "Both names were in the same game, so they cannot both have been one child. "
                "If they had each other’s names, tick the box."
            )
        )
    heirs = {tapped.pk: real} | ({real.pk: tapped} if both_ways else {})
    reassign(lesson.matches.all(), heirs, with_house=True)
    attendances = lesson.attendances.filter(pupil__in=heirs)
    came = [heirs[pk] for pk in attendances.values_list("pupil", flat=True)]
    attendances.delete()
    for pupil in came:
        lesson.attendances.get_or_create(pupil=pupil)
        pupil.absences.filter(day=lesson.school.day_of(lesson.started_at)).delete()
    for pupil in (tapped, real):
        audit(by, Act.RESULTS_MOVED, pupil=pupil, school_class=lesson.school_class)
