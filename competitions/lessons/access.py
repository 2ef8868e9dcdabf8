"""Who may lead a lesson, and which tablet a cookie belongs to."""

from hashlib import sha256

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from competitions.lessons.models import Device, Guest, Lesson
from competitions.roster.access import classes_of, staff_of
from competitions.roster.models import Staff

TABLET_COOKIE = "oyclass_tablet"


def lessons_of(staff: Staff) -> QuerySet[Lesson]:
    """Those of their classes, and the lobbies that they coordinate or that their pupils are in."""
    lobbies = Q(school_class=None, school=staff.school_id)
    if not staff.coordinates:
        theirs = Guest.objects.filter(enrolment__school_class__teachings__staff=staff)
        lobbies &= Q(teacher=staff) | Q(Exists(theirs.filter(lesson=OuterRef("pk"))))
    lessons = Lesson.objects.filter(Q(school_class__in=classes_of(staff)) | lobbies)
    return lessons.select_related("school", "school_class__school")


def get_lesson(request: HttpRequest, lesson_id: int) -> Lesson:
    return get_object_or_404(lessons_of(staff_of(request)), pk=lesson_id)


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def device_for(token: str) -> Device | None:
    devices = Device.objects.filter(token_hash=hashed(token), lesson__ended_at=None)
    return devices.first() if token else None
