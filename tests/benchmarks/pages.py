"""Times every page in a school of 200 classes and 100 tournaments, and its largest forms.

    uv run python -m tests.benchmarks.pages [--keep FILE] [--only PATTERN] [--runs 3] [--json]

The school has 199 classes of 28 and one of 300. One class really plays seven lessons, and each
other class gets a copy, which makes about a million attempts. In the class of 300, only 28 pupils
have answers. Of the tournaments, 92 are small and mix the kinds, formats and states. Six have 1,000
entrants, one in each format, and two have every class. Building it takes a minute or two, and
--keep saves it for the next run.

Every route is fetched through Django's test client, as an administrator and as a teacher, and the
public ones by their real links. So are the pages of the largest class and of each large tournament,
and the school's pages with a plan for the new year and after it. Each figure is the median of three
requests. The forms that reach the most rows are sent once, and so is Start for 30 tablets of
Educator Bonus in each of three lessons.

It prints each request's time, processor time, longest hold on SQLite's write lock, queries, bytes
and form fields, slowest first. The lock matters because children's moves wait for it.
tests/pages/test_growth.py checks that no page's queries grow with the school.
"""

import argparse
import gc
import json
import re
import shutil
import time
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

from tests.benchmarks.school import set_up

CLASSES, CLASS_SIZE, TOURNAMENTS, LESSONS = 200, 28, 100, 7
TABLETS = 30
# Classes, kind of entrant, format and state. Those of pupils and of pairs have 1,000 entrants.
LARGE = [
    (36, "pupils", "swiss", "in a lobby"),
    (36, "pupils", "mixer", "finished"),
    (36, "pupils", "round-robin", "drawn"),
    (36, "pupils", "knockout", "finished"),
    (36, "pupils", "groups", "drawn"),
    (72, "pairs", "heats", "in a lobby"),
    (CLASSES, "classes", "knockout", "drawn"),
    (CLASSES, "houses", "round-robin", "planned"),
]


def play_lessons(ours):
    from django.utils import timezone

    from competitions.demo.lessons import play_lesson
    from games.dice import Dice

    for week in range(LESSONS):
        games = [("educator-bonus", "fact-check"), ("slapspell", "word-check")][week % 2]
        at = timezone.now() - timedelta(weeks=LESSONS - week)
        play_lesson(ours, ours.teachings.get().staff, {}, games, at, Dice("pages", week))


def copy_lessons(played, copies):
    """Copies the first class's record to the classes after it, whose ids rise in equal steps."""
    from django.db import connection

    from competitions.lessons.models import Lesson
    from competitions.matches.models import Attempt, Credit, Match, Result, Seat, Sitting
    from competitions.roster.models import Pupil, SchoolClass, Staff, Team

    record = (Lesson, Match, Seat, Sitting, Result, Credit, Attempt)
    steps = {SchoolClass: 1, Staff: 1, Pupil: CLASS_SIZE, Team: played.teams.count()}
    steps |= {model: model.objects.latest("pk").pk for model in record}

    def value(field):
        step = steps.get(field.model if field.primary_key else field.related_model)
        change = f" + n * {step}" if step else " || n" if field.unique else ""
        return f'"{field.column}"{change}'

    with connection.cursor() as cursor:
        for model in record:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(f'"{each.column}"' for each in fields)
            cursor.execute(
                f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION SELECT n + 1 FROM copies "
                f"WHERE n < {copies}) INSERT INTO {table} ({columns}) "
                f"SELECT {', '.join(map(value, fields))} FROM copies, {table}"
            )


def build():
    from django.db import connection, transaction

    from competitions.roster.models.classes import MOST_PUPILS
    from competitions.tournaments.models.tournaments import MOST_ENTRANTS
    from tests.support.school import make_school, make_staff
    from tests.support.whole_school import add_classes, add_tournament, sorts

    with transaction.atomic():
        school = make_school()
        school.terms.update(first_day=school.today() - timedelta(weeks=LESSONS + 1))
        school.tablets = 500
        school.save()
        head = make_staff(school, "administrator")
        classes = add_classes(school, [CLASS_SIZE] * (CLASSES - 1) + [MOST_PUPILS])
        play_lessons(classes[0])
        copy_lessons(classes[0], CLASSES - 1)
        for count, *sort in LARGE:
            played = 1 if sort[1] == "heats" else 3
            add_tournament(head, classes[:count], *sort, played, MOST_ENTRANTS)
        for n, sort in enumerate(sorts()[: TOURNAMENTS - len(LARGE)]):
            add_tournament(head, classes[2 * n :][: 2 + (sort[0] == "classes")], *sort)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def measuring(figures):
    """Fills in the time, the queries, and the longest that the write lock was held."""
    from django.db import connection

    queries, begun, held, commit = [], [], [(0, 0)], connection.commit

    def clocks():
        return 1000 * time.perf_counter(), 1000 * time.process_time()

    def since(start):
        return tuple(round(now - then, 1) for now, then in zip(clocks(), start, strict=True))

    def note_query(execute, sql, *rest):
        queries.append(sql)
        if sql.startswith("BEGIN"):
            begun.append(clocks())
        return execute(sql, *rest)

    def note_commit():
        commit()
        held.append(since(begun.pop()))

    with connection.execute_wrapper(note_query), patch.object(connection, "commit", note_commit):
        start = clocks()
        yield
        figures["ms"], figures["cpu_ms"] = since(start)
    figures["lock_ms"], figures["lock_cpu_ms"] = max(held)
    figures["queries"] = len(queries)


