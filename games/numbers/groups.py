"""Groups of cards that make a fact: one equals a sum of all the others."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, islice
from typing import NamedTuple

from games.numbers.judges import is_prime
from games.numbers.practice import answers_of_size
from games.numbers.search import groups
from games.numbers.solver import Solver
from games.numbers.sums import Tree
from games.views import BuildSum, Card

WILD_VALUES = {"prime": tuple(filter(is_prime, range(48))), "any": tuple(range(33))}
MOST_NAMINGS = 40
WORK = 300
MOST_GROUPS = {3: 8000, 4: 400, 5: 200, 6: 100}
"""How many different groups of each size are tried. For three cards that is all of them."""


class FactGroup(NamedTuple):
    tree: Tree
    result: int
    cards: tuple[Card, ...]
    """The cards, with each wild one given its value."""


def namings(cards: Sequence[Card], wild: str, most: int = MOST_NAMINGS) -> Iterator[list[Card]]:
    """The cards, once for each of up to `most` choices of values for the wild ones."""
    plain = [card for card in cards if not card.wild]
    wilds = [card for card in cards if card.wild]
    for values in islice(combinations_with_replacement(WILD_VALUES[wild], len(wilds)), most):
        yield plain + [
            Card(c.id, value, True, True) for c, value in zip(wilds, values, strict=True)
        ]


def fact_of(cards: Sequence[Card], operations: str, wild: str = "prime") -> FactGroup | None:
    """The fact that all these cards make, in any order."""
    for named in namings(cards, wild, MOST_NAMINGS if len(cards) == 3 else 6):
        if found := _fact(tuple(sorted(card.value for card in named)), operations):
            return FactGroup(*found, tuple(named))
    return None


@lru_cache(maxsize=8192)
def _fact(values: tuple[int, ...], operations: str) -> tuple[Tree, int] | None:
    for result in dict.fromkeys(reversed(values)):
        rest = list(values)
        rest.remove(result)
        if (tree := Solver(rest, result, operations, WORK).of_size(len(rest))) is not None:
            return tree, result
    return None


def different_groups(cards: Sequence[Card], size: int) -> Iterator[list[Card]]:
    """One group for each different choice of faces, in the order that the faces first appear."""
    alike: dict[tuple[int, bool], list[Card]] = {}
    for card in cards:
        alike.setdefault((0 if card.wild else card.value, card.wild), []).append(card)
    piles = list(alike.values())
    places = tuple(place for place, pile in enumerate(piles) for _ in pile[:size])
    for group in groups(places, size):
        yield [piles[place][group[:at].count(place)] for at, place in enumerate(group)]


def may_hold_fact(cards: Sequence[Card], size: int, operations: str) -> bool:
    """Whether the cards may hold a fact. It is also true if the search stops early."""
    for tried, group in enumerate(different_groups(cards, size)):
        if tried >= MOST_GROUPS[size] or fact_of(group, operations):
            return True
    return False


def skill_facts(
    cards: Sequence[Card], size: int, skills: str, operations: str
) -> Iterator[FactGroup]:
    """The facts of `size` cards that use the skills. Each group's `cards` has every card given."""
    values = [card.value for card in cards]
    for result in dict.fromkeys(values):
        rest = list(values)
        rest.remove(result)
        for tree in answers_of_size(rest, result, size - 1, skills, operations):
            yield FactGroup(tree, result, tuple(cards))


def may_hold(cards: Sequence[Card], build: BuildSum, size: int) -> bool:
    """Whether the cards may hold a fact of this size that `build` would accept."""
    if build.skills:
        return any(skill_facts(cards, size, build.skills, build.operations))
    return may_hold_fact(cards, size, build.operations)
