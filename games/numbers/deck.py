"""The 1-2-3 OY! deck: five each of 0 to 16, and five OY! cards."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import prod

from games.numbers.rules import NumberRules
from games.views import Card, Target

COPIES = 5
MINUS_COPIES = 2

Face = tuple[int, bool]
"""A card's value, and whether it is an OY! card."""


def faces(rules: NumberRules, at_least: int = 0) -> list[Face]:
    """The deck in order, repeated when one is too small for the deal."""
    deck = [
        (-number if rules.minus_cards and copy < MINUS_COPIES else number, False)
        for number in range(rules.lowest, rules.highest + 1)
        for copy in range(COPIES)
    ]
    deck += [(rules.oy_value, True)] * COPIES
    return deck * max(1, -(-at_least // len(deck)))


def numbered(shuffled: Iterable[Face], first_id: int = 0) -> tuple[Card, ...]:
    return tuple(
        Card(number, value, oy)
        for number, (value, oy) in zip(count(first_id), shuffled, strict=False)
    )


def target_size(rules: NumberRules) -> int:
    return 1 if rules.target == "card" else 2


def target_of(rules: NumberRules, cards: Sequence[Card]) -> Target:
    values = [card.value for card in cards]
    if rules.target == "product":
        return Target(prod(values), tuple(cards), "*")
    return Target(sum(values), tuple(cards), "+" if len(cards) > 1 else "")
