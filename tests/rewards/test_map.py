"""The map, the badges and the next goal."""

import json
from io import BytesIO
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import open_lesson
from competitions.matches.models import Attempt
from competitions.matches.reassigning import move_results
from competitions.office.merging import merge
from competitions.practice.work import set_check
from competitions.privacy.copy import write_copy
from competitions.privacy.erasure import erase
from competitions.privacy.models import RetentionSchedule
from competitions.privacy.retention import apply_schedules
from competitions.rewards.exploring.badges import SERIES, WHOLE_ISLANDS, Badge
from competitions.rewards.exploring.finds import Found
from competitions.rewards.exploring.islands import SIGNS, Island
from competitions.rewards.exploring.models import Logbook
from competitions.rewards.exploring.picture import picture_of
from competitions.roster.grouping import leave_class
from competitions.roster.models import SchoolClass
from competitions.skills.catalogue import SKILLS
from competitions.words.models import WordRule
from tests.support.exploring import SEVENS, filled, held, play
from tests.support.office import pupils_of, unzipped
from tests.support.own import browser_of
from tests.support.record import attempt, record
from tests.support.school import make_class, put_on_tablets
from tests.support.server import ROOT

EASY = [f"1 + {n}" for n in range(2, 9)] + [f"2 + {n}" for n in range(3, 7)]


@pytest.fixture
def child(school_class):
    return pupils_of(school_class)[0]


def texts(response, selector):
    found = BeautifulSoup(response.text, "html.parser").select(selector)
    return [" ".join(each.text.split()) for each in found]


def test_a_guess_a_hint_or_a_voided_answer_fills_nothing(school_class, child):
    play(school_class, child, SEVENS, stars=0)
    play(school_class, child, wrong=["3 + 4"], days_ago=1)
    play(school_class, child, ["3 + 4"]).update(voided=True)
    play(school_class, child, ["3 + 4"]).update(hinted=True)
    play(school_class, child, ["3 + 4"], wrong=SEVENS[:4], days_ago=2)
    play(school_class, child, ["3 + 4"], wrong=SEVENS[:2], game="tots")
    assert (filled(child, school_class), held(child, school_class)) == ([], set())
    play(school_class, child, ["3 + 4"], wrong=SEVENS[:3])
    assert filled(child, school_class) == [("adding-to-ten", 1)]


def test_each_map_starts_with_that_childs_own_work_and_grows_as_fast(school_class):
    weak, strong = pupils_of(school_class)[:2]
    play(school_class, weak, EASY[:10])
    play(school_class, strong, [f"{n * 7} / 7" for n in range(2, 12)])
    assert filled(weak, school_class) == [("adding-to-ten", 10)]
    assert filled(strong, school_class) == [("divide-7", 10)]
    for pupil in (weak, strong):
        page = browser_of(pupil, school_class).get("/me/map/")
        places = page.context["places"]
        assert [(e.has_boat, e.is_far) for e in places[:5]] == [
            (True, False),
            *[(False, False)] * 3,
            (False, True),
        ]
        assert places[0].island.stage >= 4
        assert {each.island.key for each in places} >= set(SKILLS) - {"dividing"}
        assert not {"grade", "level", "year"} & set(texts(page, "main")[0].lower().split())
    assert texts(page, "[data-island=divide-7] li")[-2:] == ["Found: 77 ÷ 7 = 11", "84 ÷ 7"]


def test_every_part_of_every_island_and_badge_has_been_drawn(school):
    def drawn(name):
        return {e.get("id") for e in ElementTree.parse(ROOT / "static/art" / name).iter()}

    found = {str(n): Found(school.today(), n) for n in range(30)}
    islands = [Island(key, "", (), 30, found) for key in SIGNS]
    islands.append(Island("list-1", "", (), 30, found, school.today()))
    assert {part for each in islands for part in picture_of(each).parts} <= drawn("islands.svg")
    assert {Badge(key, 1, 1, "").art for key in (*SERIES, *WHOLE_ISLANDS)} <= drawn("badges.svg")


