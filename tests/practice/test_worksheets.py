"""Printed sheets and their answer key."""

import re
from datetime import timedelta
from operator import add, floordiv, mul, sub

import pytest

from competitions.matches.levels.choices import pin_level
from competitions.roster.models import PupilGroup
from tests.support.levels import place_low
from tests.support.office import pupils_of
from tests.support.school import add_pupils, make_class

SIGNS = {"+": add, "−": sub, "×": mul, "÷": floordiv}


@pytest.fixture
def page(signed_in, school_class):
    def get(**asked):
        reply = signed_in.get(f"/classes/{school_class.pk}/practice/sheets/", asked)
        assert reply.status_code == 200
        return reply.text

    return get


def sheets(text):
    """Each page's questions."""
    pages = re.findall(r"<article.*?</article>", text, re.S)
    return [re.findall(r'"question">(\d+) (.) (\d+) =', each) for each in pages]


def keys(text):
    blocks = re.findall(r'class="sheet-key[ "].*?</ol>', text, re.S)
    return [re.findall(r"<li>(\d+) (.) (\d+) = <b>(\d+)", each) for each in blocks]


def signs(sheet):
    return {sign for _left, sign, _right in sheet}


def test_a_key_printed_days_later_has_the_right_answers_to_the_same_sums(
    page, school_class, teacher, signed_in, clock
):
    ada, day = pupils_of(school_class)[0], school_class.school.today()
    pin_level(school_class, "arithmetic", "4", pupils_of(school_class)[1].pk)
    printed = sheets(page(pages="sheets"))
    assert [len(each) for each in printed] == [30] * 8
    assert len(set(map(tuple, printed))) == 8, "neighbours cannot copy"
    place_low(school_class, ada)
    clock.go(days=2)
    signed_in.force_login(teacher)
    key = page(pages="key", day=day)
    assert not sheets(key)
    assert [[each[:3] for each in block] for block in keys(key)] == printed
    for left, sign, right, answer in (each for block in keys(key) for each in block):
        assert SIGNS[sign](int(left), int(right)) == int(answer)
    assert sheets(page(who=f"pupil-{ada.pk}", day=day)) == printed[:1]
    (later,) = sheets(page(who=f"pupil-{ada.pk}"))
    assert max(int(each[0]) for each in later) <= 10 < max(int(each[0]) for each in printed[0])


def test_a_class_with_no_record_has_other_sums_the_next_day(page, school_class):
    tomorrow = school_class.school.today() + timedelta(1)
    one, other = (sheets(page(**asked))[0] for asked in ({}, {"day": tomorrow}))
    assert len(set(one) & set(other)) < 22


def test_a_grade_2_class_with_no_record_has_sums_past_ten(page):
    sums = [(int(a), SIGNS[sign](int(a), int(b))) for e in sheets(page()) for a, sign, b in e]
    assert sum(max(each) > 10 for each in sums) > 0.7 * len(sums)


def test_a_list_too_long_for_a_page_is_all_printed_over_some_days(page, school_class):
    ada, today = pupils_of(school_class)[0], school_class.school.today()
    words = [f"{first}at" for first in "bcfhmprs"] + ["necessary", "rhythm", "yacht", "queue"]
    school_class.spelling_lists.create(words=words, starts_on=today)
    days = [page(who=f"pupil-{ada.pk}", day=today + timedelta(n)) for n in range(9)]
    printed = [re.findall(r'"row"><bdi>(\w+)', each) for each in days]
    assert {len(each) for each in printed} == {10}
    assert set().union(*printed) == set(words)


def test_each_child_has_their_own_level_work_and_words(page, school_class):
    (ada, ben, cy, *_), today = pupils_of(school_class), school_class.school.today()
    pin_level(school_class, "arithmetic", "4", ada.pk)
    group = PupilGroup.objects.create(school_class=school_class, name="Green")
    group.members.create(pupil=ben)
    days = {"first_day": today, "last_day": today}
    school_class.assignments.create(group=group, skills="divide-3", **days)
    school_class.assignments.create(pupil=cy, skills="times-9", ended=True, **days)
    school_class.spelling_lists.create(words=["february"], starts_on=today)
    school_class.spelling_lists.create(words=["cat"], starts_on=today, group=group)
    printed = sheets(page())
    assert "×" in signs(printed[0])
    assert {each[1:] for each in printed[1]} == {("÷", "3")}
    assert signs(printed[2]) <= set("+−")
    theirs = page(who=f"group-{group.pk}")
    assert (sheets(theirs), ">cat<" in theirs, "February" in theirs) == (printed[1:2], True, False)
    assert page().count(">February<") == 7


def test_the_youngest_have_a_dot_for_each_thing_to_count(page, school_class):
    ada = pupils_of(school_class)[0]
    pin_level(school_class, "arithmetic", "K", ada.pk)
    text = page(who=f"pupil-{ada.pk}", pages="sheets")
    sums = re.findall(r'"question">(\d+) (.) (\d+) =(.*?)</li>', text)
    assert len(sums) == 12
    for left, sign, right, dots in sums:
        assert dots.count("<i ") - dots.count("gone") == SIGNS[sign](int(left), int(right))


@pytest.mark.parametrize("days", [-56, 56])
def test_the_day_is_within_eight_weeks(page, school_class, days):
    day = school_class.school.today() + timedelta(days)
    assert sheets(text := page(day=day))
    assert ("Print the answer key now too" in text) == (days > 0)
    beyond = day + timedelta(days // 56)
    assert not sheets(text := page(day=beyond))
    assert "within eight weeks" in text
    assert f'value="{beyond}"' in text


def test_a_bad_day_or_another_class_s_child_gets_a_message_and_no_sheet(page, teacher):
    stranger = pupils_of(make_class(teacher, 1, "Elm"))[0]
    for asked, message in (
        ({"day": "0001-01-01"}, "within eight weeks"),
        ({"day": "soon"}, "valid date"),
        ({"who": f"pupil-{stranger.pk}"}, "no longer in the class"),
    ):
        text = page(**asked)
        assert (message in text, sheets(text), keys(text)) == (True, [], [])


def test_the_largest_class_has_a_sheet_for_everyone(page, school_class):
    add_pupils(school_class, [f"More{n:03}" for n in range(292)])
    assert len(sheets(page(pages="sheets"))) == 300


def test_an_empty_group_says_so(page, school_class):
    group = PupilGroup.objects.create(school_class=school_class, name="Green")
    assert "no children to make sheets for" in page(who=f"group-{group.pk}")
