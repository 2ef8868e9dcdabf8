"""The solver for any operations, exact with fractions, within a budget of work.

The last step of any sum joins two groups of cards. For each value of the smaller group, the
search asks whether the larger can make what is then needed. That reaches every bracketing, and
trying single cards and small whole numbers first finds the usual answer in a few steps.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb

from games.numbers.signed import SignedSums
from games.numbers.sums import POWERS, Number, Tree, combine, value_of

Values = tuple[int, ...]

LISTED = 3
"""Groups up to this size have all their values listed and cached."""
_POWERS_COST = 20
"""Listing a group's values with powers costs about this many ordinary steps."""
_FEW_CHOICES = 500
MOST_SEARCHED = 12
"""Longer answers are looked for by adding and subtracting alone."""


class OutOfWork(Exception):
    pass


class Search:
    """One search, with a budget counted in steps and not in time, so that replays match."""

    def __init__(self, operations: str, work: int) -> None:
        self._operations = operations
        self.work = work
        self._step = _POWERS_COST if set(POWERS) & set(operations) else 1
        self._failed: set[tuple[Values, Number]] = set()

    def _spend(self, steps: int) -> None:
        self.work -= steps
        if self.work < 0:
            raise OutOfWork

    def find(self, values: Values, target: Number) -> Tree | None:
        """A sum of all the sorted `values`. It sees powers only within groups of three cards."""
        self._spend(self._step if len(values) > 2 else 1)
        if len(values) <= LISTED:
            return values_of(values, self._operations).get(target)
        if (values, target) in self._failed:
            return None
        for count in range(1, len(values) // 2 + 1):
            if tree := self._find_with_smaller_group(values, count, target):
                return tree
        self._failed.add((values, target))
        return None

    def _find_with_smaller_group(self, values: Values, count: int, target: Number) -> Tree | None:
        leads: list[tuple[Number, Values, str, Tree, bool]] = []
        for small, large in _splits(values, count):
            for known, part in self.every(small).items():
                self._spend(len(self._operations))
                if known == 0 and target == 0 and (zero := self._absorb(part, large)):
                    return zero
                leads.extend(
                    (needed, large, operator, part, first)
                    for operator, first, needed in _needs(self._operations, known, target)
                )
        leads.sort(key=lambda lead: (lead[0].denominator, abs(lead[0].numerator)))
        for needed, large, operator, part, first in leads:
            if (rest := self.find(large, needed)) is not None:
                return (operator, part, rest) if first else (operator, rest, part)
        return None

    def _absorb(self, zero: Tree, others: Values) -> Tree | None:
        """Zero times anything is zero, and so is zero divided by anything else."""
        for rest in self._any_sums(others):
            if "*" in self._operations:
                return ("*", rest, zero)
            if "/" in self._operations and value_of(rest) != 0:
                return ("/", zero, rest)
        return None

    def _any_sums(self, values: Values) -> Iterator[Tree]:
        if "*" in self._operations:
            tree: Tree = values[0]
            for value in values[1:]:
                tree = ("+" if "+" in self._operations else "*", tree, value)
            yield tree
        elif "/" in self._operations:
            yield from self.every(values).values()

    def every(self, values: Values) -> dict[Number, Tree]:
        """Every value of the group, worked forwards. It is slow, and misses no power."""
        if len(values) <= LISTED:
            return values_of(values, self._operations)
        found: dict[Number, Tree] = {}
        for count in range(1, len(values) // 2 + 1):
            for small, large in _splits(values, count):
                lefts, rights = self.every(small), self.every(large)
                self._spend(len(lefts) * len(rights) * len(self._operations))
                _join(lefts, rights, self._operations, found)
        return found

    def mostly_signed(self, values: Values, target: Number, count: int) -> Tree | None:
        """A short cut for long answers: up to three cards in any way, the rest added or subtracted.

        It finds nearly all of them, whereas the full search can use its whole budget on one dead
        end.
        """
        for few in range(1, LISTED + 1):
            for small, large in _splits(values, few):
                signed = SignedSums(large, "-" in self._operations, count - few)
                made = values_of(small, self._operations)
                self._spend(len(large) + len(made))
                for known, part in made.items():
                    for operator, first, needed in _needs(self._operations, known, target):
                        if (rest := signed.find(needed, count - few)) is not None:
                            return (operator, part, rest) if first else (operator, rest, part)
        return None


def groups(values: Values, count: int) -> Iterator[Values]:
    """Each different choice of `count` values, lazily. Equal values must stand together."""
    if comb(len(values), count) <= _FEW_CHOICES:
        yield from dict.fromkeys(combinations(values, count))
        return
    for place in range(len(values) - count + 1):
        if place == 0 or values[place] != values[place - 1]:
            for rest in groups(values[place + 1 :], count - 1):
                yield (values[place], *rest)


def _needs(operations: str, known: Number, target: Number) -> Iterator[tuple[str, bool, Number]]:
    """The operator, whether `known` comes first, and the value that the other side must have."""
    if "+" in operations:
        yield "+", False, combine("-", target, known)
    if "-" in operations:
        yield "-", False, combine("+", target, known)
        yield "-", True, combine("-", known, target)
    if known != 0:
        if "*" in operations:
            yield "*", False, combine("/", target, known)
        if "/" in operations:
            yield "/", False, combine("*", target, known)
            if target != 0:
                yield "/", True, combine("/", known, target)


def _splits(values: Values, count: int) -> Iterator[tuple[Values, Values]]:
    for small in groups(values, count):
        large = list(values)
        for value in small:
            large.remove(value)
        yield small, tuple(large)


def _join(
    lefts: dict[Number, Tree], rights: dict[Number, Tree], operations: str, into: dict[Number, Tree]
) -> None:
    for operator in operations:
        for a, left in lefts.items():
            for b, right in rights.items():
                # Plain `try` costs nothing here, where `suppress` is a call in the innermost loop.
                try:  # noqa: SIM105
                    into.setdefault(combine(operator, b, a), (operator, right, left))
                except ArithmeticError:
                    pass
                if operator not in "+*":
                    try:  # noqa: SIM105
                        into.setdefault(combine(operator, a, b), (operator, left, right))
                    except ArithmeticError:
                        pass


@lru_cache(maxsize=2048)
def values_of(values: Values, operations: str) -> dict[Number, Tree]:
    """Everything that up to three sorted cards make, using them all."""
    if len(values) == 1:
        return {values[0]: values[0]}
    found: dict[Number, Tree] = {}
    for small, large in _splits(values, 1):
        _join(values_of(small, operations), values_of(large, operations), operations, found)
    return found
