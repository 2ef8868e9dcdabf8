"""Spaced repetition: when each fact or word is next due, given a child's past answers.

A miss makes an item due the next day. A right answer after a miss gives a gap of two days, and each
later one doubles the time waited. Days are whole numbers, such as a date's ordinal.

The `fsrs` package was tried instead (`tests.tools.forgetting --fsrs`). It taught simulated children
about as much, and would have nearly doubled the time to start a practice.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

FIRST_GAP = 21
"""In days, for an item that was right when it was first met, and so was known already."""
GROWTH = 2
"""After a right answer, the next gap is this many times the days since it was last asked."""
LONGEST_GAP = 60
"""Shorter than the history that is read (20 weeks), so an item falls due before it is lost."""
REPAID_GAP = 14
"""A word that was missed in a test keeps its priority until its gap reaches this many days."""

Source = Literal["recall", "test", "copy"]
"""How an answer was given. A "copy" had the word in sight, so it never lengthens the gap."""


class Met(NamedTuple):
    """One answer to one item."""

    day: int
    item: str
    right: bool
    source: Source = "recall"


class Memory(NamedTuple):
    day: int
    """When it was last asked."""
    gap: int
    """The days from then until it is due."""
    missed: bool = False
    """Whether it was missed on that day."""
    owed: bool = False
    """It was missed in a test, and has not been learned since."""

    def lateness(self, today: int) -> float:
        """1 on the day that it is due, and 2 when it has waited twice as long as it should."""
        return (today - self.day) / self.gap


def remembered(answers: Iterable[Met]) -> dict[str, Memory]:
    """Each item's memory, from answers given oldest first. A miss holds for the rest of its day."""
    found: dict[str, Memory] = {}
    for each in answers:
        found[each.item] = _after(found.get(each.item), each)
    return found


def _after(before: Memory | None, met: Met) -> Memory:
    if not met.right:
        return Memory(met.day, 1, True, met.source == "test" or bool(before and before.owed))
    if before is None:
        return Memory(met.day, 1 if met.source == "copy" else FIRST_GAP)
    if met.source == "copy" or met.day == before.day:
        return before
    # After a miss, count one day's wait, so that a weekend does not lengthen the next gap.
    waited = 1 if before.missed else met.day - before.day
    gap = min(max(before.gap, GROWTH * waited), LONGEST_GAP)
    return Memory(met.day, gap, False, before.owed and gap < REPAID_GAP)
