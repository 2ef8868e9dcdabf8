"""The small made-up school in a released backup, and the facts that a restore must keep.

Version 1's code must be able to run this file, so newer features are in `later_features.py`.
"""

import csv
import io
import sqlite3
from contextlib import closing
from datetime import timedelta
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from competitions.roster.tokens import new_token
from django.db import connection
from django.utils import timezone

from competitions.demo.lessons import play_lesson
from competitions.demo.pupils import MadeUp
from competitions.demo.tournaments import add_tournaments
from competitions.lessons.joining import open_lesson
from competitions.privacy.erasure import erase
from competitions.privacy.models import RetentionSchedule
from competitions.reports.models import Display
from competitions.roster.models import Invitation, Pupil, Separation, Staff
from competitions.staff.links import invite, make_pass
from competitions.tournaments.models import Feed, Tournament
from competitions.tournaments.showing import Showing
from competitions.words.languages import load
from competitions.words.models import ClassLanguage
from competitions.words.reading import read_words
from games.dice import Dice
from tests.support.cup import Cup
from tests.support.office import client_for, export, pupils_of
from tests.support.school import (
    add_pupils,
    make_class,
    make_school,
    make_staff,
    pair_ids,
    put_on_tablets,
)

BACKUPS = Path(__file__).parents[1] / "backups/released"
PASSWORD = "three blind mice"
CLASSES = {
    "Oak": "Zoë O'Fern, Al Finch, Sam Bay, Sam Cove, Vĩnh Lake, ليلى نور, Kofi, Gone Away",
    "Elm": "Aiko Dune, Bram Tarn, Cleo Sedge, Dara Fell",
}
SPANISH = "niño casa perro gato luz hoja quince viaje fuego mesa libro"
_LATER = "tests.support.later_features"
later = find_spec(_LATER) and import_module(_LATER)


def fill_school():
    school = make_school("Hill School (made-up pupils)", "Australia/Sydney")
    head, teacher = make_staff(school, "administrator"), make_staff(school)
    head.set_password(PASSWORD)
    head.save()
    oak, elm = classes = [make_class(teacher, 0, name) for name in CLASSES]
    for ours in classes:
        add_pupils(ours, CLASSES[ours.name].split(", "))
    pupils = pupils_of(oak)
    _set_up_the_office(head, oak, pupils)
    _add_words(oak, elm)

    cast = {each.pk: MadeUp() for ours in classes for each in pupils_of(ours)}
    yesterday = timezone.now() - timedelta(days=1)
    games = ["slap-match", "spelling-bonus", "fact-check"]
    play_lesson(oak, teacher, cast, games, yesterday, Dice("released"))
    add_tournaments(head, [oak], cast)
    Cup(head, classes).on_paper()
    erase(pupils[-1], head)
    if later:
        later.add_rows(head, oak, elm, cast)
    _plan_next_year(head)
    put_on_tablets(open_lesson(elm, teacher), pair_ids(elm))


def _set_up_the_office(head, ours, pupils):
    school, today = head.school, head.school.today()
    house = school.houses.create(name="Dragon", mascot="dragon", colour="green")
    school.pupils.update(house=house)
    Pupil.objects.filter(pk=pupils[0].pk).update(source_id="00123", never_display=True, held=True)
    Separation.objects.create(first=pupils[0], second=pupils[3])
    pupils[2].absences.create(day=today - timedelta(days=3))
    pupils[2].comments.create(school_class=ours, text="Quick at sums.\nLikes “Slap Match”.")
    invite(invitation := Invitation(school=school, name="Ms Ash"), head)
    invitation.classes.add(ours)
    make_pass(ours, "Mr Cover", today + timedelta(days=5), head)
    later = today + timedelta(days=60)
    school.holidays.create(name="Break", first_day=later, last_day=later + timedelta(days=4))
    RetentionSchedule.objects.create(school=school, moves=0, audit=0)
    Display.objects.create(school=school, link=new_token())
    Feed.objects.create(school=school, link=new_token())


