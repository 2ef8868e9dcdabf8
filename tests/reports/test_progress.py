"""The progress reports, read as their readers read them."""

import csv
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace
from python_calamine import CalamineWorkbook

from competitions.demo.school import ensure_demo_school
from competitions.demo.term import play_next_week
from competitions.lessons.joining import open_lesson
from competitions.live import changes, snapshot
from competitions.live.protocol import SetLesson, TakeCheck
from competitions.matches.models import Attempt, Credit, Match
from competitions.matches.words import record_meant
from competitions.reports.models import Comment
from competitions.roster.grouping import leave_class
from competitions.roster.models import Pupil, School, SchoolClass, Staff
from competitions.tournaments.models import Visit
from tests.support.classroom import game_form
from tests.support.office import export, rows
from tests.support.record import attempt, record, spelled
from tests.support.school import make_class, make_school, make_staff, pair_ids, put_on_tablets
from tests.tools.weaknesses import PLANTED, simulate, tally

PAGES = ("arithmetic", "spelling", "standards", "families", "next")


def table(client, ours, page, figure, **query):
    response = client.get(f"/classes/{ours.pk}/{page}/", {"figure": figure, "file": "csv"} | query)
    return list(csv.reader(response.content.decode("utf-8-sig").splitlines()))[1:]


def crossing(seat, correct):
    return attempt(seat, correct, answer="8 + 5", value="13", target="13" if correct else "12")


@pytest.fixture
def alone(school_class):
    """Two children who each have a tablet."""
    return [pair[:1] for pair in pair_ids(school_class)[:2]]


def test_a_heatmap_counts_a_shared_answer_once_and_shows_the_answers_behind_it(
    signed_in, school_class
):
    pairs = pair_ids(school_class)
    record(school_class, pairs[:2], (1, 2), [crossing(0, ok) for ok in (True, False, False)])
    assert table(signed_in, school_class, "arithmetic", "addition") == [
        ["5 + 8", "Worth a check", "1", "3", "3", "0", "0", "2"]
    ]
    assert table(signed_in, school_class, "arithmetic", "slips")[0][:2] == ["Off by one", "2"]
    behind = table(
        signed_in, school_class, "arithmetic/fact", "answers", fact="8 + 5", pupil=pairs[0][1]
    )
    assert [(row[3], row[6]) for row in behind] == [("8 + 5 = 12", "Shared")] * 2 + [
        ("8 + 5 = 13", "Shared")
    ]


def test_two_cards_that_miss_ten_count_against_the_bonds_to_ten(signed_in, school_class, alone):
    made = attempt(0, answer="6 + 4", value="10", target="10")
    missed = attempt(0, False, answer="6 + 3", value="9", target="10")
    other = attempt(0, answer="2 + 3", value="5", target="5")
    record(school_class, alone, (1, 2), [made] * 4 + [missed] * 8 + [other] * 10)
    page = signed_in.get(f"/classes/{school_class.pk}/next/").text
    assert "Number bonds to 10" in page
    assert "Adding within ten" not in page
    assert table(signed_in, school_class, "arithmetic", "slips")[0][:2] == ["Off by one", "8"]


def test_a_pairs_errors_flag_neither_child_unless_shared_work_is_asked_for(signed_in, school_class):
    pairs = pair_ids(school_class)
    record(school_class, pairs[:2], (1, 2), [crossing(0, False)] * 8)
    url = f"/classes/{school_class.pk}/arithmetic/?pupil={pairs[0][0]}"
    assert "Nothing stands out" in signed_in.get(url).text
    page = signed_in.get(url + "&work=shared").text
    assert all(each in page for each in ("Crossing ten", "partner’s"))


