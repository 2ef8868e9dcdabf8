"""Erasing a child removes them everywhere, and leaves everyone else's results."""

import json
import logging
import re

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from competitions.exports.kinds import EXPORT_KINDS
from competitions.lessons.joining import open_lesson
from competitions.matches.models import Seat
from competitions.privacy.erasure import honour_ledger
from competitions.privacy.inventory import INVENTORY
from competitions.privacy.ledger import write_down
from competitions.roster.grouping import mark_absent
from competitions.roster.models import Pupil, Separation, Team
from oyclass.logs import Plain
from tests.support.cup import Cup, finish_games
from tests.support.office import body, export, pupils_of, rows, unzipped
from tests.support.record import attempt, record
from tests.support.routes import addresses
from tests.support.school import make_class, pair_ids, put_on_tablets, start
from tests.support.server import ROOT, read_apart

TRACES = re.compile("Xanthe|Quillfeather|Quilfether|S-77031", re.IGNORECASE)


@pytest.fixture
def child(office, school_class, teacher):
    """A child with data in every place that can hold a child's data."""
    child, partner, third = pupils_of(school_class)[:3]
    Pupil.objects.filter(pk=child.pk).update(
        given="Xanthe", family="Quilfether", source_id="S-77031"
    )
    roster = "Student ID,Name,Class\nS-77031,Xanthe Quillfeather,Oak\n"
    office.post("/school/import/", {"names": roster, "rename": "on", "confirm": ""})
    child.refresh_from_db()
    assert child.family == "Quillfeather"
    Team.objects.filter(memberships__pupil=child).update(name="Xanthe's Foxes")
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0), attempt(0, False)])
    put_on_tablets(lesson := open_lesson(school_class, teacher), pair_ids(school_class))
    start(lesson, "slap-match", in_teams=True)
    finish_games(lesson)
    office.post(f"/lessons/{lesson.pk}/end/")
    partner.comments.create(school_class=school_class, text="Works well with Xanthe.")
    child.comments.create(school_class=school_class, text=f"Xanthe helps {partner.given}.")
    Separation.objects.create(first=child, second=third)
    return child


@pytest.fixture
def cup(child, school_class, teacher):
    cup = Cup(teacher, [school_class], kind="pupils", name="The XANTHE QUILLFEATHER Cup")
    cup.on_paper()
    table = cup.fixtures()[0]
    order = [each.entrant.seed for each in table.placings.order_by("-place")]
    form = cup.result(table, order) | {"reason": "Xanthe had it right", "do": "save"}
    cup.confirm(f"tables/{table.pk}/", **form)
    return cup


def erase(office, pupil):
    return office.post(f"/school/pupils/{pupil.pk}/erase/", {"sure": "on"}, follow=True)


def tables_that_name_them():
    with connection.cursor() as cursor:

        def text(table):
            cursor.execute(f'SELECT * FROM "{table}"')
            return str(cursor.fetchall())

        names = connection.introspection.table_names()
        return {each.removeprefix("competitions_") for each in names if TRACES.search(text(each))}


def test_the_name_is_in_no_table_log_or_export_file(
    transactional_db, cup, child, office, settings, caplog
):
    for kind in EXPORT_KINDS:
        export(office, kind)
    assert tables_that_name_them() == {
        *("pupil", "import", "team", "seat", "comment", "tournament", "change", "result")
    }
    with caplog.at_level(logging.INFO):
        assert "has been erased" in erase(office, child).text
    assert tables_that_name_them() == set()
    assert not TRACES.search(caplog.text + office.get("/school/log/").text)
    assert list(settings.DATA_DIR.glob("exports/*")) == []
    files = [each for each in settings.DATA_DIR.glob("*") if each.is_file()]
    assert [f.name for f in files if TRACES.search(read_apart(f).decode("latin-1"))] == []
    for kind in EXPORT_KINDS:
        data = export(office, kind)
        parts = unzipped(data).values() if data.startswith(b"PK") else [data]
        assert not any(TRACES.search(each.decode()) for each in parts)


