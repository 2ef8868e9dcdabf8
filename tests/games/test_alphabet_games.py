"""Yo Yo and A Quick, by the sheet's examples."""

from string import ascii_lowercase

import pytest

from games.inputs import Away, Lay
from tests.games.playing import Playing, letters, refused


def yo_yo(top, *hands, **board):
    (card,) = letters(top)
    playing = Playing("yo-yo", len(hands), time_limit=0)
    return playing.rig(top=card, hands=tuple(map(letters, hands)), first=0, **board).next_target()


def lay(playing, seat, letter, reverse=False):
    card = next(card for card in playing.view(seat).cards("hand") if card.letter == letter)
    return playing.play(seat, Lay(playing.view().cue, card.id, 0, (), reverse), 9000)


def allowed_after(top, **board):
    return "".join(
        n for n in ascii_lowercase if lay(yo_yo(top, n + "m", "m", **board), 0, n).correct
    )


def test_after_b_the_first_card_may_go_five_either_way():
    assert set(allowed_after("b")) == set("azyxw" + "b" + "cdefg")


def test_f_after_b_sets_the_direction():
    playing = yo_yo("b", "fm", "ekl")
    lay(playing, 0, "f")
    assert [lay(playing, 1, n).reason for n in "elk"] == ["wrong-way", "too-far", "in-reach"]
    assert allowed_after("f", direction=1) == "f" + "ghijk"
    assert set(allowed_after("b", direction=-1)) == set("b" + "azyxw")


@pytest.mark.parametrize("card", "f?")
def test_the_same_letter_or_an_oy_card_may_reverse(card):
    for reverse, next_letter in ((True, "a"), (False, "k")):
        playing = yo_yo("f", card + "g", "ak", direction=1)
        with refused("cannot-reverse"):
            lay(playing, 0, "g", reverse=True)
        lay(playing, 0, card, reverse)
        assert playing.text("pile") == "f"
        assert lay(playing, 1, next_letter).correct


def test_passing_draws_two_from_the_played_cards_once_the_stock_is_gone():
    playing = yo_yo("b", "m", "cm", stock=letters("s"), under=letters("tu"))
    assert playing.tap(0, "pass") is None
    assert playing.tap(1, "pass").reason == "missed"
    assert (playing.scores(), playing.text("pile")) == ([3, 3], "b")


def test_the_first_empty_hand_wins_and_a_hand_is_in_order():
    playing = yo_yo("b", "c", "z?am")
    assert playing.text("hand", 1) == "amz?"
    lay(playing, 0, "c")
    assert playing.tick().outcome().places == (1, 2)


def test_a_seat_with_nobody_at_it_does_not_swallow_the_deck():
    playing = yo_yo("b", "m" * 20, "mn")
    playing.apply(Away(playing.now, (0,)))
    assert (playing.state.board.turn, playing.scores()) == (1, [20, 2])


def quick(pile, **options):
    """A game of A Quick that turns up these cards, with seat 0 calling "OY!" on the last."""
    playing = Playing("a-quick", 2, **options)
    stacks = (letters(pile[::2] + "mmmmmm"), letters(pile[1::2] + "mmmmmm"))
    playing.rig(stacks=stacks, turn=0).next_target()
    for _ in pile[1:]:
        playing.tick()
    playing.tap(0, "oy")
    return playing


@pytest.mark.parametrize(
    ("options", "calls"),
    [
        ({}, "xyzbcd"),
        ({"same_letter": True}, "xyzabcd"),
        ({"apart": "2-4"}, "wxycde"),
        ({"apart": "3-5"}, "vwxdef"),
    ],
)
def test_the_letters_that_are_a_call_after_a(options, calls):
    right = {n for n in ascii_lowercase if quick("a" + n, **options).events[-1].correct}
    assert right == set(calls)


def test_an_oy_card_is_a_call_and_is_passed_over_when_nobody_calls():
    assert quick("a?").tick().view().status.seats == (0,)
    attempt = quick("a?c").events[-1]
    assert (attempt.correct, attempt.target, attempt.subject) == (True, "a", "alphabet")


def test_a_false_call_plays_four_cards():
    playing = quick("ak")
    for _ in range(4):
        playing.tick()
    assert playing.scores() == [2, 6]
