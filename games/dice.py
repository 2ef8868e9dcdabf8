"""Seeded random numbers that are the same in every version of Python."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """A random number generator, seeded from the text of its arguments.

    It uses only `random()`, the one method whose sequence Python promises to keep, so that stored
    matches replay the same.
    """

    def __init__(self, *seed: object) -> None:
        self.fraction = random.Random(":".join(map(str, seed))).random

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        return int(self.fraction() * limit)

    def between(self, low: float, high: float) -> float:
        return low + self.fraction() * (high - low)

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """`count` of the items, without replacement."""
        pool, fraction = list(items), self.fraction
        size = len(pool)
        for place in range(count):
            other = place + int(fraction() * (size - place))
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))
