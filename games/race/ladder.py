"""Which of its items a seat is dealt next: harder after a right answer, easier after a miss."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.dice import Dice
from games.game import Timed
from games.inputs import Work

STEPS_TO_THE_TOP = 24
STEPS_DOWN = 3
"""Three down for one up are in balance when three answers in four are right."""
RESTED = 4
"""For how many rounds an item is not dealt again, if there are enough others."""


class Ask(NamedTuple):
    """What to deal a seat next."""

    items: Iterator[str]
    """All the seat's items, the most suitable first."""
    height: float
    last: str
    """The item of the round before."""


def height(work: Work, so_far: Sequence[Timed]) -> float:
    """Where the seat stands among its items, from 0 at the easiest to 1 at the hardest."""
    place = _clamped(work.start / max(1, len(work.items) - 1))
    for each in so_far:
        steps = 1 if each.right and not each.retried else -STEPS_DOWN
        place = _clamped(place + steps / STEPS_TO_THE_TOP)
    return place


def next_ask(work: Work, so_far: Sequence[Timed], last: str, dice: Dice) -> Ask:
    if work.in_turn:
        return Ask(iter(_in_turn(work.items, so_far)), 0.5, last)
    items, stands = work.items, height(work, so_far)
    rest = min(RESTED, len(items) // 2)
    recent = {each.item for each in so_far[max(0, len(so_far) - rest) :]}
    # A little chance, so that two seats with the same work cannot copy from each other.
    aim = stands * (len(items) - 1) + dice.between(-1, 1) * bool(so_far)
    places = sorted(
        range(len(items)), key=lambda n: (items[n] == last, items[n] in recent, abs(n - aim))
    )
    return Ask((items[place] for place in places), stands, last)


def _in_turn(items: Sequence[str], so_far: Sequence[Timed]) -> list[str]:
    """The items in dealing order: those not yet dealt, then the missed ones, oldest first."""
    latest = {each.item: (each.right and not each.retried, n) for n, each in enumerate(so_far)}
    return sorted(items, key=lambda item: latest.get(item, (False, -1)))


def _clamped(place: float) -> float:
    return max(0.0, min(1.0, place))
