"""A spelling test in the record: who is asked what, and what the teacher does with the marks."""

import csv
from datetime import timedelta
from io import StringIO

import pytest

from competitions.lessons.joining import open_lesson
from competitions.matches.check_takers import checked
from competitions.matches.checks import checks_for, create_check, draft_check
from competitions.matches.levels.reading import levels_of
from competitions.matches.log import replay
from competitions.matches.models import Attempt
from competitions.matches.spelling.marking import Marking, allow_retake, save_marks
from competitions.office.merging import merge
from competitions.office.next_year import draft_for
from competitions.office.rollover import objection_to_undoing, roll_over
from competitions.practice.choosing import daily
from competitions.practice.learner import Learner
from competitions.practice.work import checks_set_for
from competitions.privacy.erasure import erase
from competitions.reports.evidence import Evidence
from competitions.reports.mark_sheet import MarkSheet
from competitions.reports.period import Period
from competitions.reports.spelling_tests import scores_of
from competitions.words.forms import MOST_SPELLINGS
from competitions.words.models import ClassLanguage, Language, WordList
from games.dice import Dice
from games.game import Refused
from games.words.dictionary import english
from tests.support.office import export, pupils_of, rows
from tests.support.school import add_pupils, make_class
from tests.support.spelling import sit
from tests.support.tabs import Tab

WORDS = ["february", "their", "don't"]
RIGHT = ["February", "their", "don't"]
ALL_RIGHT = {f"mark-{word}": "right" for word in WORDS}


@pytest.fixture
def today(school):
    return school.today()


@pytest.fixture
def listed(school_class, today):
    return school_class.spelling_lists.create(
        words=WORDS, sentences={"their": "It is their turn."}, starts_on=today - timedelta(4)
    )


@pytest.fixture
def kids(school_class):
    return pupils_of(school_class)


def address(listed, pupil=None):
    return f"/lists/{listed.pk}/marks/" + (f"{pupil.pk}/" if pupil else "")


def row_of(listed, pupil):
    return next(each for each in MarkSheet(listed).rows if each.pupil == pupil)


def asked(ours, pupil, listed=None, slug="spelling-test"):
    named = listed and listed.pk
    return list(
        draft_check(ours, slug, pupil.pk, ours.school.today(), Dice(1), (), named).match.focus
    )


def group_list(ours, pupil, words, starts_on):
    group = ours.pupil_groups.create(name="Owls")
    group.members.create(pupil=pupil)
    return ours.spelling_lists.create(words=words, group=group, starts_on=starts_on)


def test_the_sheet_has_what_each_child_wrote_and_totals_both_ways(
    school_class, listed, kids, signed_in, today
):
    sit(school_class, kids[0].pk, RIGHT)
    sit(school_class, kids[1].pk, ["Febuary", "there", "don't"])
    sit(school_class, kids[2].pk, ["february"])
    sheet = MarkSheet(listed)
    assert [(each.right, each.out_of) for each in sheet.columns] == [(1, 3), (1, 2), (2, 2)]
    assert sheet.mean == 2
    assert {each.pupil for each in sheet.waiting} == set(kids[2:])
    page = signed_in.get(address(listed)).text
    assert all(each in page for each in ("Febuary", "there", "no capital", "unfinished"))

    file = signed_in.get(address(listed), {"figure": sheet.figure_key, "file": "csv"})
    found = {e["Pupil"]: e for e in csv.DictReader(StringIO(file.content.decode("utf-8-sig")))}
    second = found[kids[1].name]
    assert [second[k] for k in ("Right", "1. February", "1. February: wrote")] == [
        "1",
        "0",
        "Febuary",
    ]
    assert (found[kids[3].name]["Status"], found[kids[3].name]["Right"]) == ("not taken", "")
    ids = [each.pk for each in kids[:3]]
    assert list(scores_of(ids, school_class).values()) == [[(today, 3, 3)], [(today, 1, 3)], []]


