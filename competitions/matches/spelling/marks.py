"""Reading a test's marks. They are attempts, in the matches that name its list."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from competitions.matches.models import Attempt, Match
from competitions.words.models import SpellingList
from games.dictation.marking import CAPITAL
from games.dictation.spelling_test import SpellingTest

TEST = SpellingTest.slug
OVERRULED = "overruled"
"""The `reason` of an attempt whose mark the teacher has changed."""


class SpellingMark(NamedTuple):
    attempt: int
    word: str
    answer: str
    value: str
    right: bool
    reason: str
    day: date
    on_paper: bool

    @property
    def wrote(self) -> str:
        """What the child wrote, with its first capital if it had one."""
        first = self.answer[:1]
        return (first.upper() if self.value == CAPITAL else first) + self.answer[1:]


@dataclass
class Try:
    """One child's go at one list. If it was cut short, it goes on in another match."""

    marks: dict[str, SpellingMark] = field(default_factory=dict)
    """By word."""
    finished: bool = False

    @property
    def right(self) -> int:
        return sum(each.right for each in self.marks.values())

    @property
    def out_of(self) -> int:
        return len(self.marks)

    @property
    def day(self) -> date:
        return max(each.day for each in self.marks.values())


@dataclass
class Tries:
    current: Try = field(default_factory=Try)
    earlier: list[Try] = field(default_factory=list)
    """Those that the teacher set aside for a retake, the oldest first."""


def answers_in_tests() -> QuerySet[Attempt]:
    return Attempt.objects.filter(seat__match__game=TEST, voided=False)


def tries_at(
    lists: Iterable[SpellingList], pupils: Collection[int] | None = None
) -> defaultdict[tuple[int, int], Tries]:
    """By list and pupil. A word that has since been taken off its list no longer counts."""
    words = {each.pk: set(each.unblocked_words) for each in lists}
    attempts = answers_in_tests().filter(seat__match__spelling_list__in=words)
    attempts = attempts if pupils is None else attempts.filter(pupil__in=pupils)
    rows = attempts.order_by("pk").values_list(
        *("seat__match__spelling_list", "pupil", "seat__match__status", "seat__match__ended_by"),
        *("pk", "target", "answer", "value", "correct", "reason", "day", "seat__match__typed_in"),
    )
    found: defaultdict[tuple[int, int], Tries] = defaultdict(Tries)
    for listed, pupil, status, ended_by, *rest in rows:
        if (mark := SpellingMark._make(rest)).word not in words[listed]:
            continue
        tries = found[listed, pupil]
        into = tries.current
        if status == Match.Status.SET_ASIDE:
            if not tries.earlier or mark.word in tries.earlier[-1].marks:
                tries.earlier.append(Try())
            into = tries.earlier[-1]
        # A child who had the test open on two screens keeps their first answer.
        into.marks.setdefault(mark.word, mark)
        into.finished |= ended_by == "questions" or into.out_of == len(words[listed])
    return found
