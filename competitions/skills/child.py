"""What is known of a child, when their practice is chosen."""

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
    """Set or chosen for them, with commas between."""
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
    """This week's words."""
    listed_before: frozenset[str] = frozenset()
    allowed: Callable[[str], bool] = any_word
    """Whether the class may be given a word."""
    in_english: bool = True
    time: int = 100
    """Per cent of the usual thinking time."""
