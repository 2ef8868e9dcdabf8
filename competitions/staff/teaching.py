"""Giving an adult a class, and taking it away."""

from django.db import transaction

from competitions.roster.models import Act, SchoolClass, Staff, Teaching, audit
from competitions.staff.links import end_orphaned_links, end_pass


def add_teacher(ours: SchoolClass, teacher: Staff, by: Staff) -> None:
    if Teaching.objects.get_or_create(staff=teacher, school_class=ours)[1]:
        audit(by, Act.TEACHER_ADDED, staff=teacher, school_class=ours)


@transaction.atomic
def remove_teacher(ours: SchoolClass, teacher: Staff, by: Staff) -> list[str]:
    """Also ends the passes that they made for the class, and returns the holders' names."""
    if teacher.is_supply:
        end_pass(teacher, ours, by)
        return []
    ours.teachings.filter(staff=teacher).delete()
    audit(by, Act.TEACHER_REMOVED, staff=teacher, school_class=ours)
    return end_orphaned_links(ours.school, by)
