"""The 1-2-3 OY! deck: five each of 0 to 16, and five OY! cards."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count
from math import prod
from typing import NamedTuple

from games.numbers.rules import DeckRules, TargetRules
from games.views import Card, Target

COPIES = 5
MINUS_COPIES = 2
TARGET_SIGNS = {"card": "", "sum": "+", "product": "*", "three-cards": "*+", "fraction": "/"}

Cards = tuple[Card, ...]
Places = tuple[Card | None, ...]
"""Cards that keep their places when others are taken."""


class Face(NamedTuple):
    value: int
    oy: bool = False
    wild: bool = False


def faces(rules: DeckRules, at_least: int = 0) -> list[Face]:
    """The deck in order, repeated when one is too small for the deal."""
    deck = [
        Face(-number if rules.minus_cards and copy < MINUS_COPIES else number)
        for number in range(rules.lowest, rules.highest + 1)
        for copy in range(COPIES)
    ]
    values, wild = rules.oy_cards()
    deck += [Face(values[copy % len(values)], True, wild) for copy in range(COPIES)]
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


def refill(hand: Cards, played: Cards, stock: Cards) -> tuple[Cards, Cards]:
    """Each new card takes the place of a played one, so the others stay where they were."""
    drawn = iter(stock)
    refilled = [next(drawn, None) if card in played else card for card in hand]
    return cards_in(refilled), tuple(drawn)


def cards_in(places: Iterable[Card | None]) -> Cards:
    return tuple(card for card in places if card)


def emptied(places: Places, taken: Cards) -> Places:
    return tuple(None if card in taken else card for card in places)


def target_size(rules: TargetRules) -> int:
    return len(TARGET_SIGNS[rules.target]) + 1


def turn_target(rules: TargetRules, stock: Cards) -> tuple[Target, Cards, Cards] | None:
    """The next target, the cards turned for it, and the rest. A fraction of 0/0 is turned again."""
    size = target_size(rules)
    for end in range(size, len(stock) + 1, size):
        if target := _target(TARGET_SIGNS[rules.target], stock[end - size : end]):
            return target, stock[:end], stock[end:]
    return None


def _target(signs: str, cards: Sequence[Card]) -> Target | None:
    values = [card.value for card in cards]
    if signs == "/":
        top, bottom = sorted(cards, key=lambda card: abs(card.value))
        if bottom.value == 0:
            return None
        fraction = Fraction(top.value, bottom.value)
        return Target(fraction.numerator, (top, bottom), signs, fraction.denominator)
    value = prod(values[:2]) + sum(values[2:]) if "*" in signs else sum(values)
    return Target(value, tuple(cards), signs)
