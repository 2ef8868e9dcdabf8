"""A season's points, against sums done by hand and against chance."""

import random
from collections import Counter

import pytest

from competitions.contests.seasons.points import awards, awards_through, totals


def points(given):
    return {side: each.points for side, each in given.items()}


def test_places_give_even_steps_from_100_to_10_and_equals_share():
    assert points(awards({1: 1, 2: 2, 3: 3, 4: 4})) == {1: 100, 2: 70, 3: 40, 4: 10}
    assert points(awards({1: 1, 2: 1, 3: 3, 4: 4})) == {1: 85, 2: 85, 3: 40, 4: 10}
    assert points(awards({1: 2, 2: 7})) == {1: 100, 2: 10}
    assert awards({1: 1}) == awards({}) == {}


def test_a_side_is_ranked_by_its_childrens_mean_and_a_child_counts_once():
    # Entrants 1 to 4 are worth 100, 70, 40 and 10. Child 5 played for two of them.
    members = [(8, 1, 1), (8, 2, 3), (8, 3, 4), (8, 4, 4), (9, 5, 2), (9, 5, 4), (9, 6, 3)]
    given = awards_through({1: 1, 2: 2, 3: 3, 4: 4}, members)
    assert [(e.members, e.mean, e.points) for e in (given[8], given[9])] == [
        (4, 40, 10),
        (2, 55, 100),
    ]


def test_one_win_does_not_beat_five_wins_in_six():
    events = [awards({1: 1, 2: 2})] * 5 + [awards({3: 1, 1: 2, 2: 3})]
    # The allowance is (100 + 6 * 55) / 7, which is 61.
    assert [(e.side, e.points) for e in totals(events)] == [(1, 555), (3, 100 + 5 * 61), (2, 60)]


def shares(seasons):
    won = Counter()
    for events in seasons:
        firsts = [each.side for each in totals(events) if each.place == 1]
        won.update(dict.fromkeys(firsts, 1 / len(firsts)))
    return {side: each / won.total() for side, each in won.items()}


def by_lot(dice, sides):
    return dict(zip(sides, dice.sample(range(1, len(sides) + 1), len(sides)), strict=True))


def test_by_luck_alone_classes_in_half_as_many_events_win_about_their_share():
    dice, everyone = random.Random(1), range(8)
    won = shares(
        [awards(by_lot(dice, sides)) for sides in [everyone] * 3 + [range(4)] * 3]
        for _ in range(600)
    )
    assert sum(won[each] for each in range(4, 8)) == pytest.approx(0.5, abs=0.12)


def test_by_luck_alone_a_house_of_half_the_size_wins_about_its_share():
    dice, houses = random.Random(1), [0] * 4 + [1] * 8 + [2] * 8 + [3] * 8
    members = [(house, child, child) for child, house in enumerate(houses)]
    won = shares(
        [awards_through(by_lot(dice, range(28)), members) for _ in range(3)] for _ in range(300)
    )
    assert won[0] == pytest.approx(0.25, abs=0.08)
