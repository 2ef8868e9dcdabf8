"""Divides pupils, or pairs of them, into groups: at random, by similar level, or balanced."""

from collections.abc import Collection, Sequence
from itertools import combinations, product
from typing import Literal

from games.dice import Dice

Method = Literal["random", "level", "balanced"]

LOOKS = 30_000
"""The most swaps tried to improve the balance. Swaps to keep two children apart have no limit."""
TRIES = 8


def nearest_sizes(pairs: int, singles: int, size: int, most_teams: int) -> list[int]:
    """Team sizes near `size`, largest first, for two teams or more with no pair split.

    Squaring each team's distance from `size` prefers two that are a little off to one that is far
    off. A tie goes to fewer teams. So 16 children in sixes make 6, 6 and 4.
    """
    most = min(most_teams, pairs + singles)
    ways = (_evenly(pairs, singles, count) for count in range(min(2, most), most + 1))
    return min(ways, key=lambda sizes: sum((each - size) ** 2 for each in sizes))


def _evenly(pairs: int, singles: int, count: int) -> list[int]:
    sizes = [2 * len(range(first, pairs, count)) for first in range(count)]
    for _ in range(singles):
        sizes[sizes.index(min(sizes))] += 1
    return sorted(sizes, reverse=True)


def share_out(
    strengths: Sequence[float],
    sizes: Sequence[int],
    method: Method,
    apart: Collection[frozenset[int]],
    dice: Dice,
) -> list[list[int]]:
    """Groups of these sizes, as indexes into `strengths`. Separating the pairs in `apart` takes
    priority over `method`."""
    search = _Search(strengths, method, apart)
    chairs = [(group, chair) for group, size in enumerate(sizes) for chair in range(size)]
    if method == "balanced":
        chairs.sort(key=lambda each: (each[1], -each[0] if each[1] % 2 else each[0]))
    tries: list[list[list[int]]] = []
    while len(tries) < TRIES and (not tries or search.worth_more(*tries[-1])):
        order = dice.shuffled(range(len(strengths)))
        if method != "random" and not tries:
            order.sort(key=strengths.__getitem__, reverse=True)
        tries.append([[] for _ in sizes])
        for (group, _), member in zip(chairs, order, strict=True):
            tries[-1][group].append(member)
        while sum(search.swap(*two) for two in combinations(tries[-1], 2)):
            pass
    return min(tries, key=lambda groups: search.cost(*groups))


class _Search:
    def __init__(
        self, strengths: Sequence[float], method: Method, apart: Collection[frozenset[int]]
    ) -> None:
        self._strengths, self._method, self._apart = strengths, method, apart
        self._looks = 0

    def cost(self, *groups: list[int]) -> tuple[int, float]:
        pairs = (frozenset(two) for each in groups for two in combinations(each, 2))
        clashes = sum(pair in self._apart for pair in pairs) if self._apart else 0
        # This grows as the groups' means move apart: good for "level", bad for "balanced".
        spread = sum(sum(self._strengths[n] for n in each) ** 2 / len(each) for each in groups)
        return clashes, round({"random": 0, "level": -spread, "balanced": spread}[self._method], 6)

    def worth_more(self, *groups: list[int]) -> bool:
        return (self._method == "balanced" and self._looks < LOOKS) or self.cost(*groups)[0] > 0

    def swap(self, ours: list[int], theirs: list[int]) -> bool:
        """Makes the best swap between two groups, if any helps."""
        if not self.worth_more(ours, theirs):
            return False
        best, choice = self.cost(ours, theirs), None
        if self._looks >= LOOKS:
            best = (best[0], -float("inf"))
        for i, j in product(range(len(ours)), range(len(theirs))):
            ours[i], theirs[j] = theirs[j], ours[i]
            if (tried := self.cost(ours, theirs)) < best:
                best, choice = tried, (i, j)
            ours[i], theirs[j] = theirs[j], ours[i]
            self._looks += 1
        if choice:
            ours[choice[0]], theirs[choice[1]] = theirs[choice[1]], ours[choice[0]]
        return choice is not None
