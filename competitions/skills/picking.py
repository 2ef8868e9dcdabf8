"""Picks facts or words to practise, mixing new and known so that three in four are right."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from competitions.skills.memory import Memory, Met
from games.dice import Dice
from games.levels.difficulty import Item
from games.levels.model import AIM, Level

PROBABLY_KNOWN = 0.8
"""An unseen item counts as known if the child's chance of getting it right is at least this."""
RECENT = 60
"""How many of the latest answers are used to adjust the target success rate."""
CORRECTION = 1.5
"""The gain: how far the target moves for each point that recent answers were off it."""
HARDEST_AIM, EASIEST_AIM = 0.45, 0.95
SHAKE = 0.08
"""Random jitter added to each chance, so that the order differs between days and children."""


def aim_after(answers: Sequence[Met]) -> float:
    """The success rate to aim for: higher (easier work) the more the child has missed lately."""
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
        """Picks items to learn while the expected success rate allows, and otherwise reviews."""
        items = list(among)
        chances = dict(zip((each.name for each in items), self._level.chances(items), strict=True))
        fresh = {name: chance for name, chance in chances.items() if name not in self._taken}
        to_learn, to_review = self._queues(fresh)
        picked: list[str] = []
        while len(picked) < count and (to_learn or to_review):
            so_far = [self._chance(name, chances[name]) for name in picked]
            # Include the next item, as a 50% chance at half weight, or short runs are too hard.
            affordable = picked and fmean([*so_far, *so_far, 0.5]) >= self._aim
            picked.append(
                (to_learn if to_learn and (affordable or not to_review) else to_review).pop()
            )
        again = self._dice.shuffled(name for name in chances if name not in fresh)
        self._taken.update(picked)
        return [*picked, *again][:count]

    def owed(self, count: int, among: Iterable[Item]) -> list[str]:
        """Due words that were missed in a test, however hard. The longest waiting come first."""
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
        """The items to learn and the items to review, each with the most urgent last.

        To learn: items that were missed, then the easiest unknown ones. To review: the most
        overdue, then the hardest unseen ones that are probably known, then those not yet due. Items
        that were already asked today come after all of these.
        """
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
        """The chance of a right answer: the level's estimate, averaged with the last try."""
        if (memory := self._memories.get(name)) is None:
            return by_level
        return (by_level + (0.3 if memory.missed else 0.9)) / 2