def test_case_16_an_answer_at_0830_on_monday_in_sydney_is_in_mondays_week(client, db):
    teacher = make_staff(make_school(time_zone="Australia/Sydney"))
    ours = make_class(teacher)
    client.force_login(teacher)
    # Sunday evening, and then Monday morning, which is still Sunday in UTC.
    for hour, correct in ((9, False), (21, True)):
        at = datetime(2026, 2, 1, hour, 30, tzinfo=UTC)
        record(ours, pair_ids(ours)[:2], (1, 2), [crossing(0, correct)], at)
    weeks = table(client, ours, "arithmetic", "accuracy", period="all")
    assert [(row[0], row[3]) for row in weeks] == [("2026-01-26", "0"), ("2026-02-02", "100")]
    monday = table(client, ours, "arithmetic", "addition", first="2026-02-02", last="2026-02-02")
    assert monday[0][2:4] == ["1", "1"]


def test_filters_narrow_by_game_and_work_and_nonsense_is_named(signed_in, school_class, alone):
    record(school_class, [alone[0], pair_ids(school_class)[1]], (1, 2), [attempt(0), attempt(1)])
    for query, answers in (({}, "2"), ({"work": "solo"}, "1"), ({"game": "educator-bonus"}, "2")):
        assert table(signed_in, school_class, "arithmetic", "addition", **query)[0][3] == answers
    url = f"/classes/{school_class.pk}/arithmetic/"
    assert "Nothing was played" in signed_in.get(url, {"game": "tots"}).text
    assert "Enter a valid date" in signed_in.get(url, {"first": "soon"}).text
    assert signed_in.get(url, {"first": "0001-01-01", "last": "9999-12-31"}).status_code == 200
    for query in ({"pupil": "0"}, {"pupil": "x"}, {"figure": "none"}, {"period": "days-1_2"}):
        assert signed_in.get(url, query).status_code == 404


def test_a_harder_deck_is_marked_on_the_chart(signed_in, school_class, alone):
    for weeks in (2, 1, 0):
        record(school_class, alone, (1, 2), [attempt(0)], timezone.now() - timedelta(weeks=weeks))
    url = f"/classes/{school_class.pk}/arithmetic/?period=all"
    assert "New deck" not in signed_in.get(url).text
    Attempt.objects.filter(pk=Attempt.objects.earliest("pk").pk).update(deck="10+")
    assert "New deck" in signed_in.get(url).text


def test_spelling_has_new_words_features_the_word_meant_and_the_list(
    signed_in, school_class, alone
):
    school_class.spelling_lists.create(words=["cake", "ship"])
    record(school_class, alone, (1, 2), [spelled(0, "ship")], timezone.now() - timedelta(weeks=1))
    words = [spelled(0, "hpe", False), spelled(0, "ship"), spelled(0, "cat"), spelled(0, "cat")]
    record_meant(record(school_class, alone, (1, 2), words).pk, 1, "hope")
    query = {"period": "all", "pupil": alone[0][0]}

    def rows(figure):
        return table(signed_in, school_class, "spelling", figure, **query)

    assert [row[1:] for row in rows("words")] == [["1", "1"], ["3", "1"]]
    assert ["Silent e", "0", "1", "0"] in rows("features")
    assert ["Digraphs", "2", "2", "100"] in rows("features")
    assert rows("misspellings")[0][:4] == ["hpe", "hope", "Known", "Silent e"]
    assert [(row[0], *row[2:4]) for row in rows("lists")] == [
        ("cake", "0", "0"),
        ("ship", "2", "2"),
    ]
    School.objects.update(curriculum="england")
    assert any(row[0] == "Split digraphs" for row in rows("features"))


def test_a_later_grades_standard_is_not_judged(signed_in, school_class, alone):
    record(school_class, alone, (1, 2), [attempt(0, answer="2 * 8", operations="*")] * 12)
    states = {row[0]: row[5] for row in table(signed_in, school_class, "standards", "standards")}
    assert states["3.OA.A.4"] == "A later grade’s"
    years = table(
        signed_in, school_class, "standards", "standards", curriculum="england", pupil=alone[0][0]
    )
    assert [row[5] for row in years[1:3]] == ["Accurate", "Not seen"]


