"""One solver for judges, bots and equal deals."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from games.numbers.search import OutOfWork, Search, mostly_signed
from games.numbers.signed import SignedSums
from games.numbers.sums import Number, Tree

WORK = 4000
"""Steps allowed for each size of answer: more than any four cards need."""
LONG = 5


class Solver:
    """The answers that one hand has for one target.

    An answer that it gives is always right. Its "none" is exact too, unless `gave_up` is set,
    which only multiplying or dividing many cards can cause.
    """

    def __init__(
        self, values: Iterable[int], target: Number, operations: str, work: int = WORK
    ) -> None:
        self._values = tuple(sorted(values))
        self._target = target
        self._operations = operations
        self._work = work
        self._signed = SignedSums(self._values, "-" in operations) if "+" in operations else None
        self._signed_only = operations in ("+", "+-")
        self.gave_up = False

    def of_size(self, count: int) -> Tree | None:
        if self._signed is not None:
            tree = self._signed.find(self._target, count)
            if tree is not None or self._signed_only:
                return tree
            if count >= LONG:
                tree = mostly_signed(self._values, self._target, count, self._operations)
                if tree is not None:
                    return tree
        return next(self.all_of_size(count), None)

    def all_of_size(self, count: int) -> Iterator[Tree]:
        """One answer for each different set of `count` numbers that has any."""
        if self._signed and self._signed_only and not self._signed.makes(self._target, count):
            return
        search = Search(self._operations, self._work)
        try:
            for values in dict.fromkeys(combinations(self._values, count)):
                if self._signed_only and count > 3:
                    tree = SignedSums(values, "-" in self._operations).find(self._target, count)
                else:
                    tree = search.find(values, self._target)
                if tree is not None:
                    yield tree
        except OutOfWork:
            self.gave_up = True

    def answers(self, fewest: int = 2, longest_first: bool = False) -> Iterator[Tree]:
        """One answer of each possible size."""
        counts = range(fewest, len(self._values) + 1)
        for count in reversed(counts) if longest_first else counts:
            if (tree := self.of_size(count)) is not None:
                yield tree

    def shortest(self, fewest: int = 2) -> Tree | None:
        return next(self.answers(fewest), None)

    def longest(self, fewest: int = 2) -> Tree | None:
        return next(self.answers(fewest, longest_first=True), None)
