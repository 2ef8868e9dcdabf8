"""Facts of one step, and deals that lean towards some of them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.cards import Cards
from games.dice import Dice
from games.views import Card

LEAN_CHANCE = 0.5
_FACT = re.compile(r"([0-9]{1,3}) ([-+*/]) ([0-9]{1,3})")


class Fact(NamedTuple):
    """Two whole numbers and a sign, which make a whole number that is not negative."""

    left: int
    sign: str
    right: int

    @classmethod
    def read(cls, text: str) -> "Fact | None":
        """Adding and multiplying put the smaller number first, so that each fact has one name."""
        if not (found := _FACT.fullmatch(text)):
            return None
        left, sign, right = int(found[1]), found[2], int(found[3])
        if (sign == "-" and left < right) or (sign == "/" and (right == 0 or left % right)):
            return None
        return cls(right, sign, left) if sign in "+*" and right < left else cls(left, sign, right)

    @property
    def value(self) -> int:
        left, right = self.left, self.right
        if self.sign == "/":
            return left // right
        return {"+": left + right, "-": left - right, "*": left * right}[self.sign]

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


def playable(focus: Sequence[str], operations: str, lowest: int, highest: int) -> list[Fact]:
    """Those that this deck can pose. A division whose first number is no card is multiplied."""
    facts = []
    for fact in filter(None, map(Fact.read, focus)):
        if fact.sign == "/" and fact.left > highest:
            fact = Fact(fact.right, "*", fact.value)
        if fact.sign in operations and all(lowest <= n <= highest for n in (fact.left, fact.right)):
            facts.append(fact)
    return facts


def towards_facts(
    stock: Cards, held: Cards, count: int, facts: Sequence[Fact], dice: Dice
) -> Cards:
    """Half the time, brings to the top the cards that would give the holder one of the facts."""
    if not (facts and dice.chance(LEAN_CHANCE)):
        return stock
    have, there = (Counter(c.value for c in cards if not c.oy) for cards in (held, stock))
    for fact in dice.shuffled(facts):
        missing = Counter((fact.left, fact.right)) - have or Counter([fact.value])
        if missing.total() <= count and missing <= there:
            wanted: list[Card] = []
            rest: list[Card] = []
            for card in stock:
                (wanted if missing[card.value] > 0 and not card.oy else rest).append(card)
                missing[card.value] -= not card.oy
            return (*wanted, *rest)
    return stock
