"""Helpers for numbering, dealing and finding cards of any kind."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple, TypeVar

from games.game import Refused
from games.views import Card

IDS_PER_ROUND = 1000
"""Where every round has a fresh deck, its ids start at a new multiple of this."""

T = TypeVar("T")
Cards = tuple[Card, ...]
Places = tuple[Card | None, ...]
"""Cards that keep their places when others are taken."""


class Face(NamedTuple):
    """What is printed on a card. It becomes a `Card` when it is given an id."""

    value: int
    oy: bool = False
    wild: bool = False
    letter: str = ""


def repeated(deck: list[Face], at_least: int) -> list[Face]:
    """The deck, repeated until it has `at_least` cards."""
    return deck * max(1, -(-at_least // len(deck)))


def numbered(shuffled: Iterable[Face], first_id: int = 0) -> Cards:
    return tuple(
        Card(number, *face) for number, face in zip(count(first_id), shuffled, strict=False)
    )


def deal(stock: Cards, sizes: Iterable[int]) -> tuple[tuple[Cards, ...], Cards]:
    """A hand of each size, and what is left."""
    hands = []
    for size in sizes:
        hands.append(stock[:size])
        stock = stock[size:]
    return tuple(hands), stock


def card_by_id(cards: Cards, wanted: int | None) -> Card:
    """The card with this id. Raises `Refused` if it is not among `cards`."""
    for card in cards:
        if card.id == wanted:
            return card
    raise Refused("refused.card-gone")


def sifted(
    stock: Cards, missing: Counter[T], face: Callable[[Card], T]
) -> tuple[list[Card], list[Card]]:
    """Splits the stock into the first cards that have the `missing` faces, and the rest."""
    left = missing.copy()
    wanted: list[Card] = []
    rest: list[Card] = []
    for card in stock:
        (wanted if left[face(card)] > 0 else rest).append(card)
        left[face(card)] -= 1
    return wanted, rest


def refill(hand: Cards, played: Cards, stock: Cards) -> tuple[Cards, Cards]:
    """The refilled hand and the stock. New cards take the played ones' places, so none moves."""
    drawn = iter(stock)
    refilled = [next(drawn, None) if card in played else card for card in hand]
    return cards_in(refilled), tuple(drawn)


def cards_in(places: Iterable[Card | None]) -> Cards:
    return tuple(card for card in places if card)


def emptied(places: Places, taken: Cards) -> Places:
    return tuple(None if card in taken else card for card in places)
