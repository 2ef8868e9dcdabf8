"""The solo check, and deals that lean."""

from dataclasses import replace

import pytest

from games.dice import Dice
from games.game import Refused, Seating
from games.inputs import Handicap, Name, Play, Press, Tick
from games.numbers.facts import Fact
from games.options import Rules
from games.registry import CHECKS, GAMES
from games.views import Viewer


class Taking:
    def __init__(self, slug, *questions, percent=100):
        self.game, self.now = CHECKS[slug], 5000
        seating = Seating(1, handicaps={0: Handicap(time=percent)})
        self.state = self.game.start(Rules(focus=questions), seating, "")
        self.play(Press(0, "ready"))

    def play(self, move, after=0):
        self.now += after
        step = self.game.apply(self.state, Play(self.now, 0, move))
        self.state = step.state
        return step.events

    def answer(self, typed, after=1000):
        move = Name(self.state.cue, typed) if typed else Press(self.state.cue, "pass")
        events = self.play(move, after)
        self.wait()
        return events

    def wait(self):
        self.now = self.game.deadline(self.state)
        step = self.game.apply(self.state, Tick(self.now))
        self.state = step.state
        return step.events


def test_each_fact_is_judged_and_timed_alone_and_silence_is_no_mistake():
    check = Taking("fact-check", "7 * 8", "13 - 5", "56 / 7", "8 + 9")
    (right,), (wrong,) = check.answer("056", 2500), check.answer("7", 4000)
    assert (right.correct, right.ms, right.answer) == (True, 2500, "7 * 8")
    assert (wrong.correct, wrong.ms, wrong.target, wrong.value) == (False, 4000, "7", "8")
    assert check.wait() == ()
    assert check.answer("")[0].reason == "not-known"
    assert check.game.outcome(check.state).scores == (1,)


@pytest.mark.parametrize(("percent", "answered"), [(100, 12), (200, 24)])
def test_it_lasts_two_minutes_or_longer_for_a_child_with_more_time(percent, answered):
    check = Taking("fact-check", *["1 + 1"] * 60, percent=percent)
    while check.state.phase != "over":
        check.answer("2", 9400)
    assert check.state.right == answered


def test_a_word_that_was_shown_is_helped_and_a_homophone_or_a_swear_word_is_not_kept():
    check = Taking("word-check", "cake", "their", "ship")
    check.play(Press(1, "hint"))
    assert check.answer("cake")[0].hinted
    assert check.answer("there") == ()
    (rude,) = check.answer("shit")
    assert (rude.correct, rude.answer, rude.target, rude.hinted) == (False, "", "ship", False)


def test_nonsense_and_a_second_answer_are_refused():
    check = Taking("fact-check", "1 + 1", "2 + 2")
    for move in (Name(1, "two"), Name(1, "²"), Name(1, ""), Name(2, "2"), Press(1, "hint")):
        with pytest.raises(Refused):
            check.play(move)
    check.play(Name(1, "3"))
    with pytest.raises(Refused):
        check.play(Name(1, "2"))


def test_a_fact_has_one_name_and_a_whole_answer():
    assert Fact.read("8 * 7") == Fact.read("7 * 8") != Fact.read("8 - 7")
    assert [Fact.read(each) for each in ("3 - 5", "7 / 2", "1 / 0", "1 + 2 + 3")] == [None] * 4


@pytest.mark.parametrize("slug", ["educator-bonus", "slap-match", "number-line"])
def test_leaning_deals_a_weak_facts_cards_far_more_often(slug):
    game = GAMES[slug]

    def hands_with_it(focus):
        rules, found = replace(game.usual_rules("4"), focus=focus, practice=False), 0
        for seed in range(40):
            state = game.start(rules, Seating(2), str(seed))
            state = game.apply(state, Tick(game.deadline(state))).state
            view = game.view(state, Viewer("seat", 0))
            found += {7, 8} <= {each.value for each in view.cards("hand")}
            if view.target and view.target.value == 56:
                assert next(game.suggest(view, rules, Dice(0))).tokens
        return found

    assert hands_with_it(("7 * 8",)) >= max(16, hands_with_it(()) + 8)
