"""Class, house and hall boards, against sums worked by hand."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from competitions.matches.models import Attempt, Credit
from competitions.matches.results import credit_again
from competitions.reports.honours import accuracy, improvement
from competitions.reports.leaderboard import Boards
from competitions.reports.models import Display
from competitions.reports.period import Span
from competitions.roster.models import Pupil, SchoolClass
from tests.support.record import attempt, record
from tests.support.school import make_class, make_staff, pair_ids


def points(board):
    return {each.who.name: each.points for each in board}


@pytest.fixture
def head(client, school):
    client.force_login(make_staff(school, "coordinator"))
    return client


def test_a_class_scores_the_mean_of_those_who_played_with_a_least_divisor_and_a_cap(teacher):
    sizes = {"Whole": 12, "Half away": 24, "Tiny": 4, "Keen": 12}
    classes = {name: make_class(teacher, size, name) for name, size in sizes.items()}
    for name, ours in classes.items():
        pairs = pair_ids(ours)[:6]
        for _ in range(8 if name == "Keen" else 2):
            record(ours, pairs, tuple(range(1, len(pairs) + 1)))
    # Each game gives 55 a child. Tiny's four are divided by ten. Five of Keen's games count.
    assert points(Boards(Credit.objects.all()).classes) == {
        "Keen": 275,
        "Whole": 110,
        "Half away": 110,
        "Tiny": 44,
    }


def test_a_house_keeps_the_points_of_a_child_who_later_moves(school, school_class):
    red, blue = (school.houses.create(name=n, mascot="owl", colour=n) for n in ("red", "blue"))
    first, second, *_ = pair_ids(school_class)
    Pupil.objects.filter(pk__in=first).update(house=red)
    Pupil.objects.filter(pk__in=second).update(house=blue)
    record(school_class, [first, second], (1, 2))
    Pupil.objects.update(house=blue)
    assert points(Boards(Credit.objects.all()).houses) == {"red": 20, "blue": 2}


def test_one_lucky_game_is_not_ranked_against_a_term_of_them(school_class):
    a, b, c, lucky = pair_ids(school_class)
    for _ in range(5):
        record(school_class, [a, b, c], (1, 2, 3))
    record(school_class, [a, lucky], (2, 1))
    places = {each.who.pk: each.place for each in Boards(Credit.objects.all()).pupils}
    assert (places[a[0]], places[lucky[0]]) == (1, None)


def test_most_improved_is_against_a_childs_own_past_and_accuracy_ignores_speed(
    school, school_class
):
    a, b, *_ = pair_ids(school_class)
    for _ in range(2):
        record(school_class, [a, b], (1, 2), at=timezone.now() - timedelta(weeks=2))
    answers = [attempt(0, ms=60_000)] * 9 + [attempt(0, False), attempt(1)]
    match = record(school_class, [a, b], (1, 1), answers)
    for span in (Span(), Span(lesson=match.lesson)):
        boards = Boards(span.credits(school))
        assert improvement(boards) == dict.fromkeys(b, 55 - 10)
        assert accuracy(boards) == dict.fromkeys(a, 90)


def test_the_hall_needs_only_its_address_and_obeys_every_switch(head, school_class):
    pairs = pair_ids(school_class)
    record(school_class, pairs, (1, 2, 3, 4), [attempt(0)] * 10)
    settings = {"on": "on", "aliases": "on", "honours": "on", "covers": "week", "top": 3}
    head.post("/boards/", settings)
    address = f"/hall/{Display.objects.get().link}/"

    def hall():
        return "".join(Client().get(address, {"turn": turn}).text for turn in range(3))

    def shown():
        page = hall()
        return {each.pk for each in Pupil.objects.all() if f">{each.alias}<" in page}

    assert shown() == {*pairs[0], *pairs[1]}
    page = hall()
    assert ("Sharpest answers" in page, "Given" in page) == (True, False)
    Pupil.objects.filter(pk=pairs[0][0]).update(never_display=True)
    assert shown() == {pairs[0][1], *pairs[1]}
    head.post("/boards/", {"on": "on", "covers": "term", "top": 3})
    page = hall()
    assert ("Sharpest" in page, "Given001" in page, "Given000" in page) == (False, True, False)
    SchoolClass.objects.update(show_standings=False)
    assert "No leaderboards to show" in hall()
    SchoolClass.objects.update(show_standings=True)
    head.post("/boards/", {"covers": "term", "top": 3})
    assert "No leaderboards to show" in hall()
    head.post("/boards/", settings | {"link": ""})
    assert Client().get(address).status_code == 404


def test_the_schools_board_names_only_the_children_whom_one_teaches(
    head, teacher, school_class, django_assert_max_num_queries
):
    record(school_class, pair_ids(school_class), (1, 2, 3, 4))
    with django_assert_max_num_queries(20):
        assert "Given" not in head.get("/boards/").text
    head.force_login(teacher)
    assert "Given000 Family000" in head.get("/boards/").text
    for key in ("week-0", "week-99999999", "term-0", "lesson-1", "tournament-1", "x"):
        assert head.get("/boards/", {"period": key}).status_code == 404


@pytest.mark.parametrize(
    ("places", "answering", "expected"),
    [
        ((1, 2, 2, 2), [0, 1], [(100, 1), (40, 0), (10, 0), (10, 0)]),
        ((1, 1, 1, 1), [], [(10, 0)] * 4),
        ((1, 1, 1, 1), [0, 1, 2, 3], [(55, 1)] * 4),
    ],
)
def test_a_pair_that_never_answered_gains_nothing_from_a_tie(
    school_class, places, answering, expected
):
    pairs = pair_ids(school_class)
    record(school_class, pairs, places, [attempt(seat, correct=False) for seat in answering])
    given = Credit.objects.values_list("points", "wins")
    assert [given.get(pupil=pair[0]) for pair in pairs] == expected


def test_accuracy_leaves_out_answers_that_were_voided_or_had_a_hint(school_class):
    pairs = pair_ids(school_class)[:2]
    answers = [attempt(0), attempt(0, False), attempt(0, hinted=True), attempt(0, cue=3, round=2)]
    match = record(school_class, pairs, (1, 2), answers)
    Attempt.objects.filter(round=2).update(voided=True)
    match.refresh_from_db()
    credit_again(match)
    assert Credit.objects.values_list("answers", "right").get(pupil=pairs[0][0]) == (2, 1)
