"""The conformance suite's leak detector, tried on games that leak on purpose."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import pytest
from msgspec.structs import replace as changed

from games.bots import STRENGTHS
from games.game import Seating
from games.simulation import play_out
from games.slapspell import Slapspell
from games.views import Button, Card, Message, Offer, Zone
from tests.games import hidden
from tests.games.hidden import cards_in, check_nothing_leaks, some_states, with_cards


def in_order(cards):
    return [a.id < b.id for a, b in pairwise(cards)]


SECRETS = {
    "the next card's id": lambda state, seat: [card.id for card in state.board.stock[:1]],
    "the next card's letter": lambda state, seat: [card.letter for card in state.board.stock[:1]],
    "the stock's order": lambda state, seat: in_order(state.board.stock),
    "another hand's wild cards": lambda state, seat: sum(
        card.wild for card in state.race.efforts[seat - 1].hand
    ),
    "the word that a hand was dealt for": lambda state, seat: getattr(
        state.race.efforts[seat].task, "answer", ""
    ),
    "another seat's answer": lambda state, seat: state.race.efforts[seat - 1].right_answers,
    "the seed": lambda state, seat: state.seed,
}
WAYS_OUT = {
    "a card": lambda text: {"zones": (Zone("shown", (Card(0, 0, letter=text),)),)},
    "a message": lambda text: {"news": Message("news.word", {"word": text})},
    "an action": lambda text: {"actions": (Button(text),)},
    "an offer": lambda text: {"offers": (Offer("next", does=text),)},
}


class Leaky(Slapspell):
    def __init__(self, secret, way_out):
        self.secret, self.way_out = secret, way_out

    def view(self, state, viewer):
        view = super().view(state, viewer)
        if state.phase != "play" or viewer.seat is None:
            return view
        return changed(view, **self.way_out(str(self.secret(state, viewer.seat))))


@pytest.fixture(scope="module")
def states():
    """An open field has a stock, and on a level one each hand is dealt for a word."""
    game, found = Slapspell(), []
    for field in ("open", "level"):
        state = game.start(game.rules.resolve({"field": field}), Seating(2), "leaky")
        found += some_states(list(play_out(game, state, [STRENGTHS["hard"]] * 2, "bots")))
    return found


@pytest.mark.parametrize("way_out", WAYS_OUT)
def test_a_game_may_show_a_seat_its_own_hand(states, way_out):
    game = Leaky(lambda state, seat: state.race.efforts[seat].hand, WAYS_OUT[way_out])
    check_nothing_leaks(game, states)


@pytest.mark.parametrize("way_out", WAYS_OUT)
@pytest.mark.parametrize("secret", SECRETS)
def test_a_game_that_gives_a_secret_away_fails(states, secret, way_out):
    with pytest.raises(AssertionError, match="the view leaks"):
        check_nothing_leaks(Leaky(SECRETS[secret], WAYS_OUT[way_out]), states)


def test_a_swap_that_misses_some_cards_fails(states, monkeypatch):
    def all_but_the_stock(state, change):
        return with_cards(state, change).on_board(stock=state.board.stock)

    monkeypatch.setattr(hidden, "with_cards", all_but_the_stock)
    with pytest.raises(AssertionError, match="were not changed"):
        check_nothing_leaks(Slapspell(), states)


class Named(NamedTuple):
    card: Card


@dataclass(slots=True)
class Slotted:
    card: Card


def test_cards_are_found_and_changed_in_every_kind_of_container():
    def holding(value):
        a, b, c, d, e, f, g, h, i = (Card(number, value) for number in range(9))
        return (
            [a],
            {b: c},
            frozenset({d}),
            deque([e]),
            Named(f),
            Slotted(g),
            Zone("hand", (h,)),
            i,
        )

    assert sorted(card.id for card in cards_in(holding(1))) == [0, 1, 2, 3, 4, 5, 6, 7, 8]
    assert with_cards(holding(1), lambda card: Card(card.id, 2)) == holding(2)
