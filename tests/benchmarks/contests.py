"""Times the board of a month's contest between 20 schools and 10,000 pupils, and its counting.

    uv run python -m tests.benchmarks.contests [--schools 20] [--lessons 4] [--answers 30]

Every class has one lesson a week, in which each child gives --answers answers that earn stars. On
its other school days three of its children practise, so the board reads a row for each class and
day. A refresh recounts the scores, and is timed with one class playing, one in each school, and
none. It fails if the board's page misses its target.
"""

import argparse
from datetime import timedelta
from statistics import median

from tests.benchmarks.reports import copy_attempts
from tests.benchmarks.school import page_ms, seconds, set_up

CLASSES, PUPILS, DAYS = 20, 25, 28
TARGET_MS = 300


def add_school(number, since):
    """Returns its classes."""
    from competitions.roster.models import Enrolment, Pupil, SchoolClass
    from tests.support.school import make_school

    school = make_school(f"School {number}")
    classes = SchoolClass.objects.bulk_create(
        SchoolClass(school=school, name=f"Class {n}") for n in range(CLASSES)
    )
    pupils = Pupil.objects.bulk_create(
        Pupil(school=school, given=f"Given{n}") for n in range(CLASSES * PUPILS)
    )
    Enrolment.objects.bulk_create(
        Enrolment(pupil=pupil, school_class=classes[n // PUPILS], joined_on=since)
        for n, pupil in enumerate(pupils)
    )
    return classes


def add_answers(classes, first_day, lessons, answers):
    """Makes every answer by copying one, in SQL."""
    from django.db import connection

    from tests.support.contest import earn

    (model,) = earn(classes[0], [1], first_day)
    source = f"""
        FROM competitions_enrolment e CROSS JOIN competitions_attempt a CROSS JOIN (
            WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {answers})
            SELECT n FROM up
        ) up WHERE a.id = {model.pk}"""
    for passed in range(DAYS):
        if passed % 7 < 5:
            in_lesson = f"e.school_class_id % 5 = {passed % 7} AND {passed // 7} < {lessons}"
            copy_attempts(
                f"{source} AND ({in_lesson} OR (e.pupil_id + {passed}) % {PUPILS} < 3)",
                pupil_id="e.pupil_id",
                school_class_id="e.school_class_id",
                day=f"'{first_day + timedelta(passed)}'",
                stars=f"1 + (e.pupil_id * 7 + e.school_class_id * {passed} + up.n * 3) % 17",
            )
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--schools", type=int, default=20)
    parser.add_argument("--lessons", type=int, default=4)
    parser.add_argument("--answers", type=int, default=30)
    given = parser.parse_args()
    set_up()
    from django.utils import timezone

    from competitions.contests.models import SideDay
    from competitions.contests.refreshing import count_again
    from competitions.contests.running import close, run_contests
    from competitions.contests.sides import school_side
    from competitions.matches.models import Attempt
    from competitions.roster.models import Pupil
    from tests.support.contest import earn, make_contest
    from tests.support.office import client_for
    from tests.support.school import make_staff

    # The last school day of the four weeks is today.
    first_day = timezone.now().date() - timedelta(DAYS - 3)
    schools = [add_school(n, first_day) for n in range(given.schools)]
    host = schools[0][0].school
    contest = make_contest(host, between="schools", first_day=first_day, days=DAYS, best_days=4)
    for classes in schools[1:]:
        school_side(contest, classes[0].school).save()
    add_answers(schools[0], first_day, given.lessons, given.answers)
    count_again(contest)
    everything = seconds(run_contests)
    print(
        f"{given.schools} schools, {Pupil.objects.count():,} pupils, "
        f"{Attempt.objects.count():,} answers, {SideDay.objects.count():,} stored days"
    )
    board = page_ms(client_for(make_staff(host, "administrator")), f"/contests/{contest.pk}/")
    print(f"  the board's page: {board:.0f} ms (target {TARGET_MS})")

    def refresh_after(playing):
        for ours in playing:
            earn(ours, 1)
        return 1000 * seconds(run_contests)

    in_lessons = [next(c for c in classes if c.pk % 5 == 4) for classes in schools]
    for name, playing in (
        ("one class is playing", in_lessons[:1]),
        ("a class of each school is playing", in_lessons),
        ("nothing has changed", []),
    ):
        print(f"  a refresh when {name}: {median(refresh_after(playing) for _ in range(7)):.0f} ms")
    print(f"  counting every day: {everything:.1f} s")
    print(f"  closing: {seconds(lambda: close(contest)):.1f} s")
    if board > TARGET_MS:
        raise SystemExit("The board is too slow.")


if __name__ == "__main__":
    main()
