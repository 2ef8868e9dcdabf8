"""The demo's contest against a made-up school on another server, whose first file has come."""

from datetime import timedelta

from django.utils import timezone

from competitions.contests.between.file_format import DayTotals, SchoolTotals, Totals
from competitions.contests.between.loading import load_totals
from competitions.contests.between.membership import invite_by_file
from competitions.contests.creating import create, draft
from competitions.contests.models import Contest
from competitions.roster.models import Staff

NAME, RIVAL = "River Cup", "Riverside School"
PLAYERS, STARS_EACH = 24, 60


def add_rival_school(teacher: Staff) -> None:
    school = teacher.school
    if school.contests.filter(name=NAME).exists():
        return
    first, last = school.today() - timedelta(4), school.today() + timedelta(9)
    contest = draft(Contest.Kind.CLASS_AGAINST_CLASS, school, teacher, name=NAME)
    contest.between, contest.first_day, contest.last_day = Contest.Between.SCHOOLS, first, last
    invite_by_file(create(contest), [RIVAL], teacher)
    rival = contest.schools.get(school=None).uid
    days = [
        DayTotals(
            first + timedelta(n), 1 + n % 2, PLAYERS, PLAYERS * (STARS_EACH + 7 * n), 27, 1, 0
        )
        for n in range(4)
    ]
    theirs = SchoolTotals(rival, RIVAL, "playing", timezone.now(), days=days)
    load_totals(Totals(contest.sharing.series, first, rival, False, "open", [theirs]), school)
