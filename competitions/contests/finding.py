"""The contests that a school, a class or a child is in. Nothing here writes."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from competitions.contests.models import Contest, Side
from competitions.roster.models import Membership, Pupil, School, SchoolClass

SHOWN_AFTER = timedelta(days=7)
"""How long children's screens go on showing a result."""


def contests_of_school(school: School | int) -> QuerySet[Contest]:
    """Those that it hosts or has a side in, in any state, the latest first."""
    entered = Side.objects.filter(school=school).values("contest")
    return Contest.objects.filter(Q(school=school) | Q(pk__in=entered)).select_related("school")


def contests_of_classes(school_id: int, classes: Iterable[SchoolClass | int]) -> QuerySet[Contest]:
    """Those in which the answers of any of these classes count."""
    chosen = Contest.classes.through.objects.filter(schoolclass__in=classes).values("contest")
    everyone = Q(whole_school=True) | ~Q(school=school_id)
    return contests_of_school(school_id).filter(everyone | Q(pk__in=chosen))


def contests_of_class(school_class: SchoolClass) -> QuerySet[Contest]:
    return contests_of_classes(school_class.school_id, [school_class])


def is_a_challenge(contest: Contest) -> bool:
    """Whether it is an unfinished contest between classes that an ordinary teacher picked."""
    by = contest.organiser
    picked = contest.between == Contest.Between.CLASSES and not contest.whole_school
    return picked and contest.is_unfinished and by is not None and not by.coordinates


def challenges_to(school_class: SchoolClass) -> list[Contest]:
    """The challenges that this class was entered in by someone who does not teach it."""
    unfinished = school_class.contests.filter(status__in=Contest.UNFINISHED)
    others = unfinished.exclude(organiser__teachings__school_class=school_class)
    return list(filter(is_a_challenge, others.select_related("organiser")))


def on_show(contests: QuerySet[Contest]) -> QuerySet[Contest]:
    """The open ones, the soonest to end first, and then those that closed in the last week."""
    lately = Q(status=Contest.Status.CLOSED, closed_at__gte=timezone.now() - SHOWN_AFTER)
    shown = contests.filter(Q(status=Contest.Status.OPEN) | lately)
    return shown.order_by("-status", "last_day", "pk")


def sides_of_pupil(pupil: Pupil) -> list[Side]:
    """The sides that the child now plays for in the contests on show, each with its `contest`."""
    classes = list(pupil.enrolments.filter(left_on=None).values_list("school_class", flat=True))
    if not classes:
        return []
    teams = Membership.objects.filter(pupil=pupil, left_on=None, team__disbanded_on=None)
    theirs = (
        Q(contest__between=Contest.Between.SCHOOLS)
        | Q(contest__between=Contest.Between.CLASSES, school_class__in=classes)
        | Q(team__in=teams.values("team"))
    )
    if pupil.house_id:
        theirs |= Q(house=pupil.house_id)
    contests = on_show(contests_of_classes(pupil.school_id, classes))
    sides = Side.objects.filter(theirs, school=pupil.school_id, contest__in=contests)
    in_order = sides.order_by("-contest__status", "contest__last_day", "contest", "pk")
    return list(in_order.select_related("contest"))
