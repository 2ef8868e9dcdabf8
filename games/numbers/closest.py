"""The sum of all of a few cards that comes nearest to a target."""

from collections.abc import Sequence
from itertools import product

from games.numbers.solver import Solver
from games.numbers.sums import Number, Tree, distance, value_of

WORK = 300
NEARBY = (0, 1, -1, 2, -2)


def closest(values: Sequence[int], target: Number, operations: str) -> Tree:
    """Exact for adding and subtracting. With more, it tries the target and its neighbours first."""
    if "*" in operations:
        for aim in dict.fromkeys((target, *(round(target) + off for off in NEARBY))):
            if (tree := Solver(values, aim, operations, WORK).of_size(len(values))) is not None:
                return tree
    signs = [sign for sign in "+-*" if sign in operations]
    chains = (
        _chain(first, chosen, (*values[:at], *values[at + 1 :]))
        for at, first in enumerate(values)
        for chosen in product(signs if len(values) <= 5 else signs[:2], repeat=len(values) - 1)
    )
    return min(chains, key=lambda tree: distance(value_of(tree), target))


def _chain(tree: Tree, signs: Sequence[str], values: Sequence[int]) -> Tree:
    for sign, value in zip(signs, values, strict=True):
        tree = (sign, tree, value)
    return tree
