"""The work that is set for a child today, and who has done a piece of it."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from competitions.matches.levels.models import SUBJECTS
from competitions.matches.models import Sitting
from competitions.matches.spelling.marks import TEST
from competitions.matches.spelling.takers import list_to_take
from competitions.practice.learner import Learner
from competitions.practice.models import Assignment, PracticeStep
from competitions.practice.spelling_tests import who_has_marks
from competitions.roster.models import Pupil, PupilGroup, School, SchoolClass
from competitions.words.lists import ClassLists
from competitions.words.models import SpellingList
from games.levels.pools import chosen_in
from games.registry import CHECKS
from games.tables_check import TablesCheck

TESTS = ("spelling-test", "tables-check")
"""Their marks must be the child's own, so they are never offered at home."""


def _open_today(learner: Learner) -> QuerySet[Assignment]:
    """Today's open work for the child, from every class that they are in."""
    pupil, today = learner.pupil, learner.today()
    classes = pupil.enrolments.filter(left_on=None).values("school_class")
    groups = pupil.group_places.filter(group__closed_on=None).values("group")
    theirs = Q(pupil=pupil) | Q(group__in=groups) | Q(pupil=None, group=None)
    return Assignment.objects.filter(
        theirs, school_class__in=classes, first_day__lte=today, last_day__gte=today, ended=False
    ).order_by("last_day", "pk")


def _rank(work: Assignment) -> int:
    return 0 if work.pupil_id else 1 if work.group_id else 2


def skills_set_for(learner: Learner) -> str:
    """Comma-separated keys of the skills that are set for the child today."""
    return ",".join(skills_from(list(_open_today(learner).filter(check_slug=""))))


def skills_from(daily: Sequence[Assignment]) -> list[str]:
    """The skills in force. In each subject, a child's own beat their groups', then the class's."""
    keys: list[str] = []
    for subject in SUBJECTS:
        ranked = [(_rank(each), key) for each in daily for key in chosen_in(subject, each.skills)]
        first = min((rank for rank, _key in ranked), default=None)
        keys += (key for rank, key in ranked if rank == first)
    return list(dict.fromkeys(keys))


def checks_set_for(learner: Learner) -> list[Assignment]:
    """The set checks that the child can take now, their own first, without duplicates."""
    checks = _open_today(learner).exclude(check_slug="").select_related("school_class__school")
    offered = sorted(checks.exclude(check_slug__in=TESTS if learner.at_home else ()), key=_rank)
    done = who_has_taken(offered, [learner.pupil.pk], learner.school_class.school)
    once: dict[tuple[str, int | None], Assignment] = {}
    for each in offered:
        if not done[each.pk] and _has_words_for(learner, each):
            once.setdefault((each.check_slug, each.spelling_list_id), each)
    return list(once.values())


def _has_words_for(learner: Learner, work: Assignment) -> bool:
    """A check on a spelling list waits until the child has one."""
    if not CHECKS[work.check_slug].from_a_list:
        return True
    lists = ClassLists(work.school_class)
    return bool(list_to_take(lists, learner.pupil.pk, learner.today(), work.spelling_list_id))


def work_for(learner: Learner, assignment_id: int) -> Assignment | None:
    """The check with this id, if the child may take it now."""
    return next((each for each in checks_set_for(learner) if each.pk == assignment_id), None)


def set_check(
    school_class: SchoolClass,
    slug: str,
    first_day: date,
    last_day: date,
    group: PupilGroup | None = None,
    spelling_list: SpellingList | None = None,
) -> Assignment:
    """Sets a check for the group, or else the class. Setting the same again changes nothing."""
    details = {
        "check_slug": slug,
        "first_day": first_day,
        "last_day": last_day,
        "group": group,
        "spelling_list": spelling_list,
    }
    same = school_class.assignments.filter(pupil=None, ended=False, **details)
    return same.first() or school_class.assignments.create(**details)


def who_has_taken(
    checks: Sequence[Assignment], pupils: Collection[int], school: School
) -> dict[int, set[int]]:
    """By assignment, those who finished its check within its dates, wherever they took it."""
    if not checks:
        return {}
    start = min(each.first_day for each in checks)
    end = max(each.last_day for each in checks) + timedelta(days=1)
    # The few questions between the games of a daily practice are not the check that was set.
    between_games = PracticeStep.objects.filter(
        match=OuterRef("seat__match"), session__choice="", session__assignment=None
    )
    sittings = Sitting.objects.filter(
        ~Exists(between_games),
        pupil__in=pupils,
        seat__match__game__in={each.check_slug for each in checks},
        seat__match__rehearsal=False,
        seat__match__ended_by__in=("limit", "questions"),
        seat__match__ended_at__gte=datetime.combine(start, time(), school.zone),
        seat__match__ended_at__lt=datetime.combine(end, time(), school.zone),
    )
    rows = sittings.values_list("pupil", "seat__match__game", "seat__match__ended_at")
    taken = [(pupil, slug, school.day_of(at)) for pupil, slug, at in rows if at]
    if any(each.check_slug == TablesCheck.slug for each in checks):
        on_paper = Pupil.objects.filter(pk__in=pupils, paper_scores__day__range=(start, end))
        days = on_paper.values_list("pk", "paper_scores__day")
        taken += ((pupil, TablesCheck.slug, day) for pupil, day in days)
    return {
        each.pk: {
            pupil for pupil, slug, day in taken if slug == each.check_slug and each.covers(day)
        }
        for each in checks
    } | who_has_marks([e for e in checks if e.check_slug == TEST], pupils, school.today())
