"""Times the first and the last page of 1,000 rows of each of the API's lists.

    uv run python -m tests.benchmarks.api [small]

It uses the school of a million attempts that reports.py builds, and adds a result for every ten
attempts and 2,000 rows of everything else. `small` has a fiftieth of the attempts. Each time is the
median of five requests through Django's test client. It fails if one misses the target.
"""

import sys
from statistics import median

from tests.benchmarks import reports
from tests.benchmarks.school import seconds, set_up

TARGET_MS = 300
ROWS = 2000


def copy_results(count):
    """Copies the results that were really played, over a year, until there are `count`."""
    from django.db import connection

    from competitions.matches.models import Credit

    names = [each.column for each in Credit._meta.concrete_fields if not each.primary_key]
    columns = ", ".join(f'"{name}"' for name in names)
    values = columns.replace('"day"', "date(day, %s)")
    last, days = Credit.objects.latest("pk").pk, 0
    with connection.cursor() as cursor:
        while (missing := count - Credit.objects.count()) > 0:
            days = (days + 1) % 365
            cursor.execute(
                f"INSERT INTO competitions_credit ({columns}) SELECT {values} "
                f"FROM competitions_credit WHERE id <= {last} LIMIT {missing}",
                [f"-{days} days"],
            )


def copies(row, count):
    """Stores copies of a row. Each unique field takes its default."""
    model = type(row)
    same = {e.attname: getattr(row, e.attname) for e in model._meta.concrete_fields if not e.unique}
    return model.objects.bulk_create(model(**same) for _ in range(count))


def fill_school():
    """Returns the school, and the paths to time."""
    from competitions.roster.models import Pupil
    from competitions.tournaments.models import Round
    from tests.support.contest import make_contest
    from tests.support.whole_school import add_classes, add_tournament

    head, _model, ours = reports.fill_school()
    school = head.school
    copy_results(reports.ATTEMPTS // 10)
    classes = add_classes(school, [25] * (ROWS // 25))
    large = add_tournament(head, classes[:40], "pupils", "knockout", "finished")
    contest = make_contest(school)
    copies(contest, ROWS)
    played = large.rounds.first()
    Round.objects.bulk_create(
        Round(tournament=each, number=number, starts_at=played.starts_at)
        for each in copies(large, ROWS)
        for number in range(1, 5)
    )
    copies(ours, ROWS - school.classes.count())
    copies(Pupil(school=school, erased=True, archived_on=school.today()), ROWS)
    return school, [
        *("classes", "pupils", "erasures", "results", "results?from=2000-01-01"),
        *("progress", "progress?from=2000-01-01", f"classes/{ours.pk}/progress"),
        *("tournaments", f"tournaments/{large.pk}/standings"),
        *("contests", f"contests/{contest.pk}/standings"),
    ]


def main():
    set_up()
    from competitions.api.models import ApiCall
    from competitions.jobs.pulse import note_pulse
    from competitions.matches.models import Attempt
    from tests.support.api import Script

    if "small" in sys.argv:
        reports.CLASSES, reports.ATTEMPTS = 2, reports.ATTEMPTS // 50
    school, paths = fill_school()
    client, slowest = Script(school).client, 0

    def get(url):
        # As if the worker were running, and the throttle's minute had passed.
        note_pulse()
        ApiCall.objects.all().delete()
        answers = []
        took = seconds(lambda: answers.append(client.get(url)))
        return 1000 * took, answers[0].json()

    print(f"{Attempt.objects.count():,} attempts")
    for path in paths:
        url, full, rows = f"/api/v1/{path}", [], 0
        while url:
            page = get(url)[1]
            full += [url] if len(page["items"]) == 1000 or not full else []
            url, rows = page["next"], rows + len(page["items"])
        first, last = (median(get(each)[0] for _ in range(5)) for each in (full[0], full[-1]))
        print(f"  {path}: {rows:,} rows; first page {first:.0f} ms, last full page {last:.0f} ms")
        slowest = max(slowest, first, last)
    print(f"The slowest took {slowest:.0f} ms, against a target of {TARGET_MS}")
    sys.exit(slowest >= TARGET_MS)


if __name__ == "__main__":
    main()
