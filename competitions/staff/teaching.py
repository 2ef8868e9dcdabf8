"""Giving an adult a class, and taking it away."""

from django.utils import timezone

from competitions.roster.models import Act, SchoolClass, Staff, Teaching, audit


def add_teacher(ours: SchoolClass, teacher: Staff, by: Staff) -> None:
    if Teaching.objects.get_or_create(staff=teacher, school_class=ours)[1]:
        audit(by, Act.TEACHER_ADDED, staff=teacher, school_class=ours)


def remove_teacher(ours: SchoolClass, teacher: Staff, by: Staff) -> None:
    ours.teachings.filter(staff=teacher).delete()
    if teacher.is_supply:
        Staff.objects.filter(pk=teacher.pk).update(expires_at=timezone.now())
    act = Act.PASS_ENDED if teacher.is_supply else Act.TEACHER_REMOVED
    audit(by, act, staff=teacher, school_class=ours)
