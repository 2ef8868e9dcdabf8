"""High 5's deal for a skill: each seat has a fact whose answer is near the target."""

from collections.abc import Sequence

from games.cards import Cards, Face, numbered
from games.dice import Dice
from games.numbers.fact_deck import all_three, question
from games.numbers.facts import Fact

HIT_CARDS = [*range(1, 11)] * 4
"""Small cards, to close the gap to the target. Five seats can take every hit, with handicaps."""


def deal_near(facts: Sequence[Fact], seats: int, first_id: int, dice: Dice) -> Cards:
    """The deck in order: two cards for each seat, the target, the hits, and those not needed."""
    aim, *others = dice.shuffled(facts)
    others.sort(key=lambda fact: (fact.value == aim.value, abs(fact.value - aim.value)))
    held = dice.shuffled(others[:seats])
    numbers = [number for fact in held for number in dice.shuffled(question(fact))]
    numbers += [aim.value, *dice.shuffled(HIT_CARDS), *question(aim)]
    numbers += [fact.value for fact in held]
    numbers += [number for fact in others[seats:] for number in all_three(fact)]
    return numbered(map(Face, numbers), first_id)
