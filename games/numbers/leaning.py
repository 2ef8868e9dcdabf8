"""Biases deals towards the facts that a class needs to practise."""

from collections import Counter
from collections.abc import Sequence

from games.cards import Cards, sifted
from games.dice import Dice
from games.numbers.facts import Fact
from games.views import Card

LEAN_CHANCE = 0.5


def playable(focus: Sequence[str], operations: str, lowest: int, highest: int) -> list[Fact]:
    """The facts that this deck can deal. A division with too large a number becomes a product."""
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
    have, there = (Counter(map(_number, cards)) for cards in (held, stock))
    for fact in dice.shuffled(facts):
        needed: Counter[int | None] = Counter((fact.left, fact.right))
        missing = needed - have or Counter([fact.value])
        if missing.total() <= count and missing <= there:
            wanted, rest = sifted(stock, missing, _number)
            return (*wanted, *rest)
    return stock


def _number(card: Card) -> int | None:
    return None if card.oy else card.value