def test_a_whole_table_is_celebrated_once_and_held_only_while_it_is_true(school_class, child):
    browser = browser_of(child, school_class)
    play(school_class, child, SEVENS[:-1])
    page = browser.get("/me/")
    assert texts(page, ".new-badges li span") == ["Fact finder Find 10 facts"]
    assert texts(page, ".next-goal p") == [
        "My next goal The 7 times table Find 1 more to fill this island",
        "10 / 11",
    ]
    last = play(school_class, child, SEVENS[-1:])
    result = reverse("own-result", query={"match": last[0].seat.match_id})
    assert texts(browser.get(result), ".new-badges li span") == [
        "Island keeper 1 island filled",
        "Whole table All of the 7 times table",
    ]
    assert texts(browser.get(result), ".new-badges, .next-goal small") == ["My next goal"]
    last.update(voided=True)
    assert held(child, school_class) == {"facts:1", "facts:10"}
    play(school_class, child, SEVENS[-1:])
    assert "times-7:11" in held(child, school_class)
    assert texts(browser.get("/me/"), ".new-badges") == []


def test_a_word_is_mended_on_a_later_day_and_not_by_copying_it(school_class, child):
    play(school_class, child, ["said"], wrong=["said"], days_ago=40, game="spelling-test")
    play(school_class, child, ["said"], days_ago=20, game="slapspell")
    assert held(child, school_class) == {"words:1", "days:2"}
    play(school_class, child, ["said"], game="word-check")
    assert held(child, school_class) == {"words:1", "days:2", "mended-words:1"}


def test_a_five_year_old_who_only_compares_numbers_fills_an_island(school_class, child):
    calls = [attempt(0, operations=">", answer=f"1 < {n}", target="", value="") for n in (3, 4, 4)]
    record(school_class, [[child.pk], [pupils_of(school_class)[2].pk]], (1, 2), calls)
    Attempt.objects.update(stars=1)
    assert filled(child, school_class) == [("comparing", 2)]


def test_a_whole_list_outlasts_the_class_and_the_list_but_not_its_answers(
    school_class, child, teacher
):
    today = school_class.school.today()
    listed = school_class.spelling_lists.create(words=["cat", "ship", "zebra"], starts_on=today)
    answers = play(school_class, child, ["cat", "ship"])
    assert "lists:1" not in held(child, school_class)
    WordRule.objects.create(school_class=school_class, word="zebra", allowed=False)
    leave_class(child.enrolments.get())
    later = make_class(teacher, 0, "Elm")
    child.enrolments.create(school_class=later, joined_on=today)
    assert (f"list-{listed.pk}", 2) in filled(child, later)
    assert "zebra" not in browser_of(child, later).get("/me/map/").text
    listed.delete()
    assert "lists:1" in held(child, later)
    answers.filter(item="cat").update(voided=True)
    assert "lists:1" not in held(child, later)


def test_the_map_gives_away_no_word_during_a_spelling_test(school_class, child, teacher):
    today = school_class.school.today()
    school_class.spelling_lists.create(words=["friend", "people"], starts_on=today)
    play(school_class, child, ["friend"])
    lesson, browser = open_lesson(school_class, teacher), browser_of(child, school_class)
    browser.cookies[TABLET_COOKIE] = put_on_tablets(lesson, [[child.pk]])[0][1]

    def shown():
        pages = ("/me/map/", f"/play/map/?pupil={child.pk}")
        return [{"friend", "people"} & {*texts(browser.get(e), ".ashore bdi")} for e in pages]

    assert shown() == [{"friend", "people"}] * 2
    set_check(school_class, "spelling-test", today, today)
    child.practice_sessions.update(assignment=school_class.assignments.get(), finished_at=None)
    school_class.lessons.update(check_open="spelling-test")
    assert shown() == [set(), set()]


