"""England's tables check: the rules of a form, and what a child's answers come to."""

from collections import Counter

import pytest

from games.dice import Dice
from games.game import Refused, Seating
from games.inputs import Handicap, Name, Play, Press, Tick
from games.numbers.facts import Fact
from games.options import Rules
from games.registry import CHECKS
from games.tables_check import tables_questions
from games.tables_form import numbered_form
from games.views import Viewer

CHECK = CHECKS["tables-check"]
# For the tables from 2 to 12.
FEWEST = (0, 1, 1, 1, 2, 2, 2, 2, 0, 1, 2)
MOST = (2, 3, 3, 3, 4, 4, 4, 4, 2, 3, 4)


def test_every_form_keeps_the_published_rules_and_every_question_comes_up():
    seen = set()
    for seed in range(500):
        form = numbered_form(seed)
        firsts, seconds = (Counter(factors) for factors in zip(*form, strict=True))
        assert len(form) == len({frozenset(each) for each in form}) == 25
        assert 3 <= firsts[2] + firsts[5] + firsts[10] <= 7
        for table, fewest, most in zip(range(2, 13), FEWEST, MOST, strict=True):
            assert fewest <= firsts[table] <= most
            assert fewest - 1 <= seconds[table] <= most + 1
        seen |= set(form)
    assert seen == {(a, b) for a in range(2, 13) for b in range(2, 13)}


class Child:
    def __init__(self, **supports):
        rules = Rules(practice=False, focus=tables_questions(Dice(1)))
        self.state = CHECK.start(rules, Seating(1, handicaps={0: Handicap(**supports)}), "")
        self.now, self.attempts, self.views = 0, [], []

    @property
    def view(self):
        return CHECK.view(self.state, Viewer("seat", 0))

    def give(self, given):
        step = CHECK.apply(self.state, given)
        self.state, self.now = step.state, given.at
        self.attempts += step.events
        self.views.append(self.view)

    def answer(self, typed=str):
        """Answers the next question. `typed` turns the right answer into the text that is typed."""
        if self.view.phase == "ready":
            self.give(Play(self.now + 1000, 0, Press(self.view.cue, "ready")))
        a, b = map(int, self.view.actions[0].question.split(" * "))
        self.give(Play(self.now + 2000, 0, Name(self.view.cue, typed(a * b))))
        assert CHECK.deadline(self.state) == self.now + 3000
        self.give(Tick(self.now + 3000))

    def warm_up(self):
        for _ in range(3):
            self.answer()
        return self


def test_three_to_try_then_25_that_count_with_no_verdict_until_the_end():
    child = Child().warm_up()
    assert (child.view.phase, child.attempts) == ("ready", [])
    assert all(each.startswith("1 * ") for each in child.state.rules.focus[:3])
    for number in range(25):
        child.answer(str if number % 5 else lambda right: str(right + 1))
    *during, last = child.views
    assert {(view.note, view.seats[0].score) for view in during} == {(None, None)}
    assert {a.within for view in during if view.phase == "play" for a in view.actions} == {6000}
    assert (last.phase, last.status.params["right"]) == ("over", 20)
    assert CHECK.outcome(child.state).ended_by == "questions"
    assert [each.correct for each in child.attempts] == [bool(n % 5) for n in range(25)]


def test_a_blank_is_a_miss_until_the_child_seems_to_have_gone():
    child = Child().warm_up()
    for typed in (*[lambda _: ""] * 5, str, lambda _: ""):
        child.answer(typed)
    assert [each.reason for each in child.attempts] == [*["not-known"] * 3, "right", "not-known"]


def test_half_of_the_right_answer_scores_nothing_and_is_no_evidence():
    child = Child().warm_up()
    for _ in range(25):
        child.answer(lambda right: str(right)[0])
    single_digits = sum(Fact.read(each).value < 10 for each in child.state.rules.focus[3:])
    assert child.state.right == len(child.attempts) == single_digits < 25


def test_extra_time_is_honoured_and_a_silent_tablet_is_not_waited_for_for_ever():
    child = Child(time=150)
    child.give(Play(0, 0, Press(0, "ready")))
    assert child.view.actions[0].within == 9000
    child.give(Tick(30_000))
    assert (child.view.cue, child.attempts) == (2, [])


@pytest.mark.parametrize("move", [Name(0, "4"), Name(1, "x"), Press(1, "hint"), Press(1, "ready")])
def test_anything_but_digits_for_this_question_is_refused(move):
    child = Child()
    child.give(Play(0, 0, Press(0, "ready")))
    with pytest.raises(Refused):
        child.give(Play(1, 0, move))
