"""Deals a hand for one fact: its answer is the target, and its cards lie among near misses."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, zip_longest
from typing import NamedTuple

from games.cards import Face
from games.dice import Dice
from games.numbers.facts import Fact
from games.numbers.leaning import LEAN_CHANCE
from games.numbers.skills import TABLES

SPARE_TWIN_CHANCE = 0.3
"""The chance of a decoy pair, so that two sevens in a hand do not always mean 7 * 7."""
DRIFT = 2
"""Near misses centre up to this far from the right card, so it is not always the middle number."""


class Posed(NamedTuple):
    target: Face
    hand: list[Face]


def draw_fact(facts: Sequence[Fact], dice: Dice, focus: Sequence[str] = ()) -> Fact:
    """A random fact, with each sign equally likely. Half the draws favour those in `focus`."""
    if focus and dice.chance(LEAN_CHANCE):
        facts = [fact for fact in facts if str(fact) in focus] or facts
    sign = dice.pick(sorted({fact.sign for fact in facts}))
    return dice.pick([fact for fact in facts if fact.sign == sign])


def pose(fact: Fact, size: int, dice: Dice, fewest: int = 2) -> Posed:
    """A hand of `size` cards, in which no card copies the target and no other two make it.

    Where an answer needs `fewest` cards, the fact's numbers are split into that many.
    """
    hand = _split(fact, fewest, dice)
    if fact.sign == "+" and fact.left == fact.right:
        # For a double, deal every card in pairs, or the only pair would give it away.
        offered = [n for n in _around(fact.left, _parts(fact), dice) for _ in range(2)]
    else:
        offered = list(near_misses(fact, dice))
        if size > 4 and fact.sign == "*" and dice.chance(SPARE_TWIN_CHANCE):
            offered.insert(2, dice.pick((fact.left, fact.right, *offered[:2])))
    for number in offered:
        rivals = (held for held in hand if {held, number} != {fact.left, fact.right})
        fair = number != fact.value and not any(_make(number, held, fact) for held in rivals)
        if fair and len(hand) < size:
            hand.append(number)
    # A small fact has few near misses, so fill the hand with repeats.
    again = [n for n in reversed(hand) if not _make(n, n, fact)] or [fact.left]
    hand += islice(cycle(again), max(0, size - len(hand)))
    return Posed(Face(fact.value), [Face(number) for number in dice.shuffled(hand)])


def near_misses(fact: Fact, dice: Dice) -> Iterator[int]:
    """Cards that a child who half knows the fact might take, the likeliest first."""
    left, sign, right = fact
    if sign == "/" and right:
        # Offer two wrong dividends for each wrong divisor: the dividend is the hard part.
        wholes = [n * right for n in _around(fact.value, _factors(fact.value, right), dice)]
        lists = [wholes[::2], wholes[1::2], _around(right, _factors(fact.value, right), dice)]
    else:
        numbers = _factors(left, right) if sign == "*" else _parts(fact)
        lists = [_around(each, numbers, dice) for each in dice.shuffled((left, right))]
    in_turn = dict.fromkeys(chain.from_iterable(zip_longest(*lists)))
    return (number for number in in_turn if number not in (None, left, right))


def _factors(*factors: int) -> range:
    return range(TABLES.start, max(TABLES.stop if max(factors) > 9 else 11, max(factors) + 1))


def _parts(fact: Fact) -> range:
    """Cards stay within five, ten or twenty when the fact does."""
    whole = max(fact.left, fact.value)
    return range(1, next((top for top in (5, 10, 20) if whole <= top), whole) + 1)


def _around(number: int, numbers: range, dice: Dice) -> list[int]:
    centre = number + dice.between(-DRIFT, DRIFT)
    return sorted((n for n in numbers if n != number), key=lambda n: abs(n - centre))


def _make(one: int, other: int, fact: Fact) -> bool:
    """Whether two cards make the fact's answer, in a way that a child would look for."""
    low, high = sorted((one, other))
    if fact.sign == "+":
        return fact.value == high + low
    if fact.value in (high + low, high - low):
        return True
    return fact.sign != "-" and (fact.value == high * low or fact.value * low == high)


def _split(fact: Fact, count: int, dice: Dice) -> list[int]:
    """`count` cards that make the fact's two numbers by adding and subtracting."""
    sides = dice.shuffled([[fact.left], [fact.right]])
    for side in islice(cycle(sides), count - 2):
        number = side.pop()
        ways = [(part, number - part) for part in range(1, number)][:10]
        ways += [(number + part, part) for part in range(1, 5)]
        side.extend(dice.pick([way for way in ways if fact.value not in way]))
    return [*sides[0], *sides[1]]
