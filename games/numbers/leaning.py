"""Deals that lean towards the facts that a class needs."""

from collections import Counter
from collections.abc import Sequence

from games.cards import Cards
from games.dice import Dice
from games.numbers.facts import Fact
from games.views import Card

LEAN_CHANCE = 0.5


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
