"""Handling cards, whatever is printed on them."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from games.views import Card

Cards = tuple[Card, ...]
Places = tuple[Card | None, ...]
"""Cards that keep their places when others are taken."""


class Face(NamedTuple):
    value: int
    oy: bool = False
    wild: bool = False
    letter: str = ""


def repeated(deck: list[Face], at_least: int) -> list[Face]:
    """As many decks as a deal needs."""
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


def deal_in(
    hands: tuple[Cards, ...], stock: Cards, size: int, seats: int
) -> tuple[tuple[Cards, ...], Cards]:
    """A hand for each seat without one, as far as the stock goes."""
    dealt, stock = deal(stock, [size] * min(seats - len(hands), len(stock) // size))
    return hands + dealt, stock


def refill(hand: Cards, played: Cards, stock: Cards) -> tuple[Cards, Cards]:
    """Each new card takes the place of a played one, so the others stay where they were."""
    drawn = iter(stock)
    refilled = [next(drawn, None) if card in played else card for card in hand]
    return cards_in(refilled), tuple(drawn)


def cards_in(places: Iterable[Card | None]) -> Cards:
    return tuple(card for card in places if card)


def emptied(places: Places, taken: Cards) -> Places:
    return tuple(None if card in taken else card for card in places)
