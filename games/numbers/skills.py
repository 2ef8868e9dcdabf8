"""The number facts that make up each skill, by the skill's key, such as `times-7`.

Number bonds include the subtractions, such as 10 - 3, so that the target is not always the same.
`comparing` is a skill too, but has no facts: only Tots deals it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from games.numbers.facts import Fact
from games.numbers.sums import Number
from games.options import skill_keys

TABLES = range(2, 13)
PARTS = range(1, 20)


class Shape(NamedTuple):
    """The form of a skill's facts, true or not: 7 * 9 = 56 has the shape of the 7 times table."""

    signs: str
    fits: Callable[[int, int, int], bool]
    """Takes two parts or factors, and their whole. - takes away the first, and / divides by it."""

    def has(self, left: int, sign: str, right: int, result: int) -> bool:
        if sign not in self.signs:
            return False
        a, b, whole = (left, right, result) if sign in "+*" else (right, result, left)
        # Adding 0 or multiplying by 1 only copies a number.
        numbers = PARTS if sign in "+-" else TABLES
        return a in numbers and b in numbers and self.fits(a, b, whole)

    def facts(self) -> Iterator[Fact]:
        for sign in self.signs:
            for a, b in product(PARTS, repeat=2):
                whole = a + b if sign in "+-" else a * b
                fact = Fact(a, sign, b) if sign in "+*" else Fact(whole, sign, a)
                if (a <= b or sign in "-/") and self.has(*fact, fact.value):
                    yield fact


def _times(table: int) -> Shape:
    return Shape("*", lambda a, b, _whole: table in (a, b))


def _divide(table: int) -> Shape:
    return Shape("/", lambda divisor, _quotient, _whole: divisor == table)


SHAPES: dict[str, Shape] = {
    "adding-to-ten": Shape("+", lambda _a, _b, whole: whole <= 10),
    "subtracting-to-ten": Shape("-", lambda _a, _b, whole: whole <= 10),
    "bonds-10": Shape("+-", lambda _a, _b, whole: whole == 10),
    "doubles": Shape("+", lambda a, b, _whole: a == b <= 12),
    "crossing-ten": Shape("+-", lambda a, b, whole: whole > 10 > max(a, b)),
    "teens": Shape("+-", lambda a, b, whole: max(a, b) >= 10 and whole <= 20),
    "bonds-20": Shape("+-", lambda _a, _b, whole: whole == 20),
    "past-twenty": Shape("+", lambda a, b, whole: whole > 20 and max(a, b) <= 16),
    **{f"times-{n}": _times(n) for n in TABLES},
    **{f"divide-{n}": _divide(n) for n in TABLES},
    "dividing": Shape("/", lambda _a, _b, _whole: True),
}
FACTS: dict[str, tuple[Fact, ...]] = {key: tuple(each.facts()) for key, each in SHAPES.items()}


@lru_cache(maxsize=256)
def facts_of(skills: str) -> tuple[Fact, ...]:
    """The facts of all these comma-separated skills."""
    return tuple(dict.fromkeys(fact for key in skill_keys(skills) for fact in FACTS[key]))


@lru_cache(maxsize=256)
def facts_making(skills: str) -> Mapping[Number, Sequence[Fact]]:
    """The skills' facts, by their answers."""
    found: dict[Number, list[Fact]] = {}
    for fact in facts_of(skills):
        found.setdefault(fact.value, []).append(fact)
    return found


@lru_cache(maxsize=256)
def signs_of(skills: str) -> str:
    signs = "".join(SHAPES[key].signs for key in skill_keys(skills))
    return "".join(sign for sign in "+-*/" if sign in signs)


@lru_cache(maxsize=16_384)
def has_shape(skills: str, left: int, sign: str, right: int, result: int) -> bool:
    """Whether `left sign right = result` is a try at one of these skills, right or wrong."""
    return any(SHAPES[key].has(left, sign, right, result) for key in skill_keys(skills))
