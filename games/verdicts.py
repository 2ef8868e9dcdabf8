"""A judge's verdict on one answer."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from games.events import Attempt, Subject
from games.views import Card

RIGHT = ("right", "right-call", "wild", "word", "listed-word", "in-reach")


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is right, and why. The fields mean what they do in `events.Attempt`."""

    reason: str
    """Why it is right, or what was wrong. The screens word it as `note.<reason>`."""
    answer: str
    value: int | Fraction | None
    target: str
    operations: str
    cards: tuple[Card, ...]
    """The cards that the answer used."""
    subject: Subject = "arithmetic"
    bonus: int = 0
    """Extra points, for a word on the class's list."""

    @classmethod
    def bare(cls, reason: str, cards: tuple[Card, ...], subject: Subject = "arithmetic") -> Self:
        """A verdict with no answer to record, as for a wild card."""
        return cls(reason, "", None, "", "", cards, subject)

    @property
    def correct(self) -> bool:
        return self.reason in RIGHT

    def attempt(self, cue: int, round_number: int, seat: int, ms: int, hinted: bool) -> Attempt:
        """The event that records this answer."""
        return Attempt(
            cue=cue,
            round=round_number,
            seat=seat,
            correct=self.correct,
            reason=self.reason,
            ms=ms,
            answer=self.answer,
            target=self.target,
            value="" if self.value is None else str(self.value),
            operations=self.operations,
            cards=len(self.cards),
            hinted=hinted,
            subject=self.subject,
        )
