"""What a right answer earns. A star is three seconds of play."""

from statistics import fmean

import pytest
from msgspec.structs import replace

from games.check import CheckRules
from games.dice import Dice
from games.events import Attempt
from games.game import Seating
from games.inputs import Control, Decide, Name, Play, Press, Propose, Spell, Tick
from games.registry import PLAYABLE
from games.stars.jars import Jars
from games.views import Viewer
from tests.support.earners import PUPILS
from tests.tools.stars import earnings_in, gap, tappers_share


class Played:
    def __init__(self, slug, *questions, **options):
        self.game = game = PLAYABLE[slug]
        if questions:
            rules, seats = CheckRules(focus=questions), 1
        else:
            rules, seats = game.rules.resolve({"practice": False} | options), 2
        self.state, self.jars, self.at = game.start(rules, Seating(seats), "seed"), Jars(game), 0
        if questions:
            self.move(Press(0, "ready"))
        self.wait_for_play()

    def apply(self, given, tablet=""):
        step = self.game.apply(self.state, given)
        stars = self.jars.note(self.state, given, step.events, tablet)
        self.state, self.at = step.state, given.at
        self.answers = [each for each in step.events if isinstance(each, Attempt)]
        return stars

    def wait_for_play(self):
        while self.state.phase not in ("play", "over"):
            self.apply(Tick(self.game.deadline(self.state)))

    def move(self, move, seconds=0, seat=0):
        return self.apply(Play(self.at + int(seconds * 1000), seat, move))

    def type(self, text, seconds):
        stars = self.move(Name(self.state.cue, text), seconds)
        self.wait_for_play()
        return stars

    def right(self, seat=0):
        view = self.game.view(self.state, Viewer("seat", seat))
        return next(self.game.suggest(view, self.state.rules, Dice(1)))

    def shown(self, seat=0, tablet=""):
        return self.jars.shown(self.state, seat, tablet).stars


def sums():
    return Played("fact-check", *["2 + 3"] * 40)


def test_a_slow_answer_earns_what_several_quick_ones_do():
    quick, slow = sums(), sums()
    # Each right answer stays on show for 0.6 s.
    assert [quick.type("5", 3 if n == 0 else 2.4) for n in range(4)] == [1, 1, 1, 1]
    assert slow.type("5", 12) == 4


def test_the_quickest_right_answer_earns_a_star():
    assert sums().type("5", 0.5) == 1


def test_a_miss_and_not_knowing_earn_nothing_and_lose_nothing():
    check = sums()
    assert check.type("6", 6.5) == 0
    assert check.move(Press(check.state.cue, "pass"), 6.5) == 0
    check.wait_for_play()
    assert check.type("5", 6) == 24 // 3


def test_the_jar_stops_filling_for_a_child_who_does_nothing():
    assert Played("spelling-test", "cat", "dog").type("cat", 500) == 45 // 3


def test_a_lucky_guess_earns_nothing_and_thinking_earns_again():
    check = sums()
    assert [check.type(str(guess), 0.5) for guess in (1, 2, 3, 4, 6, 5)] == [0] * 6
    assert check.jars.shown(check.state, 0).guessing
    assert [bool(check.type("5", 4)) for _ in range(3)] == [False, True, True]
    assert not check.jars.shown(check.state, 0).guessing


def test_a_word_that_was_shown_earns_one_star_but_learning_earns_in_full():
    check = Played("word-check", "dog", "cat", "pig")
    # Until a right answer has shown that this child is not guessing, any would earn just one.
    assert check.type("dog", 6) == 2
    check.move(Press(2, "hint"), 6)
    assert check.type("cat", 6) == 1
    learn = Played("learn-words", "cat", "dog")
    learn.move(Press(1, "cover"), 6)
    assert learn.type("cat", 6) == 4


def test_a_test_shows_no_star_until_its_end_nor_when_it_is_stopped():
    test, stopped = (Played("spelling-test", "cat", "dog") for _ in range(2))
    assert (test.type("cat", 6), stopped.type("cat", 6), test.shown()) == (2, 2, 0)
    test.type("dgo", 6)
    stopped.apply(Control(stopped.at, "end"))
    assert (test.shown(), stopped.shown()) == (2, 0)


def test_the_answer_that_comes_second_earns_until_its_round_is_voided():
    race = Played("slap-match")
    cue, second = race.state.cue, race.right(1)
    assert race.move(race.right(), 6) == 2
    race.apply(Tick(race.game.deadline(race.state)))
    assert race.state.winners == (0,)
    assert race.move(second, 3, seat=1) == 3
    assert (race.shown(0), race.shown(1)) == (2, 3)
    race.apply(Control(race.at, "void", cue))
    assert (race.shown(0), race.shown(1)) == (0, 0)


def test_a_practice_round_earns_nothing():
    race = Played("slap-match", practice=True)
    assert race.move(race.right(), 9) == 0
    assert race.answers[0].correct


def test_a_suggestion_earns_for_its_tablet_once_and_shows_after_the_round():
    race = Played("slap-match")
    idea = Play(race.at + 9000, 0, race.right())
    turned = replace(idea.move, tokens=(*idea.move.tokens[1::-1], *idea.move.tokens[2:]))
    assert race.apply(Propose(idea.at, idea, by=7), "friend") == 3
    assert race.apply(Propose(idea.at, replace(idea, move=turned), by=8), "friend") == 0
    assert race.shown(tablet="friend") == 0
    assert race.apply(idea, "captain") == 1
    race.apply(Tick(race.game.deadline(race.state)))
    assert (race.shown(tablet="friend"), race.shown(tablet="captain")) == (3, 1)


def spell(game, word):
    cards = list(game.game.view(game.state, Viewer("seat", 0)).cards("pool"))
    chosen = [cards.pop([each.letter for each in cards].index(letter)).id for letter in word]
    return game.move(Spell(game.state.cue, tuple(chosen)), 6)


def test_the_same_word_over_and_over_stops_earning():
    panic = Played("word-panic")
    assert [spell(panic, "ate") for _ in range(3)] == [2, 2, 0]
    assert panic.answers[0].correct


def test_a_word_that_the_teacher_accepts_earns():
    panic = Played("word-panic")
    spell(panic, "tae")
    assert panic.answers[0].refused_word
    assert panic.shown() == 0
    panic.apply(Decide(panic.at, "tae", True))
    assert panic.shown() == 1


@pytest.mark.parametrize("slug", ["slap-match", "tots", "yo-yo", "fact-check", "spelling-test"])
def test_simulated_pupils_earn_alike_and_tappers_next_to_nothing(slug):
    earnings = earnings_in(slug, minutes=20, mixed=False)
    rates = {name: each.a_minute for name, each in earnings.items()}
    assert gap(rates) < 0.25
    assert tappers_share(rates) < 0.1
    assert 15 < fmean(rates[name] for name in PUPILS) < 21
    assert all(earnings[name].unpaid <= earnings[name].right / 20 for name in PUPILS)
    assert earnings["tapper, quick"].right or slug == "spelling-test", "the tapper really plays"