def test_a_test_that_was_cut_short_goes_on_and_is_then_not_given_again(school_class, listed, kids):
    sit(school_class, kids[0].pk, ["Febuary"])
    assert asked(school_class, kids[0]) == ["their", "don't"]
    end = sit(school_class, kids[0].pk, RIGHT[1:])
    assert [each.typed for each in end.dictated.marks] == ["Febuary", "their", "don't"]
    with pytest.raises(Refused, match="test-taken"):
        asked(school_class, kids[0])


def test_each_child_has_their_own_list_of_the_week_that_is_tested(
    school_class, listed, kids, today
):
    owls = group_list(school_class, kids[0], ["cat", "dog"], listed.starts_on)
    assert [asked(school_class, each) for each in kids[:2]] == [["cat", "dog"], WORDS]
    # Next week's lists have begun.
    school_class.spelling_lists.create(words=["next"], starts_on=today)
    school_class.spelling_lists.create(words=["hen"], group=owls.group, starts_on=today)
    assert [asked(school_class, each) for each in kids[:2]] == [["hen"], ["next"]]
    assert [asked(school_class, each, listed) for each in kids[:2]] == [["cat", "dog"], WORDS]
    assert [each.pupil for each in MarkSheet(owls).rows] == kids[:1]
    assert {each.pupil for each in MarkSheet(listed).rows} == set(kids[1:])


def test_a_late_test_is_open_only_to_those_who_missed_it(
    school_class, listed, kids, signed_in, today
):
    sit(school_class, kids[0].pk, RIGHT)
    school_class.spelling_lists.create(words=["next"], starts_on=today)
    signed_in.post(address(listed), {"do": "give"})
    lesson = school_class.lessons.get()
    assert (lesson.check_open, checked(lesson)) == ("spelling-test", {kids[0].pk})
    assert "It is their turn." in signed_in.get(f"/lessons/{lesson.pk}/spellings/").text

    later = {"first_day": today, "last_day": today + timedelta(2)}
    signed_in.post(address(listed), {"do": "set", **later})
    assert [len(checks_set_for(Learner(each, school_class))) for each in kids[:2]] == [0, 1]
    signed_in.post(address(listed, kids[0]), {"do": "retake"})
    assert len(checks_set_for(Learner(kids[0], school_class))) == 1
    assert checked(lesson) == set()


@pytest.mark.parametrize(
    ("first", "last", "words"),
    [(0, -1, "has passed"), (0, 367, "more than a year from today"), (3, 2, "before the first")],
)
def test_bad_days_are_named_and_kept(listed, signed_in, today, first, last, words):
    days = {"first_day": today + timedelta(first), "last_day": today + timedelta(last)}
    page = signed_in.post(address(listed), {"do": "set", **days}).text
    assert words in page
    assert f'value="{days["last_day"]}"' in page
    assert not listed.assignments.exists()


def test_a_retake_keeps_the_first_score_and_removed_marks_count_nowhere(
    school_class, listed, kids, signed_in, today
):
    child = kids[0]
    sit(school_class, child.pk, ["", "thier", "don't"])
    signed_in.post(address(listed, child), {"do": "retake"})
    assert scores_of([child.pk], school_class)[child.pk] == [(today, 1, 3)]
    sit(school_class, child.pk, RIGHT)
    row = row_of(listed, child)
    assert (row.current.right, [each.right for each in row.earlier]) == (3, [1])
    assert scores_of([child.pk], school_class)[child.pk] == [(today, 3, 3)]
    signed_in.post(address(listed, child), {"do": "remove"})
    assert Period(school_class).attempts().count() == 3
    assert not row_of(listed, child).current.marks


def test_a_child_who_is_taking_it_is_left_to_finish(school_class, listed, kids, signed_in, today):
    match = create_check(school_class, "spelling-test", kids[0].pk, today, Dice(1))
    page = signed_in.post(address(listed, kids[0]), {"do": "retake"}, follow=True).text
    match.refresh_from_db()
    assert ("still taking" in page, match.status) == (True, "playing")


