"""Tots and 2 Quick."""

import pytest

from games.game import Refused
from games.inputs import Join, Play, Press
from tests.games.playing import Playing, cards


def flipped(slug, order, count=None, spare="5 5 5 5 5 5", **options):
    """Two seats, whose cards come up in this order, with `count` of them turned."""
    deck = cards(order)
    stacks = (deck[::2] + cards(spare), deck[1::2] + cards(spare))
    match = Playing(slug, 2, **options).rig(stacks=stacks, turn=0)
    for _ in range(count or len(deck)):
        match.tick()
    return match


def is_a_call(slug, order, **options):
    match = flipped(slug, order, **options)
    match.tap(0, "oy")
    return match.tick().view().phase == "result"


def test_the_whole_deck_is_dealt():
    assert sorted(Playing("tots", 4).scores()) == [22, 22, 23, 23]


@pytest.mark.parametrize(
    ("order", "options", "call"),
    [
        ("3 7", {}, True),
        ("7 3", {}, False),
        ("7 7", {}, False),
        ("7", {}, False),
        ("9 ?", {}, True),
        ("9 ? 8", {}, False),
        ("9 ? 10", {}, True),
        ("7 3", {"call_on": "lower"}, True),
        ("3 7", {"call_on": "lower"}, False),
        ("7 5", {"call_on": "apart", "gap": 2}, True),
        ("7 8", {"call_on": "apart", "gap": 2}, False),
        ("7 9", {"call_on": "apart", "gap": 3}, False),
        ("7 10", {"call_on": "apart", "gap": 3}, True),
    ],
)
def test_what_is_a_call_in_tots(order, options, call):
    assert is_a_call("tots", order, **options) is call


@pytest.mark.parametrize(
    ("below", "operations", "targets"),
    [
        ("3 12", "+-", [9, 15]),
        ("2 8", "+-", [6, 10]),
        ("2 8", "+-*/", [4, 6, 10, 16]),
        ("9 12", "+-", [3]),
        ("? 8", "+-", [7, 9]),
    ],
)
def test_the_sheets_targets_in_two_quick(below, operations, targets):
    calls = [n for n in range(17) if is_a_call("two-quick", f"{below} {n}", operations=operations)]
    assert calls == targets
    beginners = flipped("two-quick", f"{below} 0", operations=operations, hints=True)
    assert beginners.view(0).answers == tuple(map(str, targets))
    before = flipped("two-quick", below, operations=operations, hints=True)
    assert before.view(0).coming == beginners.view(0).answers
    assert flipped("two-quick", f"{below} 0").view(0).answers == ()


@pytest.mark.parametrize(
    ("order", "call"), [("3 12 ?", True), ("3 ?", False), ("3 12 1 13", True), ("3 12 1 15", False)]
)
def test_only_the_top_two_count_and_an_oy_card_is_wild_only_as_the_third(order, call):
    assert is_a_call("two-quick", order) is call


def test_the_first_call_takes_the_pile_to_the_bottom_of_its_stack_and_plays_next():
    match = flipped("tots", "9 3 7", spare="5 6")
    attempt = match.tap(1, "oy")
    assert (attempt.correct, attempt.answer, attempt.operations) == (True, "3 < 7", ">")
    assert match.tick().scores() == [2, 5]
    assert match.tap(0, "oy").correct
    assert match.tick().values("pile") == [5]
    assert [card.value for card in match.state.board.stacks[1]] == [6, 9, 3, 7]


@pytest.mark.parametrize(("slug", "penalty"), [("tots", 3), ("two-quick", 4)])
def test_a_false_call_plays_penalty_cards_one_at_a_time(slug, penalty):
    match = flipped(slug, "16 16 16")
    before = match.scores()
    assert not match.tap(1, "oy").correct
    with pytest.raises(Refused, match="not-now"):
        match.tap(1, "oy")
    for played in range(1, penalty + 1):
        assert match.tick().scores() == [before[0], before[1] - played]
    assert match.tick().tick().scores() == [before[0] - 1, before[1] - penalty - 1]


def test_a_call_on_a_penalty_card_ends_the_penalty():
    match = flipped("two-quick", "2 8", spare="10 1 1 1 1 1")
    match.tap(0, "oy")
    match.tick().tap(1, "oy")
    assert match.tick().scores() == [5, 9]
    assert match.tick().tick().scores() == [4, 8]


def test_a_tie_plays_on():
    match = flipped("two-quick", "3 12 15")
    match.tap(0, "oy", 1000)
    match.tap(1, "oy", 30)
    view = match.tick().view()
    assert (view.phase, view.news.key, match.values("pile")) == ("play", "news.tie", [12, 15, 5])


def test_a_call_meant_for_the_last_card_is_too_late_and_never_false():
    match = flipped("tots", "3 7 2", 2)
    cue = match.view().cue
    match.tick()
    for late in (
        Play(match.now + 900, 0, Press(cue, "oy")),
        Play(match.now + 150, 0, Press(cue + 1, "oy")),
    ):
        with pytest.raises(Refused, match="too-late"):
            match.apply(late)


@pytest.mark.parametrize(("caller", "out"), [(0, []), (1, [0])])
def test_in_two_quick_a_seat_with_no_cards_must_make_the_next_call(caller, out):
    match = Playing("two-quick", 3).rig(stacks=(cards("3"), cards("12 1"), cards("15 1")), turn=0)
    match.tick().tick().tick().tap(caller, "oy")
    assert [seat.seat for seat in match.tick().view().seats if seat.out] == out
    assert bool(match.tick().view(0).actions) is (not out)


def test_in_tots_a_seat_with_no_cards_or_a_late_one_calls_its_way_in():
    match = Playing("tots", 3).rig(stacks=(cards("3"), cards("7 1 2"), cards("1 2 3")), turn=0)
    match.tick().tick().tap(1, "oy")
    match.apply(Join(match.now))
    match.tick().tick()
    assert [bool(match.view(seat).actions) for seat in (0, 3)] == [True, True]


def test_it_ends_when_one_seat_has_every_card():
    match = flipped("tots", "3 7", spare="")
    match.tap(1, "oy")
    outcome = match.tick().tick().outcome()
    assert (outcome.places, outcome.ended_by) == ((2, 1), "all-cards")


def test_when_nobody_calls_the_pile_is_dealt_again_until_five_minutes_are_up():
    match = flipped("two-quick", "1 9", spare="")
    started = match.now - 3000
    while not match.tick().outcome():
        assert len(match.values("pile")) in (1, 2)
    assert (match.now - started, match.outcome().ended_by) == (300_000, "limit")


def test_a_second_call_does_not_keep_the_window_open_for_longer():
    match = Playing("tots", 3).rig(stacks=(cards("3 5"), cards("7 5"), cards("5 5")), turn=0)
    match.tick().tick().tap(0, "oy", 1000)
    match.tap(1, "oy", 200)
    assert match.game.deadline(match.state) == match.revealed + 1000 + 300
