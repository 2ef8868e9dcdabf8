"""The days of a contest's first window, and of the next when it repeats."""

from calendar import monthrange
from datetime import date, timedelta
from itertools import count

from competitions.contests.between.other_schools import is_by_files
from competitions.contests.models import Contest
from competitions.roster.models import School

Window = tuple[date, date]
FRIDAY = 4
WEEKS_APART = {Contest.Repeat.WEEKLY: 1, Contest.Repeat.FORTNIGHTLY: 2}


def coming_week(school: School) -> Window:
    """Monday to Friday of this week, up to Wednesday. After that, the next week that has school."""
    today = school.today()
    monday = today - timedelta(today.weekday())
    week = (monday, monday + timedelta(FRIDAY))
    return _first_with_school(school, week, Contest.Repeat.WEEKLY, today + timedelta(2), 0)


def coming_month(school: School) -> Window:
    """This month, if two weeks of it are left. After that, the next month that has school."""
    today = school.today()
    month = (today.replace(day=1), _months_on(today, 0, to_the_end=True))
    return _first_with_school(school, month, Contest.Repeat.MONTHLY, today + timedelta(13), 0)


def next_window(contest: Contest) -> Window:
    """Windows that are all holiday are passed over, and so are any that have already ended."""
    window, school = (contest.first_day, contest.last_day), contest.school
    lasts_until = max(school.today(), contest.last_day + timedelta(1))
    if is_by_files(contest):
        # Every server must come to the same days, whatever its own holidays.
        first, last = moved_on(window, contest.repeat, 1)
    else:
        first, last = _first_with_school(school, window, contest.repeat, lasts_until, 1)
    # The 29th of January and the 28th of February both move on to the end of February.
    return max(first, contest.last_day + timedelta(1)), last


def moved_on(window: Window, repeat: str, times: int) -> Window:
    first, last = window
    if repeat == Contest.Repeat.MONTHLY:
        to_the_end = (last + timedelta(1)).day == 1
        return _months_on(first, times), _months_on(last, times, to_the_end)
    gap = timedelta(weeks=WEEKS_APART[Contest.Repeat(repeat)] * times)
    return first + gap, last + gap


def _months_on(day: date, months: int, to_the_end: bool = False) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    _weekday, days = monthrange(year, month + 1)
    return date(year, month + 1, days if to_the_end else min(day.day, days))


def _first_with_school(
    school: School, window: Window, repeat: str, lasts_until: date, start: int
) -> Window:
    holidays = list(school.holidays.filter(last_day__gte=window[0]))

    def has_school(first: date, last: date) -> bool:
        days = [first + timedelta(n) for n in range((last - first).days + 1)]
        # A half-term is often entered as Monday to Friday, so its weekend proves nothing.
        days = [day for day in days if day.weekday() <= FRIDAY] or days
        return any(not any(each.covers(day) for each in holidays) for day in days)

    windows = (moved_on(window, repeat, times) for times in count(start))
    return next(
        (start, end) for start, end in windows if end >= lasts_until and has_school(start, end)
    )
