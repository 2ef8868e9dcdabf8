"""Who may lead a lesson, and which tablet a cookie belongs to."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from competitions.lessons.models import Device, Guest, Lesson
from competitions.roster.access import classes_of, leader_of
from competitions.roster.models import Staff
from competitions.web.tokens import hashed

TABLET_COOKIE = "oyclass_tablet"
JUST_ENDED = timedelta(minutes=10)


def lessons_of(staff: Staff) -> QuerySet[Lesson]:
    """Their classes' lessons, and the lobbies that they run or that their pupils are in."""
    lobbies = Q(school_class=None, school=staff.school_id)
    ours = Q(school_class__in=classes_of(staff))
    if not staff.coordinates:
        theirs = Guest.objects.filter(enrolment__school_class__teachings__staff=staff)
        lobbies &= Q(teacher=staff) | Q(Exists(theirs.filter(lesson=OuterRef("pk"))))
    if staff.is_supply:
        # A supply teacher may not read records, which include others' finished lessons.
        ours &= Q(ended_at=None) | Q(teacher=staff) | Q(ended_at__gt=timezone.now() - JUST_ENDED)
    lessons = Lesson.objects.filter(ours if staff.is_supply else ours | lobbies)
    return lessons.select_related("school", "school_class__school")


def get_lesson(request: HttpRequest, lesson_id: int) -> Lesson:
    return get_object_or_404(lessons_of(leader_of(request)), pk=lesson_id)


def device_for(token: str) -> Device | None:
    devices = Device.objects.filter(token_hash=hashed(token), lesson__ended_at=None)
    return devices.first() if token else None