def test_a_check_ends_when_its_child_moves_to_another_tablet(teacher, school_class):
    lesson, pair = open_lesson(school_class, teacher), pair_ids(school_class)[0]
    ((device, _),) = put_on_tablets(lesson, [pair])
    changes.make(lesson.pk, SetLesson("k", check_open="fact-check"), None, ())
    changes.make(lesson.pk, TakeCheck("k", pair[0]), device.pk, ())
    assert snapshot.take(lesson.pk).players(device.pk) == (pair[0],)
    put_on_tablets(lesson, [pair[:1]])
    assert (snapshot.take(lesson.pk).seats, Match.objects.get().ended_by) == ({}, "left")


def test_a_download_keeps_text_as_text_and_numbers_as_numbers(signed_in, school_class, alone):
    for pupil, name in zip(alone, ("=1+1", "{=Zoë}"), strict=True):
        Pupil.objects.filter(pk__in=pupil).update(given=name, family="")
    record(school_class, alone, (1, 2), [attempt(0), attempt(1)])
    query = {"figure": "standards-by-pupil", "file": "xlsx"}
    book = signed_in.get(f"/classes/{school_class.pk}/standards/", query).content
    rows = CalamineWorkbook.from_filelike(BytesIO(book)).get_sheet_by_index(0).to_python()
    assert (rows[1][:4], rows[-1][0]) == (["=1+1", "K.OA.A.3", 1, 1], "{=Zoë}")
    assert table(signed_in, school_class, "standards", "standards-by-pupil")[0][0] == "'=1+1"


def test_after_a_lesson_one_tap_starts_another_that_leans(signed_in, school_class, alone):
    answers = [crossing(0, False)] * 6 + [attempt(1)] * 6 + [spelled(0, "cak", False)] * 3
    match = record(school_class, alone, (1, 2), answers)
    for seq in (13, 14, 15):
        record_meant(match.pk, seq, "cake")
    page = signed_in.get(f"/lessons/{match.lesson_id}/", follow=True).text
    assert re.findall(r"<h3>\d. ([^<]+)", page) == ["Crossing ten", "Silent e"]
    assert ("Given000" in page, "Given002" in page) == (True, False)
    lesson = signed_in.post(f"/classes/{school_class.pk}/next/lesson/", follow=True)
    assert all(each in lesson.text for each in ("5 + 8, cake", "Start Educator Bonus"))
    lesson = school_class.lessons.get(ended_at=None)
    put_on_tablets(lesson, alone)
    signed_in.post(f"/lessons/{lesson.pk}/", game_form("spelling-bonus"))
    started = Match.objects.latest("pk")
    assert (started.focus, started.words["listed"]) == (["5 + 8"], ["cake"])


def test_the_lesson_deals_what_is_to_be_retaught_even_beyond_the_grades_deck(
    signed_in, school_class, alone
):
    """Grade 2's deck has no products, but a child's own level can."""
    product = {"operations": "*", "answer": "2 * 10", "value": "20", "target": "18"}
    answers = [attempt(seat, False, **product) for seat in (0, 1)] * 6
    record(school_class, alone, (1, 2), answers)
    page = signed_in.get(f"/classes/{school_class.pk}/next/").text
    assert "times table" in re.findall(r"<h3>\d. ([^<]+)", page)[0]
    signed_in.post(f"/classes/{school_class.pk}/next/lesson/")
    assert school_class.lessons.get(ended_at=None).focus_facts == ["2 * 10"]


@pytest.mark.only_on("sqlite")
def test_a_report_opens_while_another_process_is_writing(
    transactional_db, signed_in, school_class, alone
):
    record(school_class, alone, (1, 2), [attempt(0)])
    vars(connection.features).pop("supports_json_field", None)  # As on a new connection.
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        assert signed_in.get(f"/classes/{school_class.pk}/arithmetic/").status_code == 200