def _add_words(english, spanish):
    english.spelling_lists.create(words=["said", "they", "cake", "ship"])
    english.word_rules.create(word="oyclass", allowed=True)
    english.word_rules.create(word="stink", allowed=False)
    language = load(spanish.school, "Español", read_words(SPANISH, 100), known=True)
    ClassLanguage.objects.create(school_class=spanish, language=language)


def _plan_next_year(head):
    first = head.school.today() + timedelta(days=100)
    form = {"first_day": first, "last_day": first + timedelta(days=364)}
    assert client_for(head).post("/school/year/", form).status_code == 302


def facts():
    """What the school's pages and exports say, as tables with headers. None depends on the date."""
    head = Staff.objects.get(role=Staff.Role.ADMINISTRATOR)
    office, school = client_for(head), head.school
    classes = list(school.classes.order_by("pk"))
    return {
        "staff": _table(
            "username role classes",
            (
                [each.username, each.role, _class_names(each.teachings)]
                for each in school.staff.order_by("pk")
            ),
        ),
        "pupils": _table(
            "id given family source_id card classes teams",
            (
                [
                    *(each.pk, each.given, each.family, each.source_id, each.card),
                    _class_names(each.enrolments),
                    sorted(each.memberships.values_list("team__name", flat=True)),
                ]
                for each in school.pupils.order_by("pk")
            ),
        ),
        "spellings": _table(
            "class words",
            ([ours.name, each.words] for ours in classes for each in ours.spelling_lists.all()),
        ),
        **{name: _exported(office, name) for name in ("results", "progress")},
        "arithmetic": _table("pupil answers right", _arithmetic(office, classes[0])),
        "leaderboard": _table("pupil place points games", _leaderboard(office, classes[0])),
        "standings": _table(
            "tournament entrant place",
            sorted(
                [each.name, line.entrant, line.place]
                for each in school.tournaments.exclude(status=Tournament.Status.PLANNED)
                for line in Showing(each).standings
            ),
        ),
        **(later.facts(lambda name: _exported(office, name)) if later else {}),
    }


def assert_same_facts(found, expected):
    """Compares only the expected columns, since a later release may have added more."""

    def records(table, columns):
        header, *rows = table
        return [{name: row[header.index(name)] for name in columns} for row in rows]

    for name, table in expected.items():
        assert len(table) > 1
        assert records(found[name], table[0]) == records(table, table[0]), name


def restore_into_ours(backup, run, database_url, tmp_path):
    """Restores a backup into the test's database with the real command. Returns the JSON it
    printed.
    """
    sqlite = connection.vendor == "sqlite"
    done = run("restore", backup, "--json", **({} if sqlite else {"DATABASE_URL": database_url}))
    assert done.returncode == 0, done.stderr
    if sqlite:
        # A restore replaces the file, which this process has open.
        connection.ensure_connection()
        with closing(sqlite3.connect(tmp_path / "data/oyclass.sqlite3")) as restored:
            restored.backup(connection.connection)
    return done.stdout


def _table(header, rows):
    return [header.split(), *rows]


def _class_names(rows):
    return sorted(rows.values_list("school_class__name", flat=True))


def _exported(office, name):
    header, *rows = csv.reader(io.StringIO(export(office, name).decode("utf-8-sig"), newline=""))
    return [header, *sorted(rows)]


def _arithmetic(office, ours):
    lines = office.get(f"/classes/{ours.pk}/arithmetic/?period=all").context["lines"]
    return sorted([e.pupil.pk, e.overall.answers, e.overall.right] for e, *_ in lines if e.pupil)


def _leaderboard(office, ours):
    boards = office.get(f"/classes/{ours.pk}/leaderboard/?period=all").context["boards"]
    return sorted([each.who.pk, each.place, each.points, each.games] for each in boards.pupils)