def test_overruling_moves_the_level_and_can_be_taken_back(school_class, listed, kids, signed_in):
    def state():
        stored = list(Attempt.objects.order_by("pk").values())
        return stored, levels_of([kids[0].pk], "spelling", "2")[kids[0].pk].value

    sit(school_class, kids[0].pk, ["February", "thier", "don't"])
    before = state()
    signed_in.post(address(listed, kids[0]), ALL_RIGHT | {"wrote-their": "their"})
    assert row_of(listed, kids[0]).cells[1] == (True, "thier", "your mark")
    assert Attempt.objects.get(answer="thier").item == "their"
    assert state()[1] > before[1]
    signed_in.post(address(listed, kids[0]), ALL_RIGHT | {"mark-their": "wrong"})
    assert state() == before


def test_a_page_whose_marks_have_gone_types_in_no_test(school_class, listed, kids, signed_in):
    sit(school_class, kids[0].pk, ["February", "thier", "don't"])
    old = Tab(signed_in, address(listed, kids[0]))
    signed_in.post(address(listed, kids[0]), {"do": "retake"})
    reply = signed_in.post(*old.request(old.buttons()[1], {"mark-their": "right"}))
    assert "had just been changed" in reply.text
    assert not row_of(listed, kids[0]).current.marks


def test_missing_capitals_can_all_be_accepted(school_class, listed, kids, signed_in):
    sit(school_class, kids[0].pk, ["february", "thier", "don't"])
    assert [e.answer for e in Evidence(Period(school_class), "spelling").examples(9)] == ["thier"]
    signed_in.post(address(listed), {"do": "capitals"})
    assert [each.right for each in row_of(listed, kids[0]).cells] == [True, False, True]


def test_marks_from_paper_are_attempts_like_any_other(
    school_class, listed, kids, signed_in, office, today
):
    first, second = (each.pupil for each in MarkSheet(listed).rows[:2])
    day = today - timedelta(1)
    paper = ALL_RIGHT | {"wrote-february": "Febuary", "day": day}
    paper |= {"mark-february": "wrong", "mark-don't": "wrong"}
    assert signed_in.post(address(listed, first), paper | {"do": "next"}).url == (
        f"{address(listed, second)}?day={day}"
    )
    stored = Attempt.objects.order_by("pk").values_list("item", "answer", "correct", "day")
    assert list(stored) == [
        ("february", "febuary", False, day),
        ("their", "their", True, day),
        ("don't", "", False, day),
    ]
    assert scores_of([first.pk], school_class)[first.pk] == [(day, 1, 3)]
    assert [each["game"] for each in rows(export(office, "attempts"))] == ["spelling-test"] * 3
    assert "febuary" in signed_in.get(f"/classes/{school_class.pk}/spelling/?period=all").text

    signed_in.post(address(listed, first), ALL_RIGHT | {"wrote-february": "February"})
    assert [each.right for each in row_of(listed, first).cells] == [True, True, True]
    assert Attempt.objects.count() == 3


def test_a_word_that_was_missed_on_paper_comes_back_in_a_later_week(
    school_class, kids, signed_in, today
):
    past = today - timedelta(14)
    old = school_class.spelling_lists.create(words=["yacht", "queue"], starts_on=past)
    school_class.spelling_lists.create(words=["cake"])
    sent = {"mark-yacht": "wrong", "mark-queue": "right", "day": past + timedelta(4)}
    signed_in.post(address(old, kids[0]), sent)
    practised = [{i for e in daily(Learner(k, school_class)) for i in e.items} for k in kids[:2]]
    assert ["yacht" in each for each in practised] == [True, False]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ({"wrote-their": "=1+1"}, "only letters"),
        ({"wrote-their": "a" * 21}, "at most 20"),
        ({"day": "2999-01-01"}, "past year"),
        ({"day": "Friday"}, "Choose a day from the calendar"),
    ],
)
def test_bad_marks_are_named_and_nothing_typed_is_lost(listed, kids, signed_in, today, bad, words):
    sent = ALL_RIGHT | {"day": today, "wrote-february": "Febuary"} | bad
    page = signed_in.post(address(listed, kids[0]), sent).text
    assert (words in page, 'value="Febuary"' in page) == (True, True)
    assert not Attempt.objects.exists()