def test_a_familys_page_names_one_child_and_keeps_the_comment(signed_in, school_class, alone):
    for weeks, correct in ((3, False), (0, True)):
        answers = [crossing(0, correct)] * 12 + [attempt(0)] * 6
        record(school_class, alone, (2, 1), answers, timezone.now() - timedelta(weeks=weeks))
    url, field = f"/classes/{school_class.pk}/families/?period=all", f"comment-{alone[0][0]}"
    assert "too long" in signed_in.post(url, {field: "x" * 601}).text
    letters = signed_in.post(url, {field: "Kind <b>"}, follow=True).text.split("<article")[1:]
    assert [len(set(re.findall(r"Given\d+", each))) for each in letters] == [1] * 8
    assert all(
        each in letters[0]
        for each in ("was about 0 out of 10, and is now about 10", "12 of 12", "Kind &lt;b&gt;")
    )
    assert "What we are working on" not in letters[0]
    assert "nothing to report" in letters[1]
    assert Comment.objects.count() == 1


def test_a_closed_class_has_pages_for_those_who_ended_its_year(signed_in, school_class, alone):
    record(school_class, alone, (1, 2), [attempt(0)])
    today, pairs = school_class.school.today(), pair_ids(school_class)
    school_class.enrolments.update(left_on=today)
    school_class.enrolments.filter(pupil__in=pairs[3]).update(left_on=today - timedelta(days=9))
    Pupil.objects.filter(pk__in=pairs[2]).update(erased=True)
    SchoolClass.objects.update(closed_on=today)
    letters = signed_in.get(f"/classes/{school_class.pk}/families/").text.split("<article")[1:]
    assert [re.findall(r"Given\d+", each)[0] for each in letters] == [
        f"Given00{n}" for n in range(4)
    ]
    assert "has answered 1 question in" in letters[0]


def test_every_page_about_one_child_says_when_it_counts_a_partners_work(
    signed_in, teacher, school_class, alone
):
    pair = pair_ids(school_class)[1]
    record(school_class, [alone[0], pair], (1, 2), [attempt(0), attempt(1), spelled(1, "cat")])

    def says(page, pupil, **query):
        url = f"/classes/{school_class.pk}/{page}/"
        return "given with a partner" in signed_in.get(url, {"pupil": pupil} | query).text

    for page in ("arithmetic", "spelling", "standards", "families"):
        assert (says(page, pair[0]), says(page, alone[0][0])) == (True, False), page
    assert not says("standards", pair[0], work="solo")
    ((_, token),) = put_on_tablets(open_lesson(school_class, teacher), [pair])
    signed_in.cookies["oyclass_tablet"] = token
    assert "with a partner" in signed_in.get("/play/progress/", {"pupil": pair[0]}).text


def test_a_blocked_word_is_no_answer_on_the_boards_or_in_the_overview(office, school_class, alone):
    blocked = replace(spelled(0, "", False), reason="blocked-word")
    record(school_class, alone, (1, 2), [spelled(0, "cat"), blocked])
    assert Credit.objects.values_list("answers", "right").get(pupil=alone[0][0]) == (1, 1)
    text = office.get("/school/reports/", {"figure": "classes", "file": "csv"}).text
    assert text.splitlines()[1].endswith(",1,100,0,0")


def test_a_child_sees_their_own_bests_and_nobody_elses(teacher, school_class, alone):
    record(school_class, alone, (2, 1), [spelled(0, "rabbit"), spelled(1, "elephant")])
    ((_, token),) = put_on_tablets(open_lesson(school_class, teacher), alone[:1])
    tablet = Client()
    assert tablet.get("/play/progress/", {"pupil": alone[0][0]}).status_code == 404
    tablet.cookies["oyclass_tablet"] = token
    assert "rabbit" in tablet.get("/play/progress/", {"pupil": alone[0][0]}).text
    assert tablet.get("/play/progress/", {"pupil": alone[1][0]}).status_code == 404
    for hidden in (False, True):
        school_class.school.pupils.update(never_display=hidden)
        assert ("Given" in tablet.get("/play/progress/", {"pupil": alone[0][0]}).text) != hidden