def test_partners_the_team_and_the_class_keep_their_results(child, office, school_class):
    def figures():
        boards = office.get(f"/classes/{school_class.pk}/leaderboard/").context["boards"]
        lines = office.get(f"/classes/{school_class.pk}/arithmetic/").context["lines"]
        return (
            {each.who.pk: (each.points, each.games) for each in boards.pupils if each.who != child},
            {each.who.pk: (each.points, each.games) for each in boards.teams},
            [(e.overall.right, e.overall.answers) for e, *_ in lines if e.pupil != child],
        )

    before = figures()
    erase(office, child)
    assert figures() == before
    assert (len(before[1]), before[2][0]) == (2, (1, 2))
    assert not child.attempts.exists()


@pytest.mark.parametrize("fate", ["moved", "archived", "erased", "merged"])
@pytest.mark.long
def test_case_15_every_page_and_export_still_works(
    cup, child, office, administrator, teacher, fate
):
    ours, other = child.enrolments.get().school_class, make_class(teacher, 2, "Elm")
    if fate == "moved":
        office.post(f"/classes/{ours.pk}/pupils/{child.pk}/", {"move": other.pk})
    elif fate == "archived":
        office.post(f"/school/pupils/{child.pk}/", {"archive": ""})
    elif fate == "erased":
        erase(office, child)
    else:
        twin = pupils_of(other)[0]
        office.post(f"/school/pupils/{child.pk}/merge/{twin.pk}/", {"keep": twin.pk})
    assert child not in pupils_of(ours)
    cup.on_paper()
    cup.do("open")
    cup.join(cup.round.lobby.lesson)
    paths = [*addresses(open_lesson(ours, teacher), cup, administrator).values()]
    paths += [f"{cup.url}entrants/{pk}/" for pk in cup.seeds.values()]
    paths += [f"{cup.url}paper/{each}/" for each in ("standings", "certificates")]
    paths += [f"/classes/{ours.pk}/{page}/?pupil={child.pk}" for page in ("arithmetic", "families")]
    assert sum(office.get(path).status_code == 200 for path in paths) > 65
    assert all(export(office, kind) for kind in EXPORT_KINDS)
    names = {row["given"] for row in rows(export(office, "results"))}
    assert ("Xanthe" in names) == (fate in ("moved", "archived"))


def test_a_hold_or_an_open_lesson_blocks_it(child, office, school_class, teacher):
    record_page = f"/school/pupils/{child.pk}/"
    office.post(record_page, {"held": "yes"})
    assert "There is a hold" in erase(office, child).text
    office.post(record_page, {"held": "no"})
    put_on_tablets(lesson := open_lesson(school_class, teacher), pair_ids(school_class))
    start(lesson, "slap-match")
    assert "still open" in erase(office, child).text
    assert honour_ledger() == 0
    assert Pupil.objects.get(pk=child.pk).given == "Xanthe"


def test_their_card_and_their_page_are_gone(child, office):
    erase(office, child)
    assert Client().get(f"/card/{child.card}/").status_code == 404
    assert office.get(f"/school/pupils/{child.pk}/").status_code == 404


def test_a_crash_after_the_ledger_was_written_is_finished_later(child):
    write_down([child.uid])
    assert [honour_ledger(), honour_ledger()] == [1, 0]
    assert tables_that_name_them() == set()


def test_a_name_that_is_also_a_classmates_or_the_class_s_is_left_in_what_was_typed(
    office, school_class
):
    child, namesake = pupils_of(school_class)[:2]
    Pupil.objects.filter(pk=child.pk).update(given="Sam", family="Oak")
    Pupil.objects.filter(pk=namesake.pk).update(given="Sam")
    namesake.comments.create(school_class=school_class, text="Sam of Oak sits by Sam Oak.")
    erase(office, child)
    school_class.refresh_from_db()
    assert (school_class.name, namesake.comments.get().text) == ("Oak", "Sam of Oak sits by ….")


