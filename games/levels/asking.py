"""Chooses an adaptive check's next question, from the child's level after each answer.

The "aim" is the chance of a right answer that the next question should have. It rises after misses
and falls after right answers. A "probe" is an item on which the reports need more evidence.
"""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from msgspec import Struct

from games.dice import Dice
from games.levels.difficulty import Item, item_of
from games.levels.model import AIM, Level
from games.levels.pools import LIST, between, chosen_in, ladder, pool, some
from games.words.dictionary import GRADES

MOST_QUESTIONS = {"arithmetic": 60, "spelling": 30}
MOST_UNANSWERED = 4
MOST_MISSES = 6
"""This many misses in a row end the check."""
EASIEST_AIM, HARDEST_AIM = 0.9, 0.45
DOING_WELL = 0.85
"""The aim is above this only after more misses than one in four."""
CORRECTION = 0.16
"""How far the aim moves for each right answer too many or too few."""
MEMORY = 0.95
"""The share of that correction that is kept after each further question."""
LARGEST_STEP = 2.0
"""The largest change of difficulty between questions, in grades."""
BACK_OFF = (0.0, 1.0, 2.0)
"""How many grades easier the next question must be, after one, two, or more misses in a row."""
PLACEMENT = 8
"""While a level is only a guess, no probe is asked until the child has this many timed answers."""
PROBE_REACH = 0.3
"""How far from the aim a probe's chance may be."""
TAUGHT = 0.5
"""How far through its grade a class is assumed to be."""
CANDIDATES = 24
FEWEST = 5
REPEAT_COST = 0.12
"""A question is asked again only if it is this much nearer the aim than any new one."""


class CheckStart(Struct, frozen=True, omit_defaults=True):
    """What one child's check starts from."""

    level: Level | None = None
    """The child's level. If None, the questions are fixed, and are the match's `focus`."""
    grade: str = ""
    """The grade of the child's class."""
    skills: str = ""
    """The skills chosen for the child, with commas between."""
    listed: tuple[str, ...] = ()
    """This week's words, the least known first."""
    blocked: tuple[str, ...] = ()
    stretch: tuple[str, ...] = ()
    """Which of the fixed questions are ahead of the class's grade."""


class Asked(NamedTuple):
    item: Item
    right: bool | None = None
    """None for an answer that is no evidence, such as a word that was shown."""
    answered: bool = False
    """False for "I don't know", or for no answer."""
    stretch: bool = False
    """Asked only because the child is ahead of their class, so a miss shows no weakness."""

    @property
    def missed(self) -> bool:
        return self.right is False or not self.answered


def next_question(
    plan: CheckStart, probes: Sequence[str], level: Level, asked: Sequence[Asked], dice: Dice
) -> Asked | None:
    """The next question, or None to stop. `probes` come with the most needed first.

    Two questions from the teacher's list or skills alternate with two probes. If there is no such
    question within the child's reach, the item nearest to the aim is asked.
    """
    chooser = _Chooser(plan, level, asked, dice)
    if (
        len(asked) >= MOST_QUESTIONS[level.subject]
        or chooser.misses >= MOST_MISSES
        or _in_a_row([not each.answered for each in asked]) >= MOST_UNANSWERED
    ):
        return None
    placing = level.sureness == "guess" and level.timed < PLACEMENT
    if chooser.misses < 2:
        if len(asked) % 4 < 2 and (item := chooser.set_work()):
            return Asked(item)
        if len(asked) % 4 >= 2 and not placing and (item := chooser.probe(probes)):
            return Asked(item)
    item = chooser.at_level()
    return Asked(item, stretch=is_ahead(item, plan.grade))


def is_ahead(item: Item, grade: str) -> bool:
    """Whether the item is harder than a class of that grade has been taught."""
    return bool(grade) and item.difficulty > GRADES.index(grade) + TAUGHT


class _Chooser:
    """The choice of one question: its aim, and the range of difficulty allowed."""

    def __init__(self, plan: CheckStart, level: Level, asked: Sequence[Asked], dice: Dice) -> None:
        self._plan, self._level, self._dice = plan, level, dice
        self._names = [each.item.name for each in asked]
        self.misses = _in_a_row([each.missed for each in asked])
        behind = 0.0
        for each in asked:
            behind = MEMORY * behind + (AIM - (not each.missed))
        self._aim = max(HARDEST_AIM, min(AIM + CORRECTION * behind, EASIEST_AIM))
        keys = chosen_in(level.subject, plan.skills)
        self._chosen = [pool(level.subject, key) for key in keys if key != LIST]
        self._lowest, self._highest = -inf, inf
        if asked:
            last = asked[-1].item.difficulty
            self._lowest, self._highest = last - LARGEST_STEP, last + LARGEST_STEP
            if self.misses:
                self._highest = last - BACK_OFF[min(self.misses, len(BACK_OFF)) - 1]
        if self._chosen:
            # Stay near the chosen skills, so that going back to them is not a big drop.
            hardest = max(items[-1].difficulty for items in self._chosen)
            self._highest = min(self._highest, hardest + LARGEST_STEP / 2)

    def set_work(self) -> Item | None:
        """This week's words and the chosen skills, by turns."""
        fresh = (word for word in self._plan.listed if word not in self._names)
        listed = [item for word in fresh if (item := item_of(self._level.subject, word))]
        turn = len(self._names) // 4 + len(self._names) % 4
        if listed and (not self._chosen or turn % 2):
            options = listed
        elif self._chosen:
            items = self._chosen[turn // (1 + bool(listed)) % len(self._chosen)]
            options = [self._nearest(items)]
        else:
            return None
        # What is probably too hard is still asked, but only of a child who is doing well.
        least = 0 if not self.misses and self._aim <= DOING_WELL else 0.5
        chances = zip(options, self._level.chances(options), strict=True)
        return next((item for item, chance in chances if chance >= least), None)

    def probe(self, probes: Sequence[str]) -> Item | None:
        for text in probes:
            item = item_of(self._level.subject, text)
            if (
                item
                and self._lowest <= item.difficulty <= self._highest
                and item.name not in self._names
                and abs(self._level.chances([item])[0] - self._aim) <= PROBE_REACH
            ):
                return item
        return None

    def at_level(self) -> Item:
        return self._nearest(ladder(self._level.subject))

    def _nearest(self, items: tuple[Item, ...]) -> Item:
        """The item nearest to the aim, within a step of the last question. Repeats are avoided."""
        centre = max(self._lowest + 0.5, min(self._level.value, self._highest))
        low, high = max(self._lowest, centre - 2), min(self._highest, centre + 1.5)
        near = some(between(items, low, high, FEWEST), CANDIDATES, self._dice)
        near = [each for each in near if each.name not in self._plan.blocked] or [
            each for each in items if each.name not in self._plan.blocked
        ]
        times, last = Counter(self._names), self._names[-1:]
        costs = [
            abs(chance - self._aim) + REPEAT_COST * times[each.name] + (each.name in last)
            for each, chance in zip(near, self._level.chances(near), strict=True)
        ]
        return near[costs.index(min(costs))]


def _in_a_row(flags: list[bool]) -> int:
    """How many flags at the end of the list are true."""
    return next((n for n, flag in enumerate(reversed(flags)) if not flag), len(flags))
