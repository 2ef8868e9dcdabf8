"""The demo's contests, which count the answers that its pupils have already given."""

from datetime import timedelta

from competitions.contests.creating import create, draft
from competitions.contests.models import Contest
from competitions.contests.windows import FRIDAY
from competitions.roster.models import Staff
from competitions.web.errors import Cannot


def add_contests(teacher: Staff) -> None:
    """Last week's house week, which is over, and a contest of classes that is under way."""
    school, today = teacher.school, teacher.school.today()
    lesson = today - timedelta(weeks=1)
    monday = lesson - timedelta(lesson.weekday())
    windows = {
        Contest.Kind.HOUSE_WEEK: (monday, max(lesson, monday + timedelta(FRIDAY))),
        Contest.Kind.CLASS_AGAINST_CLASS: (today - timedelta(4), today + timedelta(5)),
    }
    for kind, (first, last) in windows.items():
        if not school.contests.filter(kind=kind, first_day=first).exists():
            try:
                create(draft(kind, school, teacher, first_day=first, last_day=last))
            except Cannot:
                # A visitor has already closed the demo's houses, or emptied a class.
                continue
