"""Opening a lesson, letting tablets in, and putting children on them."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Max

from competitions.lessons.models import CODE_DIGITS, Attendance, Device, Lesson
from competitions.roster.grouping import absent_today, pair_up
from competitions.roster.models import Absence, Enrolment, Pupil, SchoolClass, Staff
from competitions.web.tokens import hashed
from games.game import Refused

MOST_DEVICES = 400
"""Past this, unused devices are deleted. A lobby may have two for each guest if that is more."""
MOST_ON_A_TABLET = 6


@transaction.atomic
def open_lesson(school_class: SchoolClass, teacher: Staff, rehearsal: bool = False) -> Lesson:
    """A class has one lesson at a time, so a second tap, or a second adult, gets the same one."""
    SchoolClass.objects.select_for_update(no_key=True).get(pk=school_class.pk)
    running = school_class.lessons.filter(ended_at=None).first()
    return running or new_lesson(teacher, school_class=school_class, rehearsal=rehearsal)


def new_lesson(teacher: Staff, **details: object) -> Lesson:
    running = Lesson.objects.filter(ended_at=None)
    codes = iter(lambda: f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}", None)
    return Lesson.objects.create(
        school_id=teacher.school_id,
        teacher=teacher,
        code=next(code for code in codes if not running.filter(code=code).exists()),
        link=secrets.token_urlsafe(12),
        **details,
    )


@transaction.atomic
def admit(lesson: Lesson) -> tuple[Device, str]:
    """A new `Device` and its cookie's token.

    Unused devices make room, so junk cannot fill a lesson.
    """
    devices = lesson.devices.count()
    if devices >= MOST_DEVICES and devices >= 2 * lesson.guests.count():
        unused = lesson.devices.filter(attendances=None).order_by("pk")
        Device.objects.filter(pk__in=list(unused.values_list("pk", flat=True)[:50])).delete()
    token = secrets.token_urlsafe(32)
    return Device.objects.create(lesson=lesson, token_hash=hashed(token)), token


def put_on_tablet(
    lesson: Lesson, device_id: int, pupil_ids: Collection[int], in_use: Collection[int] = ()
) -> None:
    """Makes these the tablet's children, taking them from any other tablet.

    In a locked room, names cannot be taken from the tablets that are `in_use`.
    """
    enrolled = lesson.enrolled().filter(pupil__in=pupil_ids)
    if set(enrolled.values_list("pupil", flat=True)) != set(pupil_ids):
        raise Refused("refused.not-in-class")
    held = {each.pupil_id: each for each in lesson.attendances.filter(pupil__in=pupil_ids)}
    arriving = [
        p for p in dict.fromkeys(pupil_ids) if p not in held or held[p].device_id != device_id
    ]
    if any(held[pupil].removed for pupil in arriving if pupil in held):
        raise Refused("refused.ask-teacher")
    if lesson.locked and any(held[p].device_id in in_use for p in arriving if p in held):
        raise Refused("refused.locked")

    leaving = lesson.attendances.filter(device=device_id, removed=False).exclude(
        pupil__in=pupil_ids
    )
    leaving.update(device=None)
    latest = lesson.attendances.aggregate(latest=Max("arrival"))["latest"] or 0
    Attendance.objects.bulk_create(
        (
            Attendance(lesson=lesson, pupil_id=pupil, device_id=device_id, arrival=arrival)
            for arrival, pupil in enumerate(arriving, latest + 1)
        ),
        update_conflicts=True,
        unique_fields=["lesson", "pupil"],
        update_fields=["device", "arrival"],
    )
    if not lesson.rehearsal:
        Absence.objects.filter(pupil__in=pupil_ids, day=lesson.school.today()).delete()


def carry_over(old: Lesson, new: Lesson) -> None:
    """Moves each tablet that has a pupil of the new lesson on it, so that nobody joins again."""
    invited = set(new.enrolled().values_list("pupil", flat=True))
    seated = {pupil for pupils in tablet_groups(new).values() for pupil in pupils}
    for device, pupils in tablet_groups(old).items():
        if ours := [each for each in pupils if each in invited and each not in seated]:
            old.attendances.filter(device=device).update(device=None)
            Device.objects.filter(pk=device).update(lesson=new)
            with suppress(Refused):
                put_on_tablet(new, device, ours)


def planned_partners(lesson: Lesson, enrolled: Sequence[Enrolment] = ()) -> list[list[int]]:
    """Who should share each tablet. The lesson's enrolments are fetched unless they are given."""
    if lesson.school_class:
        absent = absent_today(lesson.school)
        here = [each for each in enrolled or lesson.enrolled() if each.pupil_id not in absent]
        return [[each.pk for each in pair] for pair in pair_up(lesson.school_class, here)]
    pairs = defaultdict(list)
    for pair, pupil in lesson.guests.values_list("pair", "enrolment__pupil"):
        pairs[pair].append(pupil)
    return list(pairs.values())


def set_removed(lesson: Lesson, pupil_id: int, removed: bool) -> None:
    Attendance.objects.update_or_create(
        lesson=lesson, pupil=enrolled_pupil(lesson, pupil_id), defaults={"removed": removed}
    )


def enrolled_pupil(lesson: Lesson, pupil_id: int) -> Pupil:
    enrolment = lesson.enrolled().filter(pupil=pupil_id).first()
    if enrolment is None:
        raise Refused("refused.not-in-class")
    return enrolment.pupil


def tablet_groups(lesson: Lesson) -> dict[int, list[int]]:
    """By device, the pupils who may play on it now, in order of arrival."""
    playing = lesson.attendances.filter(
        removed=False,
        device__isnull=False,
        pupil__in=lesson.enrolled().values("pupil"),
    )
    if not lesson.rehearsal:
        # Tapping a name clears an absence, so these children were marked absent after they joined.
        playing = playing.exclude(pupil__in=absent_today(lesson.school))
    groups = defaultdict(list)
    for device, pupil in playing.order_by("arrival").values_list("device", "pupil"):
        groups[device].append(pupil)
    return dict(groups)
