"""Times a child's own page in the school of a million attempts that reports.py builds.

    uv run python -m tests.benchmarks.own_page

The class also gets a year of weekly lists, set checks and daily practice. One child's page is timed
as the median of nine requests, at school and at home. Each classmate's very first visit is then
timed once. reports.py prints these figures too.
"""

from datetime import timedelta
from statistics import median

from tests.benchmarks.school import page_ms, seconds, set_up

WEEKS = 38
WORDS = "said they friend because people water laugh bird cloud again"


def add_a_year(ours):
    """Adds a year of weekly lists and checks, and of daily practice by every child."""
    from competitions.practice.models import PracticeSession
    from competitions.practice.work import set_check

    today, pupils = ours.school.today(), list(ours.enrolled().values_list("pupil", flat=True))
    for day in (today - timedelta(weeks=week) for week in range(WEEKS)):
        ours.spelling_lists.create(words=WORDS.split(), starts_on=day)
        set_check(ours, "fact-check", day, day + timedelta(days=6))
    days = [today - timedelta(days=ago) for ago in range(1, 7 * WEEKS)]
    PracticeSession.objects.bulk_create(
        PracticeSession(
            pupil_id=pupil, school_class=ours, day=day, activities=[], finished_at=f"{day}T09:00Z"
        )
        for day in days
        for pupil in pupils
    )


def measure_own_page(ours):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from tests.support.office import pupils_of
    from tests.support.own import browser_of, open_home

    add_a_year(ours)
    child, *others = pupils_of(ours)
    open_home(ours.school, child)
    for place, at_home in (("at school", False), ("at home", True)):
        client = browser_of(child, ours, at_home)
        ms = page_ms(client, "/me/", 9)
        with CaptureQueriesContext(connection) as queries:
            client.get("/me/")
        print(f"  a child's page, {place}: {ms:.0f} ms, {len(queries)} queries")
    # These children have not opened the page before, so this times filling its caches too.
    clients = [browser_of(each, ours) for each in others]
    first = [1000 * seconds(lambda each=each: each.get("/me/")) for each in clients]
    print(f"  each child's first opening: {median(first):.0f} ms, and at most {max(first):.0f}")


def main():
    set_up()
    from tests.benchmarks.reports import fill_school

    measure_own_page(fill_school()[2])


if __name__ == "__main__":
    main()
