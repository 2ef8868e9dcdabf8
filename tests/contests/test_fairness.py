"""A short form of `tests/tools/contests.py`. With four classes, a fair share of wins is 25%."""

from dataclasses import replace

import pytest

from competitions.contests.creating import draft
from tests.tools import contests as simulation
from tests.tools.contests import EQUAL_EFFORT, ONE_IN_FOUR, against_three, shares

GAMES = ("educator-bonus", "slap-match", "slapspell", "number-quad", "number-flash")
CONTESTS = 500


@pytest.fixture(scope="module")
def rates():
    return simulation.measure_rates(6, GAMES)


def is_fair(won):
    return all(0.17 < won[name] < 0.33 for name in EQUAL_EFFORT)


def test_it_uses_the_ready_kinds_terms(school):
    assert draft("class-against-class", school).terms == simulation.TERMS


@pytest.mark.parametrize("minutes", [15, 40])
def test_small_young_and_much_absent_classes_win_about_their_share(rates, minutes):
    classes = {name: replace(each, minutes=minutes) for name, each in EQUAL_EFFORT.items()}
    won = shares(classes, rates, CONTESTS)
    assert is_fair(won), won
    assert won["tied"] < 0.05


@pytest.mark.parametrize("naive", [simulation.totals, simulation.absent_as_zero])
def test_naive_scoring_would_not_pass(rates, naive):
    assert not is_fair(shares(EQUAL_EFFORT, rates, CONTESTS // 2, naive))


@pytest.mark.parametrize(
    ("name", "lowest", "highest"),
    [("five lessons", 0.25, 0.55), ("one lesson", 0.08, 0.25), ("a third longer", 0.55, 1)],
)
def test_effort_wins_and_the_trolley_does_not_decide(rates, name, lowest, highest):
    assert lowest < shares(against_three(ONE_IN_FOUR[name]), rates, CONTESTS // 2)["ours"] < highest
