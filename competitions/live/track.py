"""How far each runner has come, and how far it is shown to have come."""

from collections.abc import Sequence
from typing import NamedTuple

from competitions.matches.tally import RightAnswers

TAILWIND = 0.25
"""The share of each runner's position that is the whole class's, so any answer moves everyone."""
LONGEST_LEAD = 2
"""In steps. Nobody is shown further than this behind the leader."""


class Leg(NamedTuple):
    """One seat's part in a runner."""

    tally: RightAnswers
    seat: int
    share: float
    joined: int


def steps(legs: Sequence[Leg]) -> float:
    """A step is a right answer for each seat, so a large team is no quicker than a small one.

    An answer is shared among the seats that were there when it was given. So a late pair never
    pulls its runner back.
    """
    total = worth = 0.0
    for start in sorted({each.joined for each in legs}):
        worth_before, worth = worth, 1 / sum(each.share for each in legs if each.joined <= start)
        since = sum(each.share * each.tally.right(each.seat, start) for each in legs)
        total += since * (worth - worth_before)
    return total


def shown(own: Sequence[float], together: float) -> list[float]:
    """The slower half run as one pack, level with the best of them, so none is seen to be last."""
    pack = max(sorted(own)[(len(own) - 1) // 2], max(own) - LONGEST_LEAD)
    return [round((1 - TAILWIND) * max(each, pack) + TAILWIND * together, 3) for each in own]
