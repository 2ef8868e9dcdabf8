"""What a judge says of an answer."""

from dataclasses import dataclass
from fractions import Fraction

from games.events import Subject
from games.views import Card

RIGHT = ("right", "right-call", "wild", "word", "listed-word", "in-reach")


@dataclass(frozen=True)
class Verdict:
    reason: str
    """Why it is right, or what was wrong. The screens word it as `note.<reason>`."""
    answer: str
    value: int | Fraction | None
    target: str
    operations: str
    cards: tuple[Card, ...]
    subject: Subject = "arithmetic"
    bonus: int = 0

    @property
    def correct(self) -> bool:
        return self.reason in RIGHT