def test_progress_follows_a_child_but_not_back_to_an_old_teacher(
    signed_in, school, school_class, alone
):
    record(school_class, alone, (1, 2), [attempt(0)])
    leave_class(school_class.enrolled().get(pupil=alone[0][0]))
    later = make_class(make_staff(school), 2, "Elm")
    later.enrolments.create(pupil_id=alone[0][0], joined_on=school.today(), pair=9)
    record(later, [alone[0], pair_ids(later)[0][:1]], (1, 2), [attempt(0)])
    assert table(signed_in, school_class, "arithmetic", "addition", pupil=alone[0][0])[0][3] == "1"
    signed_in.force_login(later.teachings.get().staff)
    assert table(signed_in, later, "arithmetic", "addition", pupil=alone[0][0])[0][3] == "2"


def test_the_administrator_sees_who_took_part(
    client, school, teacher, school_class, alone, monkeypatch
):
    monkeypatch.setattr("competitions.reports.views.readers.CLASSES_A_PAGE", 1)
    make_class(teacher, 4, "Quiet")
    record(school_class, alone, (1, 2), [attempt(0), crossing(0, False)])
    client.force_login(make_staff(school, "administrator"))
    text = client.get("/school/reports/", {"figure": "taking-part", "file": "csv"}).text
    assert text.splitlines()[1:] == ['"Oak",8,1,0,1', '"Quiet",4,0,0,0']
    pages = [client.get("/school/reports/", {"page": each}).text for each in (1, 2)]
    assert [("Oak" in each, "Quiet" in each) for each in pages] == [(True, False), (False, True)]


@pytest.mark.long
def test_planted_weaknesses_are_found_with_as_many_queries_as_one_answer_takes(
    signed_in, teacher, school_class, alone, monkeypatch
):
    """A short form of `tests.tools.weaknesses`, on one seeded sample of three teams."""
    monkeypatch.setattr("competitions.roster.grouping.DEFAULT_TEAM_SIZE", 5)
    counts = tally(simulate(teacher, [*PLANTED, "", ""] * 3, 10, "test"))
    assert all(counts[kind, "sure"] >= 2 for kind in PLANTED), counts
    assert counts["sound", "sure"] <= 1
    record(school_class, alone, (1, 2), [attempt(0), spelled(0, "cat")])
    school_class.spelling_lists.create(words=["cat"])
    for page in PAGES:
        asked = []
        for ours in teacher.school.classes.all():
            with CaptureQueriesContext(connection) as queries:
                assert signed_in.get(f"/classes/{ours.pk}/{page}/?period=all").status_code == 200
            asked.append(len(queries))
        assert len(set(asked)) == 1, page


@pytest.mark.long
def test_the_demos_last_week_fills_every_report_and_its_tournaments(client, db):
    ensure_demo_school("a password")
    School.objects.update(demo_weeks_left=1)
    client.force_login(Staff.objects.get())
    assert "1 week to go" in client.get("/").text
    assert not play_next_week()
    school = School.objects.get()
    assert school.pupils.exclude(outfit=None).count() > school.pupils.count() / 2
    stars = [int(each["stars"]) for each in rows(export(client, "stars"))]
    assert len(stars) == school.pupils.count()
    assert min(stars) > 0
    sides = rows(export(client, "contests"))
    assert [each["status"] for each in sides] == ["closed"] * 4 + ["open"] * 4
    assert all(int(each["score"]) for each in sides)
    assert "from 2 events" in client.get(f"/seasons/{school.seasons.get().pk}/").text
    statuses = school.tournaments.values_list("status", flat=True)
    assert sorted(statuses) == ["finished", "planned", "planned"]
    assert (
        "3 sides entered"
        in client.get(f"/tournaments/{Visit.objects.get().tournament_id}/visitors/").text
    )
    tested = school.classes.first().spelling_lists.filter(matches__game="spelling-test").first()
    assert "✗" in client.get(f"/lists/{tested.pk}/marks/").text
    levels = client.get(f"/classes/{school.classes.first().pk}/levels/").text
    assert all(each in levels for each in ("Chosen", "Pinned", "Grade 1", "Grade 2", "Grade 3"))
    for page in PAGES:
        assert (
            "Nothing was played"
            not in client.get(f"/classes/{school.classes.first().pk}/{page}/").text
        )