def measure(name, send, runs=1):
    """The median of each figure."""
    found = [{} for _ in range(runs)]
    for figures in found:
        with measuring(figures):
            response = send()
    page = b"" if response.streaming else response.content
    fields = len(re.findall(rb"<(?:input|select|textarea)\b", page))
    middle = {key: median(each[key] for each in found) for key in found[0]}
    return dict(name=name, status=response.status_code, bytes=len(page), fields=fields, **middle)


def starts(head):
    """Yields three Starts of Educator Bonus. The first also works out every child's level."""
    from competitions.lessons.joining import open_lesson
    from competitions.matches.starting import end_lesson
    from competitions.pages.game_form import GameForm
    from games.registry import GAMES
    from tests.support.school import pair_ids, put_on_tablets

    ours = head.school.classes.order_by("pk")[1]
    newcomers = head.school.classes.latest("pk").enrolled()[: 2 * TABLETS - CLASS_SIZE]
    for pair, each in enumerate(newcomers, 2 * CLASS_SIZE):
        ours.enrolments.create(pupil=each.pupil, joined_on=each.joined_on, pair=pair // 2)
    form = GameForm(GAMES["educator-bonus"], ours.grade, ours.school).as_posted({})
    form = {name: value for name, value in form.items() if value is not None}
    for time_of in ("first", "second", "third"):
        lesson = open_lesson(ours, head)
        put_on_tablets(lesson, pair_ids(ours))
        name = f"Start for {TABLETS} tablets, the {time_of} time"
        yield name, f"/lessons/{lesson.pk}/", form | {"game": "educator-bonus"}
        assert lesson.matches.get().seats.count() == TABLETS
        end_lesson(lesson)


def forms(head, client, tour):
    """Yields the name, path and fields of the forms that reach the most rows."""
    from tests.support.cup import USUAL
    from tests.support.tabs import Tab

    school, today = head.school, head.school.today()
    yield from starts(head)
    everyone = {"classes": list(school.classes.values_list("pk", flat=True)), "kind": "classes"}
    yield "a tournament of all classes", "/tournaments/new/", USUAL | everyone
    holiday = {"name": "Break", "first_day": today, "last_day": today + timedelta(days=7)}
    yield "a holiday", "/calendar/", holiday | {"add": ""}
    yield "the new year's plan", *Tab(client, "/school/year/").request("Preview")
    tour.clear_the_way()
    yield "the new year", *Tab(client, "/school/year/preview/").request("Start the new year")
    yield "undoing the new year", *Tab(client, "/school/year/").request("Undo the new year")


def measure_all(head, wanted, runs):
    from tests.support.office import client_for
    from tests.support.whole_school import Tour

    school, office = head.school, client_for(head)
    tournaments = school.tournaments.order_by("pk")[: len(LARGE)]
    tour = Tour(head, school.classes.earliest("pk"), tournaments[0])
    # As the server does once it has started.
    gc.freeze()
    gc.set_threshold(5000)

    def get(visits):
        for name, client, path in visits:
            if wanted(name):
                yield measure(name, partial(client.get, path), runs)

    yield from get(tour.everywhere())
    yield from get(tour.of_class(school.classes.latest("pk"), "the largest class"))
    for each in tournaments:
        yield from get(tour.of_tournament(each, each.name))
    for name, path, fields in forms(head, office, tour) if wanted("POST") else ():
        yield (row := measure(f"POST: {name}", partial(office.post, path, fields)))
        assert row["status"] == 302, row
    if wanted("with a plan") or wanted("in the new year"):
        yield from get(tour.into_the_new_year())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keep", type=Path, help="the school is read from it, or saved to it")
    parser.add_argument("--only", default="", help="a regular expression for the pages' names")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    from tests.settings import DATABASES

    database, kept = DATABASES["default"]["NAME"], options.keep and options.keep.exists()
    if kept:
        shutil.copyfile(options.keep, database)
    set_up()
    from competitions.roster.models import Staff

    if not kept:
        build()
    if options.keep and not kept:
        shutil.copyfile(database, options.keep)
    head = Staff.objects.get(role="administrator")
    rows = list(measure_all(head, re.compile(options.only).search, options.runs))
    rows.sort(key=lambda each: -each["cpu_ms"])
    if options.json:
        print(json.dumps(rows, indent=1))
        return
    print("     ms  processor  write lock  queries      bytes  fields  status")
    for each in rows:
        line = "{ms:7.0f} {cpu_ms:10.0f} {lock_ms:11.0f} {queries:8.0f} {bytes:10} {fields:7}"
        print(line.format(**each), f"{each['status']:7} ", each["name"])


if __name__ == "__main__":
    main()