def test_nicknames_are_shown_first_and_then_taken_out(office, school_class, teacher):
    child, friend = pupils_of(school_class)[:2]
    (stranger,) = pupils_of(elm := make_class(teacher, 1, "Elm"))
    friend.comments.create(school_class=school_class, text="Helps Ziggy, Zed and Given001.")
    stranger.comments.create(school_class=elm, text="Ziggy knows Ziggy Family000.")
    url = f"/school/pupils/{child.pk}/erase/"
    form = {"sure": "on", "nicknames": "ziggy, Zed,, Given001"}
    shown = office.post(url, form)
    assert "Helps …, … and Given001." in shown.text
    assert not Pupil.objects.filter(erased=True).exists()
    office.post(url, form | {"searched": shown.context["searched"]})
    assert friend.comments.get().text == "Helps …, … and Given001."
    assert stranger.comments.get().text == "Ziggy knows …."


def test_a_childs_copy_has_their_record_and_nothing_of_another_child(child, office, school_class):
    Seat.objects.exclude(name="").update(name="Given001 and Xanthe")
    files = unzipped(body(office.get(f"/school/pupils/{child.pk}/copy/")))
    about = json.loads(files["pupil.json"])
    assert (about["source_id"], about["comments"]) == ("S-77031", ["Xanthe helps …."])
    assert about["children_kept_apart_from"] == 1
    assert [len(rows(files[f"{name}.csv"])) for name in ("attempts", "results")] == [2, 2]
    assert not re.search(rb"Given0|Family0", b"".join(files.values()))
    assert child.card.encode() not in files["pupil.json"]


def test_erasing_and_merging_know_every_table_that_points_at_a_pupil():
    relations = (each for each in Pupil._meta.get_fields(include_hidden=True) if each.one_to_many)
    assert {each.related_model.__name__ for each in relations} == {
        *("StoredLevel", "Pin", "ChosenSkills", "PaperScore"),
        *("Assignment", "GroupMember", "PracticeSession", "Unlock"),
        *("Absence", "Attempt", "Attendance", "AuditEntry", "Comment", "Credit", "Enrolment"),
        *("Member", "Membership", "RecordRequest", "Seat", "Separation", "Sitting"),
    }


def test_the_page_of_what_is_stored_lists_every_table(signed_in):
    models = (
        m for app in ("competitions", "sessions") for m in apps.get_app_config(app).get_models()
    )
    assert sorted(m.__name__ for m in models) == sorted(
        n for k in INVENTORY for n in k.models.split()
    )
    page = signed_in.get("/privacy/").text
    assert all(str(each.title) in page for each in INVENTORY)
    assert "compliant" not in page + (ROOT / "docs/office/privacy.md").read_text("utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "Internal Server Error: /card/Xanthe-secret/",
        "<WebRequest method=GET uri=/reset/4/Xanthe-secret/ clientproto=HTTP/1.1> was killed",
        "uri=/school/pupils/?q=Xanthe took too long",
        "duplicate key\nDETAIL:  Key (given)=(Xanthe) already exists.",
    ],
)
def test_a_log_line_loses_its_tokens_searches_and_quoted_rows(line):
    written = Plain().format(logging.makeLogRecord({"msg": line}))
    assert written.startswith(line[:12])
    assert "Xanthe" not in written


def test_only_a_nameless_sitting_and_the_log_still_point_at_an_erased_child(child, office):
    def pointing():
        links = (e for e in Pupil._meta.get_fields(include_hidden=True) if e.auto_created)
        return {
            each.related_model.__name__
            for each in links
            if each.is_relation
            and each.related_model.objects.filter(**{each.field.name: child}).exists()
        }

    mark_absent(child, True)
    assert pointing() >= {"Absence", "Attendance", "Credit", "Membership", "Separation"}
    erase(office, child)
    assert pointing() == {"AuditEntry", "Sitting"}