def test_the_longest_list_can_be_typed_in_and_is_cut_into_tables(
    school_class, kids, signed_in, today
):
    words = [each for each in english().suggest if len(each) == 7][:MOST_SPELLINGS]
    listed = school_class.spelling_lists.create(words=words)
    sent = {f"mark-{w}": "right" for w in words} | {f"wrote-{w}": "q" * 20 for w in words}
    page = signed_in.post(address(listed, kids[0]), sent | {"day": today}, follow=True).text
    assert (page.count("<table"), page.count("q" * 20)) == (20, 200)


def test_learning_moves_no_level_and_no_report_and_goes_on_where_it_stopped(
    school_class, listed, kids
):
    before = levels_of([kids[0].pk], "spelling", "2")
    sit(school_class, kids[0].pk, ["February"], slug="learn-words")
    assert asked(school_class, kids[0], slug="learn-words") == WORDS[1:]
    sit(school_class, kids[0].pk, RIGHT[1:], slug="learn-words")
    assert asked(school_class, kids[0], slug="learn-words") == WORDS
    assert Attempt.objects.filter(correct=True).count() == 3
    assert levels_of([kids[0].pk], "spelling", "2") == before
    assert Evidence(Period(school_class), "spelling").rows == []
    assert not MarkSheet(listed).has_marks


def test_they_are_offered_once_there_is_a_list_and_in_any_language(school_class, teacher, kids):
    lesson = open_lesson(school_class, teacher)
    assert not {"learn-words", "spelling-test"} & set(checks_for(lesson))
    school = school_class.school
    words = WordList.objects.create(school=school, words="año", word_count=1, known_count=0)
    letters = [[each, 9, 1] for each in "anñoó"]
    spanish = Language.objects.create(
        school=school, name="Español", word_list=words, letters=letters
    )
    ClassLanguage.objects.create(school_class=school_class, language=spanish)
    school_class.spelling_lists.create(words=["año"])
    assert {"word-check", "spelling-test"} & set(checks_for(lesson)) == {"spelling-test"}
    end = sit(school_class, kids[0].pk, ["ano"])
    assert (end.alphabet, end.dictated.silent) == ("anñoó-'", True)
    assert not end.dictated.marks[0].right


def test_a_check_replays_with_the_sentences_that_it_began_with(school_class, listed, kids, today):
    match = create_check(school_class, "word-check", kids[0].pk, today, Dice(1))
    listed.delete()
    match.refresh_from_db()
    assert replay(match).state.rules.script.line("their").sentence == "It is their turn."


def test_marks_follow_a_merge_and_go_with_an_erasure(school_class, listed, kids, administrator):
    kept, other, classmate = kids[:3]
    listed.sentences = {"their": f"{kept.name} ate their tea."}
    listed.save()
    sit(school_class, other.pk, ["Febuary"])
    sit(school_class, other.pk, RIGHT[1:])
    sit(school_class, classmate.pk, RIGHT)
    merge(kept, other, administrator)
    assert row_of(listed, kept).current.right == 2
    name = kept.name
    erase(kept, administrator)
    scripts = str(list(school_class.matches.values_list("script")))
    assert ("Febuary" in scripts, name in scripts, "ate their tea" in scripts) == (
        False,
        False,
        True,
    )
    assert [each.pupil for each in MarkSheet(listed).rows if each.current.marks] == [classmate]


def test_erasing_a_child_of_another_class_takes_their_name_out_of_a_test(
    school_class, listed, kids, teacher, administrator
):
    (visitor,) = add_pupils(make_class(teacher, 0, "Ash"), ["Ida Quill"])
    listed.sentences = {"their": "Ida Quill ate their tea."}
    listed.save()
    sit(school_class, kids[0].pk, RIGHT)
    erase(visitor, administrator)
    assert "… ate their tea." in str(school_class.matches.get().script)


def test_a_new_year_is_not_undone_over_paper_marks_that_await_a_retake(kids, administrator):
    school = administrator.school
    draft = draft_for(school)
    draft.save()
    roll_over(draft.pk, administrator)
    draft.refresh_from_db()
    new = school.classes.current().get().spelling_lists.create(words=["cat"])
    assert objection_to_undoing(draft) == ""
    save_marks(new, kids[0], {"cat": Marking(right=True)}, school.today())
    allow_retake(new, kids[0])
    assert "has begun its year" in objection_to_undoing(draft)
