"""The bots' strength and pace, and the fairness of a shuffle."""

from statistics import mean, median

from games.bots import STRENGTHS
from games.dice import Dice
from games.events import Attempt
from games.game import Seating
from games.registry import GAMES
from games.simulation import play_out, simulate

GAME = GAMES["slap-match"]
RULES = GAME.rules.resolve({})


def test_stronger_bots_place_better():
    places = [
        simulate(GAME, RULES, list(STRENGTHS.values()), str(seed)).outcome.places
        for seed in range(30)
    ]
    easy, medium, hard = (mean(each) for each in zip(*places, strict=True))
    assert easy > medium > hard


def test_bots_take_human_time_and_make_human_slips():
    accuracy = []
    for strength in STRENGTHS.values():
        attempts = [
            event
            for seed in map(str, range(12))
            for _, step in play_out(GAME, GAME.start(RULES, Seating(2), seed), [strength] * 2, seed)
            for event in step.events
            if isinstance(event, Attempt)
        ]
        assert min(each.ms for each in attempts) > 1500
        assert 3000 < median(each.ms for each in attempts) < 20_000
        accuracy.append(mean(each.correct for each in attempts))
    assert 0.6 < accuracy[0] < accuracy[1] < accuracy[2] < 1


def test_a_shuffle_favours_no_order():
    dice, counts = Dice("fair"), {}
    for _ in range(6000):
        order = tuple(dice.shuffled("abc"))
        counts[order] = counts.get(order, 0) + 1
    # Each of six orders is expected 1,000 times, with a standard deviation of 29.
    assert len(counts) == 6
    assert all(880 < count < 1120 for count in counts.values())
