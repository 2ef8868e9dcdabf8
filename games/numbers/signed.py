"""The solver for adding and subtracting alone.

However it is bracketed, such a sum gives each card a sign, with at least one plus. So the totals
that k cards can make are kept as a bitset in one integer, and a hand takes microseconds.
"""

from collections.abc import Sequence

from games.numbers.sums import Number, Tree


class SignedSums:
    def __init__(self, values: Sequence[int], subtract: bool, most: int) -> None:
        self._values = values
        self._subtract = subtract
        self._zero = sum(map(abs, values))
        self._most = most
        # By cards used, then cards considered: the totals with no plus yet, and those with one.
        self._layers = [[(1 << self._zero, 0)] * (len(values) + 1)]

    def _add_layer(self) -> None:
        """Adds the totals for one more card, on demand, since most hands need few layers."""
        next_bare = next_signed = 0
        layer = [(0, 0)]
        for value, (bare, signed) in zip(self._values, self._layers[-1], strict=False):
            if bare or signed:
                next_signed |= _shift(bare | signed, value)
                if self._subtract:
                    next_bare |= _shift(bare, -value)
                    next_signed |= _shift(signed, -value)
            layer.append((next_bare, next_signed))
        self._layers.append(layer)

    def makes(self, target: Number, count: int) -> bool:
        return target.denominator == 1 and self._has(len(self._values), count, 1, int(target))

    def find(self, target: Number, count: int) -> Tree | None:
        """An answer of exactly `count` cards. It adds first, to stay above zero if it can."""
        if not self.makes(target, count):
            return None
        total, signed = int(target), 1
        added: list[int] = []
        taken: list[int] = []
        for index in reversed(range(len(self._values))):
            value = self._values[index]
            if self._has(index, count, signed, total):
                continue
            count -= 1
            if self._subtract and self._has(index, count, signed, total + value):
                taken.append(value)
                total += value
            else:
                added.append(value)
                total -= value
                signed = int(self._has(index, count, 1, total))
        tree: Tree = added.pop()
        for operator, values in (("+", added), ("-", taken)):
            for value in reversed(values):
                tree = (operator, tree, value)
        return tree

    def _has(self, considered: int, used: int, signed: int, total: int) -> bool:
        bit = self._zero + total
        if bit < 0 or not 0 <= used <= self._most:
            return False
        while len(self._layers) <= used:
            self._add_layer()
        return bool(self._layers[used][considered][signed] >> bit & 1)


def _shift(totals: int, by: int) -> int:
    return totals << by if by >= 0 else totals >> -by
