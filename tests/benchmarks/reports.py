"""Times the reports in a school with a million attempts, and then in one ten times the size.

    uv run python -m tests.benchmarks.reports [small]

A class of 25 simulated pupils plays five lessons, which are repeated in earlier weeks until it has
50,000 attempts. That record is copied to make 20 classes, and then 200, unless `small` is given.
Each report covers all dates. Its time is the median of nine requests through Django's test client.
"""

import sys

from tests.benchmarks.own_page import measure_own_page
from tests.benchmarks.school import page_ms, set_up

CLASSES = 20
ATTEMPTS = 1_000_000
PAGES = ("arithmetic", "spelling", "standards", "next", "families")


def copy_attempts(where, **changes):
    """Inserts the attempts that match again, with some columns changed. All of it is SQL."""
    from django.db import connection

    from competitions.matches.models import Attempt

    names = [each.column for each in Attempt._meta.concrete_fields if not each.primary_key]
    values = ", ".join(changes.get(name, f'a."{name}"') for name in names)
    columns = ", ".join(f'"{name}"' for name in names)
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO competitions_attempt ({columns}) SELECT {values} {where}")


def add_classes(teacher, model, count):
    """Copies the model class's answers to new classes, stored in date order as in a real school."""
    from django.db import connection

    from tests.support.school import make_class

    def pupils(ours):
        return sorted(ours.enrolled().values_list("pupil", flat=True))

    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE twin (was INTEGER, pupil INTEGER, class INTEGER)")
        for _ in range(count):
            ours = make_class(teacher, len(pupils(model)))
            twins = zip(pupils(model), pupils(ours), strict=True)
            cursor.executemany(
                "INSERT INTO twin VALUES (%s, %s, %s)", [(*t, ours.pk) for t in twins]
            )
        copy_attempts(
            "FROM competitions_attempt a JOIN twin ON twin.was = a.pupil_id ORDER BY a.day",
            pupil_id="twin.pupil",
            school_class_id="twin.class",
        )
        cursor.execute("DROP TABLE twin")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return ours


def measure(client, ours):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from competitions.matches.models import Attempt

    print(f"{Attempt.objects.count():,} attempts, {ours.attempts.count():,} of them in this class")
    pupil = ours.enrolled().first().pupil_id
    paths = [f"{each}/?period=all" for each in PAGES]
    for path in (*paths, *(f"{each}&pupil={pupil}" for each in paths[:2])):
        ms = page_ms(client, f"/classes/{ours.pk}/{path}", 9)
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/classes/{ours.pk}/{path}")
        print(f"  {path}: {ms:.0f} ms, {len(queries)} queries")


def fill_school():
    """Returns the administrator, the class that really played, and that class's last copy."""
    from competitions.matches.models import Attempt
    from tests.support.school import make_school, make_staff
    from tests.tools.weaknesses import PLANTED, simulate

    teacher = make_staff(make_school(), "administrator")
    # Five lessons are really played, and then repeated in earlier weeks to make a year.
    simulate(teacher, [*PLANTED, "", ""] * 5, 5, "benchmark")
    model, last, weeks = teacher.school.classes.get(), Attempt.objects.latest("pk").pk, 0
    while (missing := ATTEMPTS // CLASSES - Attempt.objects.count()) > 0:
        weeks += 5
        earlier = {"week": f"a.week - {weeks}", "day": f"date(a.day, '-{7 * weeks} days')"}
        copy_attempts(
            f"FROM competitions_attempt a WHERE a.id <= {last} LIMIT {missing}", **earlier
        )
    return teacher, model, add_classes(teacher, model, CLASSES - 1)


def main():
    set_up()
    from tests.support.office import client_for

    teacher, model, ours = fill_school()
    client = client_for(teacher)
    measure(client, ours)
    print(f"  the overview: {page_ms(client, '/school/reports/?period=all', 3):.0f} ms")
    measure_own_page(ours)
    if "small" not in sys.argv:
        measure(client, add_classes(teacher, model, 9 * CLASSES))


if __name__ == "__main__":
    main()
