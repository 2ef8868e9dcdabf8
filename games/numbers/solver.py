"""The solver that judges, bots, hints and equal deals all use.

It has a budget of steps. If that runs out, equal deals skip the hand, a hint finds nothing, and
Panic and Flash play on.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from games.numbers.search import LISTED, MOST_SEARCHED, OutOfWork, Search, groups
from games.numbers.signed import SignedSums
from games.numbers.sums import OPERATORS, Number, Tree, without_powers

WORK = 3000
"""Steps allowed for one search: more than any four cards need."""
SEARCHES = 3
"""A solver's total budget, as a number of full searches."""
LONG = 5
MOST_CARDS = 20


class Solver:
    """Finds the answers that one hand has for one target.

    Every answer that it gives is right. If it finds none then there is none, unless `gave_up` is
    set. With only adding and subtracting, it never gives up.
    """

    def __init__(
        self,
        values: Iterable[int],
        target: Number,
        operations: str,
        work: int = WORK,
        most: int = MOST_CARDS,
    ) -> None:
        self._values = tuple(sorted(values))
        self._target = target
        self._operations = "".join(sign for sign in OPERATORS if sign in operations)
        self._work, self._left = work, work * SEARCHES
        self._most = min(most, len(self._values))
        self._signed = None
        if "+" in operations:
            self._signed = SignedSums(self._values, "-" in operations, self._most)
        self._signed_only = self._operations in ("+", "+-")
        self.gave_up = False

    @property
    def spent(self) -> int:
        return self._work * SEARCHES - self._left

    def of_size(self, count: int) -> Tree | None:
        if self._signed is not None:
            tree = self._signed.find(self._target, count)
            if tree is not None or self._signed_only:
                return tree
        plain = without_powers(self._operations)
        if self._signed is not None and count >= LONG:
            with self._search(plain, exhaustive=False) as search:
                if (tree := search.mostly_signed(self._values, self._target, count)) is not None:
                    return tree
        if count > MOST_SEARCHED:
            self.gave_up = True
            return None
        for operations in dict.fromkeys(filter(None, (plain, self._operations))):
            if (tree := next(self._found(count, operations), None)) is not None:
                return tree
        if plain != self._operations and count > LISTED:
            with self._search(self._operations) as search:
                for values in groups(self._values, count):
                    if (tree := search.every(values).get(self._target)) is not None:
                        return tree
        return None

    def all_of_size(self, count: int) -> Iterator[Tree]:
        """One answer for each different set of `count` numbers that has any."""
        if not (self._signed and self._signed_only) or self._signed.makes(self._target, count):
            yield from self._found(count, self._operations)

    def _found(self, count: int, operations: str) -> Iterator[Tree]:
        with self._search(operations) as search:
            for values in groups(self._values, count):
                if (tree := search.find(values, self._target)) is not None:
                    yield tree

    @contextmanager
    def _search(self, operations: str, exhaustive: bool = True) -> Iterator[Search]:
        allowed = min(self._work, self._left)
        search = Search(operations, allowed)
        try:
            yield search
        except OutOfWork:
            self.gave_up |= exhaustive
        self._left -= allowed - max(0, search.work)

    def answers(self, fewest: int = 2, longest_first: bool = False) -> Iterator[Tree]:
        """One answer of each possible size."""
        counts = range(fewest, self._most + 1)
        for count in reversed(counts) if longest_first else counts:
            if (tree := self.of_size(count)) is not None:
                yield tree

    def shortest(self, fewest: int = 2) -> Tree | None:
        return next(self.answers(fewest), None)

    def longest(self, fewest: int = 2) -> Tree | None:
        return next(self.answers(fewest, longest_first=True), None)
