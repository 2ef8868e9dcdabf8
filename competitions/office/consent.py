"""Letting another class have a child's record, which only their teacher or the office may do.

A teacher's list uses only the records of pupils whom they teach, who were last in a class of
theirs, or who have never had a class. Any other child joins as a newcomer with no history, so that
the lesson can start, and a request is made. Allowing it merges the newcomer into the record.
"""

from django.db.models import F, QuerySet

from competitions.office.merging import merge
from competitions.roster.models import Enrolment, RecordRequest, Staff


def requests_for(staff: Staff) -> QuerySet[RecordRequest]:
    """The unanswered requests that this person may decide."""
    waiting = RecordRequest.objects.filter(
        school_class__school=staff.school_id,
        refused=False,
        newcomer__enrolments__school_class=F("school_class"),
        newcomer__enrolments__left_on=None,
        newcomer__enrolments__isnull=False,
    )
    if staff.is_supply:
        return waiting.none()
    if not staff.is_administrator:
        taught = Enrolment.objects.filter(left_on=None, school_class__teachings__staff=staff)
        waiting = waiting.filter(record__in=taught.values("pupil"))
    return waiting.select_related("record", "newcomer", "school_class", "author").order_by("pk")


def allow(asked: RecordRequest, by: Staff) -> None:
    """Raises `Cannot` where a merge would."""
    merge(asked.record, asked.newcomer, by)
