"""What an input caused. The log stores these, and the reports are built from them."""

from typing import Literal

from msgspec import Struct

Subject = Literal["arithmetic", "spelling", "alphabet"]


class _Event(Struct, frozen=True, tag_field="kind"):
    cue: int
    round: int


class Attempt(_Event, frozen=True, tag="attempt"):
    """One answer, right or wrong. Reports leave out round 0, which is the practice round."""

    seat: int
    correct: bool
    reason: str
    """The judge's `Verdict.reason`."""
    ms: int
    """Thinking time since the cue, after allowing for the network (see `flow.timing`)."""
    answer: str
    target: str
    value: str
    """What the answer really makes; empty when it has no value."""
    operations: str
    """The signs that the answer used."""
    cards: int
    """How many cards it used."""
    hinted: bool = False
    """Given after a hint, or copied from a team-mate's suggestion or a shown solution."""
    subject: Subject = "arithmetic"
    stretch: bool = False
    """A check's question from beyond the child's grade, which counts only for their level."""

    @property
    def refused_word(self) -> bool:
        """Whether the word was unknown or blocked. Only its maker and the teacher may see it.

        A blocked word's `answer` is empty.
        """
        return self.reason in ("unknown-word", "blocked-word")


class RoundWon(_Event, frozen=True, tag="round-won"):
    """A round has ended. `seats` has its winners, and is empty if there were none."""

    seats: tuple[int, ...]
    desks: tuple[tuple[int, int], ...] = ()
    """By seat, where each sat for the round, in games that have desks."""


class Voided(_Event, frozen=True, tag="voided"):
    """The teacher cancelled a round, so no event from this cue until now counts."""


class Accepted(_Event, frozen=True, tag="accepted"):
    """The teacher says that a refused word is a real one, so those who spelled it were right."""

    word: str


Event = Attempt | RoundWon | Voided | Accepted
