"""The options and the state of a race game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar

from games.cards import Cards
from games.flow.state import HAND, B, MatchRules, State
from games.flow.timing import quickest
from games.game import Timed
from games.options import Choice, Whole, gettext_noop
from games.views import Build, Target

JUDGE = Choice(
    # Translators: the label of choices such as "The fastest right answer".
    gettext_noop("A round goes to"),
    {
        "fastest": gettext_noop("The fastest right answer"),
        "most-cards": gettext_noop("The most cards, then the fastest"),
    },
)


@dataclass(frozen=True, kw_only=True)
class RaceRules(MatchRules):
    judge: Annotated[str, JUDGE] = "fastest"
    hand: Annotated[int, HAND] = 7
    round_seconds: Annotated[int, Whole(gettext_noop("Seconds for a round"), 5, 600)] = 30

    @property
    def level(self) -> bool:
        return self.field == "level"

    @property
    def longest_wins(self) -> bool:
        """Whether most cards wins a round. Never on a level field, where hands are unequal."""
        return self.judge == "most-cards" and not self.level

    @property
    def posed(self) -> bool:
        """Whether hands are made afresh each round, around a fact or a word."""
        return self.level or bool(self.skills)


R = TypeVar("R", bound=RaceRules)


@dataclass(frozen=True)
class Claim:
    """A right answer, and its time as it counts in the race."""

    ms: int
    answer: str
    cards: Cards
    """The answer's cards that came from the hand."""
    size: int
    bonus: int
    retried: bool = False
    """On a level field, it followed a wrong answer or a hint, so it loses to any that did not."""

    def weight(self, longest_wins: bool) -> int:
        """What ranks answers before their time does. Higher is better."""
        return self.bonus + (self.size if longest_wins else 0) - self.retried


@dataclass(frozen=True)
class Task:
    """A target and a hand that were made for one seat."""

    target: Target
    hand: Cards
    build: Build
    item: str = ""
    """The fact or word that they were made for, if any."""
    answer: str = ""
    """An answer that is in the hand, as an `Attempt` would write it. Empty if none is known."""


class Played(NamedTuple):
    """One seat's finished round on a level field."""

    timed: Timed
    won: bool
    idle: bool
    """It neither answered nor passed."""


Record = tuple[Played, ...]


@dataclass(frozen=True)
class Effort:
    """One seat's part in one round."""

    hand: Cards
    claim: Claim | None = None
    right_answers: tuple[str, ...] = ()
    done: bool = False
    task: Task | None = None
    """None where hands are dealt as printed."""
    wrong: tuple[str, ...] = ()
    took_ms: int = 0
    """On a level field, the time to its right answer or its pass."""
    usual_ms: int = 0
    """On a level field, the time to beat."""
    wait_ms: int = 0
    """On a level field, how long the round stays open for it."""

    @property
    def passed(self) -> bool:
        return self.done and self.claim is None


@dataclass(frozen=True)
class Race:
    target: Target
    """Blank on a level field, where each seat's task has its own."""
    efforts: tuple[Effort, ...]
    closing: int | None = None
    """When to stop waiting for other answers, once the first right one has come."""

    @property
    def claims(self) -> dict[int, Claim]:
        return {seat: effort.claim for seat, effort in enumerate(self.efforts) if effort.claim}

    def best(self, seats: Iterable[int], longest_wins: bool) -> tuple[int, ...]:
        """The winner among these seats, or all that tie."""
        made = self.claims
        claims = {seat: made[seat] for seat in seats if seat in made}
        most = max((c.weight(longest_wins) for c in claims.values()), default=0)
        return quickest(
            {seat: c.ms for seat, c in claims.items() if c.weight(longest_wins) == most}
        )


@dataclass(frozen=True)
class RaceState(State[B, R]):
    race: Race | None = None
