"""Picking facts or words, so that a child learns all they can while getting three in four right."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from competitions.skills.memory import Memory, Met
from games.dice import Dice
from games.levels.difficulty import Item
from games.levels.model import AIM, Level

PROBABLY_KNOWN = 0.8
"""An item that was never asked is something to learn if its chance is below this."""
RECENT = 60
"""So many of the latest answers correct the aim."""
CORRECTION = 1.5
"""How far the aim moves, for each share that those were above or below it."""
HARDEST_AIM, EASIEST_AIM = 0.45, 0.95
SHAKE = 0.08
"""Chances this near are taken in any order, so that no two days or children are alike."""


def aim_after(answers: Sequence[Met]) -> float:
    """Higher for a child who has lately missed more than one in four, and lower if fewer."""
    marks = [each.right for each in answers[-RECENT:] if each.source != "copy"]
    surplus = (sum(marks) - AIM * len(marks)) / max(len(marks), RECENT / 2)
    return max(HARDEST_AIM, min(AIM - CORRECTION * surplus, EASIEST_AIM))


class Picker:
    """For one child, subject and day. It repeats an item only when there is no other."""

    def __init__(
        self, level: Level, memories: Mapping[str, Memory], aim: float, today: int, dice: Dice
    ) -> None:
        self._level, self._memories, self._aim = level, memories, aim
        self._today, self._dice = today, dice
        self._taken: set[str] = set()

    def take(self, count: int, among: Iterable[Item]) -> list[str]:
        """Something to learn whenever the child can afford a miss, and otherwise a review."""
        items = list(among)
        chances = dict(zip((each.name for each in items), self._level.chances(items), strict=True))
        fresh = {name: chance for name, chance in chances.items() if name not in self._taken}
        to_learn, to_review = self._queues(fresh)
        picked: list[str] = []
        while len(picked) < count and (to_learn or to_review):
            so_far = [self._chance(name, chances[name]) for name in picked]
            # It counts half of a coming 50% chance, or a short run would be on the hard side.
            affordable = picked and fmean([*so_far, *so_far, 0.5]) >= self._aim
            picked.append(
                (to_learn if to_learn and (affordable or not to_review) else to_review).pop()
            )
        again = self._dice.shuffled(name for name in chances if name not in fresh)
        self._taken.update(picked)
        return [*picked, *again][:count]

    def owed(self, count: int, among: Iterable[Item]) -> list[str]:
        """Words that were missed in a test and are due, however hard. The longest wait is first."""
        known = ((self._memories.get(each.name), each.name) for each in among)
        due = sorted(
            (memory.day, self._dice.fraction(), name)
            for memory, name in known
            if memory and memory.owed and memory.lateness(self._today) >= 1
        )
        picked = [name for *_order, name in due if name not in self._taken][:count]
        self._taken.update(picked)
        return picked

    def _queues(self, chances: Mapping[str, float]) -> tuple[list[str], list[str]]:
        """What to learn and what to review, each with the most pressing last."""
        to_learn: list[tuple[int, float, str]] = []
        to_review: list[tuple[int, float, str]] = []
        for name, chance in chances.items():
            memory, shaken = self._memories.get(name), chance + SHAKE * self._dice.fraction()
            if memory is None and chance < PROBABLY_KNOWN:
                to_learn.append((1, shaken, name))
            elif memory is None:
                to_review.append((1, -shaken, name))
            elif memory.day == self._today:
                (to_learn if memory.missed else to_review).append((-1, shaken, name))
            elif memory.missed:
                to_learn.append((2, shaken, name))
            elif (lateness := memory.lateness(self._today)) >= 1:
                to_review.append((2, lateness + shaken - chance, name))
            else:
                to_review.append((0, lateness + shaken - chance, name))
        return [name for *_order, name in sorted(to_learn)], [
            name for *_order, name in sorted(to_review)
        ]

    def _chance(self, name: str, by_level: float) -> float:
        """The level knows how hard an item is, and the memory how it went last time."""
        if (memory := self._memories.get(name)) is None:
            return by_level
        return (by_level + (0.3 if memory.missed else 0.9)) / 2
