"""Checks that choose each question as the child answers."""

from itertools import pairwise

import pytest

from competitions.skills.questions import fact_questions
from games.check import CheckRules
from games.dice import Dice
from games.game import Seating
from games.inputs import Play, Press, Tick
from games.levels.asking import CheckStart
from games.levels.difficulty import item_of
from games.levels.model import Level
from games.numbers.facts import Fact
from games.numbers.skills import facts_of
from games.registry import CHECKS
from games.views import Viewer
from tests.support.learners import SLUGS, Learner, take_check
from tests.tools.placement import measure
from tests.tools.verdicts import compare

PROBES = fact_questions("4", {}, {}, Dice(1))


class Always:
    def __init__(self, typed):
        self.answer = lambda _item: (typed, 2000)


def plan(subject, grade, **details):
    return CheckStart(Level.starting(subject, grade), grade, **details)


def asked(pupil, plan, probes=(), seed="", most=30):
    return [
        item for item, _ in take_check(pupil, plan.level.subject, plan, probes, seed, most).asked
    ]


@pytest.mark.parametrize("subject", SLUGS)
@pytest.mark.parametrize(("grade", "ability"), [("5", 1.5), ("3", 3.5), ("1", 5.5)])
def test_pupils_far_below_and_far_above_their_grade_reach_three_in_four(subject, grade, ability):
    band = measure(subject, grade, ability, pupils=12, seed="test")
    assert 0.65 <= band.right <= 0.85
    assert band.error < 2, "The level should have come at least half of the four grades"


@pytest.mark.parametrize("subject", SLUGS)
@pytest.mark.parametrize(("typed", "count"), [("", 4), ("999", 6)])
def test_it_backs_off_to_the_easiest_and_then_stops(subject, typed, count):
    typed = typed and ("qqq" if subject == "spelling" else typed)
    sitting = take_check(Always(typed), subject, plan(subject, "6"), PROBES)
    hard = [item_of(subject, item).difficulty for item, _ in sitting.asked]
    assert (len(hard), sitting.ended_by) == (count, "questions")
    assert hard[:4] == sorted(hard[:4], reverse=True)
    assert hard[0] > 3 > 1.5 > hard[-1]


def test_silence_stops_it_kindly_and_moves_no_level():
    game, ours = CHECKS["fact-check"], plan("arithmetic", "4")
    state = game.start(CheckRules(plan=ours), Seating(1), "")
    state = game.apply(state, Play(0, 0, Press(0, "ready"))).state
    while state.phase != "over":
        state = game.apply(state, Tick(state.until)).state
    assert (state.cue, state.level) == (4, ours.level)
    assert game.view(state, Viewer("seat", 0)).status.key == "check.tried"


@pytest.mark.parametrize("skills", ["", "bonds-10"])
def test_no_sum_to_five_is_asked_beside_a_product(skills):
    for number in range(30):
        pupil = Learner(number / 5, f"beside:{number}")
        facts = map(Fact.read, asked(pupil, plan("arithmetic", "4", skills=skills), PROBES))
        for pair in pairwise(facts):
            tiny = [each.sign == "+" and each.value <= 5 for each in pair]
            assert not (any(tiny) and any(each.sign in "*/" for each in pair)), pair


def test_half_of_the_questions_are_on_the_chosen_skills_and_the_rest_probe():
    chosen = plan("arithmetic", "4", skills="times-7,silent-e,divide-3")
    facts = list(map(Fact.read, asked(Learner(4.5, "chosen"), chosen, PROBES, most=32)))
    counts = [sum(each in facts_of(key) for each in facts) for key in ("times-7", "divide-3")]
    assert min(counts) >= 6
    assert len(set(facts) & set(map(Fact.read, PROBES)) - set(facts_of("times-7,divide-3"))) >= 6


def test_the_weeks_words_are_asked_once_each_and_can_be_typed():
    listed = ("friend", "don't", "people", "could", "again")
    words = asked(Learner(3.5, "list"), plan("spelling", "3", listed=listed), most=20)
    assert [word for word in words if word in listed] == list(listed)


def test_a_word_that_the_class_blocks_is_never_asked():
    first = asked(Learner(0.5, "blocked"), plan("spelling", "K"))
    again = asked(Learner(0.5, "blocked"), plan("spelling", "K", blocked=tuple(first)))
    assert again
    assert set(again).isdisjoint(first)


def test_a_sound_child_who_is_stretched_is_not_called_weak():
    """A short form of `tests.tools.verdicts`."""
    found, flagged = compare("arithmetic", pupils=9, seed="test")
    assert found["no stretch, 10% and 40%"] >= 7
    assert flagged["no stretch, 10% and 40%"] <= 1 < flagged["all answers, 10% and 40%"]
