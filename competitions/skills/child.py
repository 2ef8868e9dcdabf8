"""The inputs for choosing a child's practice: their levels, answers, skills and word list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from competitions.skills.memory import Memory, Met, remembered
from competitions.skills.picking import Picker, aim_after
from games.dice import Dice
from games.levels.model import Level
from games.levels.pools import LIST, chosen_in


def any_word(_word: str) -> bool:
    return True


@dataclass(frozen=True)
class SubjectProfile:
    """One child in one subject."""

    level: Level
    answers: Sequence[Met] = ()
    """The oldest first."""
    skills: str = ""
    """Comma-separated keys of the skills that the teacher has set or chosen for the child."""
    checked: int = 0
    """How many of the answers were given in checks."""

    @cached_property
    def memories(self) -> dict[str, Memory]:
        return remembered(self.answers)

    def picker(self, today: int, dice: Dice) -> Picker:
        return Picker(self.level, self.memories, aim_after(self.answers), today, dice)

    @property
    def keys(self) -> list[str]:
        return [key for key in chosen_in(self.level.subject, self.skills) if key != LIST]


@dataclass(frozen=True)
class ChildProfile:
    numbers: SubjectProfile
    words: SubjectProfile
    listed: Sequence[str] = ()
    """The words of the child's current spelling list."""
    listed_before: frozenset[str] = frozenset()
    """The words of every list that the class has started, including the current one."""
    allowed: Callable[[str], bool] = any_word
    """Whether the class may be given a word."""
    in_english: bool = True
    time: int = 100
    """The child's thinking time, as a percentage of the usual."""