def test_retention_empties_nothing_and_keeps_no_miss(school_class, child):
    play(school_class, child, SEVENS, wrong=["3 + 4", "2 + 6"], days_ago=400)
    play(school_class, child, ["ship"], days_ago=300)
    play(school_class, child, ["3 + 4"])
    before = filled(child, school_class), held(child, school_class)
    assert {"times-7:11", "mended-facts:1", "days:2"} <= before[1]
    for months in (12, 6, 6, 12):
        RetentionSchedule.objects.update_or_create(
            school=child.school, defaults={"answers": months}
        )
        apply_schedules(None, None)
        assert (filled(child, school_class), held(child, school_class)) == before
    assert child.attempts.count() == 1
    assert "2 + 6" not in str(child.logbook.settled)
    write_copy(out := BytesIO(), child)
    copied = json.loads(unzipped(out.getvalue())["pupil.json"])["map"]
    assert (len(copied["found"]), copied["days_of_play"]) == (13, 3)


def test_badges_follow_moved_results_merging_and_erasing(school_class, administrator):
    tapped, real, twin, rival = pupils_of(school_class)[:4]
    play(school_class, twin, SEVENS[:6], days_ago=400)
    browser_of(twin, school_class).get("/me/")
    RetentionSchedule.objects.create(school=twin.school, answers=12)
    apply_schedules(None, None)
    given = [attempt(0, answer=each, operations="*") for each in SEVENS[6:]]
    match = record(school_class, [[tapped.pk], [rival.pk]], (1, 2), given)
    Attempt.objects.update(stars=1)
    move_results(match.lesson, tapped, real, False, administrator)
    assert (held(tapped, school_class), held(real, school_class)) == (set(), {"facts:1"})
    merge(real, twin, administrator)
    assert held(real, school_class) == {"facts:1", "facts:10", "days:2", "islands:1", "times-7:11"}
    assert Logbook.objects.get(pupil=real).celebrated == ["facts:1"]
    erase(real, administrator)
    assert (held(real, school_class), Logbook.objects.count()) == (set(), 0)


def test_there_is_a_next_goal_before_any_play_and_after_a_holiday(school_class, child):
    browser = browser_of(child, school_class)
    assert texts(browser.get("/me/"), ".next-goal p")[0].endswith("Find 1 fact")
    play(school_class, child, SEVENS[:-1], days_ago=30)
    goal = browser.get("/me/").context["goals"]["next"]
    assert goal.island is None
    assert 0 < goal.has < goal.needs


def test_a_child_reaches_only_their_own_and_nothing_with_rewards_off(school_class, teacher):
    child, other = pupils_of(school_class)[:2]
    play(school_class, child, SEVENS)
    tablet, browser = Client(), browser_of(child, school_class)
    lesson = open_lesson(school_class, teacher)
    tablet.cookies[TABLET_COOKIE] = put_on_tablets(lesson, [[child.pk]])[0][1]
    school_class.goals.create(name="Picnic", target=50, started_at=lesson.started_at)

    def status(pupil):
        return tablet.get("/play/map/", {"pupil": pupil.pk}).status_code

    SchoolClass.objects.update(rewards=False)
    assert status(child) == 404
    assert browser.get("/me/map/").url == "/me/"
    assert texts(browser.get("/me/"), ".aim, .art, .map-door") == []
    SchoolClass.objects.update(rewards=True)
    assert len(texts(browser.get("/me/"), ".aim, .new-badges")) == 3
    assert (status(child), status(other)) == (200, 404)


@pytest.mark.parametrize("page", ["/me/", "/me/map/", "/me/wardrobe/"])
def test_a_childs_pages_are_read_aloud_when_the_whole_class_has_that(school_class, page):
    browser = browser_of(pupils_of(school_class)[0], school_class)

    def supports():
        return BeautifulSoup(browser.get(page).text, "html.parser").main["data-supports"]

    assert supports() == ""
    SchoolClass.objects.update(speech=True)
    assert supports() == "read_aloud"
