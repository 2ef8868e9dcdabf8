"""Refuses a file whose totals are impossible. Plausible but false totals cannot be detected."""

from datetime import timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.contests.between.file_format import DayTotals, SchoolTotals, Totals
from competitions.contests.between.membership import check_size
from competitions.contests.between.models import FEWEST_PLAYERS
from competitions.contests.models import Contest
from competitions.web.errors import Cannot

MOST_IN_A_CLASS = 1000
"""Well over a class's own limit, since children may come and go in a day."""
CLOCKS_DIFFER = timedelta(days=1)
"""How far ahead a file's dates may be. No time zone is further ahead of UTC."""


def check_possible(totals: Totals, contest: Contest) -> None:
    check_size(sum(each.state != "left" for each in totals.schools))
    for school in totals.schools:
        if reason := _impossible(school, totals, contest):
            text = _("The totals of %(school)s cannot be right, so nothing was loaded. %(reason)s")
            raise Cannot(text % {"school": school.name, "reason": reason})


def _impossible(school: SchoolTotals, totals: Totals, contest: Contest) -> str | None:
    latest = timezone.now() + CLOCKS_DIFFER
    if school.counted_at and school.counted_at > latest:
        return _("They are dated in the future. Check the date on both servers.")
    is_final = school.state == "final" or totals.state == "closed"
    if is_final and contest.last_day > latest.date():
        return _("They are marked final, but the contest has not ended.")
    if school.counted_at and school.counted_at.year < 2000:
        return _("They are dated long ago. Check the date on both servers.")
    if len({(row.day, row.group) for row in school.days}) < len(school.days):
        return _("They have a class’s day twice.")
    for row in school.days:
        if not contest.first_day <= row.day <= contest.last_day:
            text = _("%(day)s is not one of the contest’s days.")
        elif row.day > latest.date():
            text = _("%(day)s has not come yet.")
        elif row.stars > row.players * contest.daily_cap:
            text = _("On %(day)s there are more stars than the daily cap allows.")
        elif not _adds_up(row, contest.daily_cap):
            text = _("On %(day)s the numbers of children do not add up.")
        else:
            continue
        return text % {"day": date_format(row.day)}
    return None


def _adds_up(row: DayTotals, cap: int) -> bool:
    return (
        FEWEST_PLAYERS <= row.players <= row.members - row.short_goes
        and row.members <= MOST_IN_A_CLASS
        and row.at_cap <= row.players
        and row.stars >= row.at_cap * cap + row.players - row.at_cap
    )
