"""The rules of High 5."""

import pytest

from games.game import Refused
from games.high_five import Hand
from games.views import Target
from tests.games.playing import Playing, cards


def dealt(*hands, stock="1 1 1 1 1", **options):
    """Seat 0 deals, and the target is 10."""
    match = Playing("high-five", len(hands), **options).tick()
    held = tuple(Hand(cards(each)) for each in hands)
    return match.rig(dealer=0, hands=held, stock=cards(stock), target=Target(10, cards("10")))


def add_up(match, seat):
    first, *rest = values = match.hand(seat)
    postfix = " ".join([str(first), *(f"{value} +" for value in rest)])
    assert match.show(seat, postfix, total=str(sum(values))).correct


def played(*hands):
    match = dealt(*hands)
    for seat in [*range(1, len(hands)), 0]:
        add_up(match, seat)
    return match


@pytest.mark.parametrize(
    ("hands", "points"),
    [
        (("4 4", "4 5", "5 6", "2 2"), [0, 1, 1, 0]),
        (("4 4", "4 4", "6 6"), [1, 0, 0]),
        (("4 4", "4 4"), [0, 0]),
        (("4 4", "6 6"), [0, 0]),
        (("4 4", "3 4"), [1, 0]),
        (("5 5", "9 oy", "4 6"), [0, 1, 0]),
    ],
)
def test_who_scores(hands, points):
    assert played(*hands).scores() == points


@pytest.mark.parametrize(("third", "dealer"), [("9 oy", 2), ("9 1", 1)])
def test_the_deal_passes_on_unless_two_cards_with_an_oy_hit_the_target(third, dealer):
    seats = played("2 2", "3 3", third).next_target().view().seats
    assert [seat.seat for seat in seats if seat.deals] == [dealer]


def test_up_to_three_hits_and_every_card_must_be_used():
    match = dealt("2 2", "3 4")
    for _ in range(3):
        match.tap(1, "hit")
    with pytest.raises(Refused, match="not-now"):
        match.tap(1, "hit")
    with pytest.raises(Refused, match="too-few-cards"):
        match.show(1, "3 4 + 1 + 1 +", total="9")
    add_up(match, 1)


def test_a_wrong_total_is_a_mistake_and_does_not_give_the_right_one_away():
    match = dealt("2 2", "7 5")
    attempt = match.show(1, "7 5 +", total="11")
    assert (attempt.correct, attempt.value, attempt.target) == (False, "12", "11")
    assert "12" not in match.view(1).note.params.values()


def test_the_dealer_shows_its_hand_first_and_sees_no_other_until_it_has_played():
    match = dealt("2 2", "7 5")
    assert (match.view(0).actions, match.values("shown", 1)) == ((), [])
    add_up(match, 1)
    assert (match.values("shown", 1), match.values("shown", 0)) == ([2, 2], [])
    match.tap(0, "hit")
    add_up(match, 0)
    assert [zone.caption for zone in match.view(0).zones] == ["2 + 2 + 1 = 5", "7 + 5 = 12"]


def test_a_seat_that_gives_no_total_cannot_win():
    match = dealt("5 5", "2 2", "4 6")
    add_up(match, 1)
    assert match.tick().tick().scores() == [0, 1, 0]


def test_powers_roots_and_fractions():
    match = dealt("2 9", "2 3", "9 12", operations="+-*/^r")
    assert match.show(1, "2 3 ^", total="8").correct
    assert match.show(2, "9 12 /", total="3/4").correct
    assert match.show(0, "2 9 r", total="3").correct


def test_there_are_three_rounds_for_each_seat():
    match = Playing("high-five", 3, time_limit=0)
    while not match.tick().outcome():
        pass
    assert (match.view().round, match.outcome().ended_by) == (9, "rounds")
