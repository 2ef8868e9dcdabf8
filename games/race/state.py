"""The options and the state of a race game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from games.cards import Cards
from games.flow.state import HAND, B, MatchRules, State
from games.flow.timing import quickest
from games.options import Choice, Whole, gettext_noop
from games.views import Target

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
    def longest_wins(self) -> bool:
        return self.judge == "most-cards"


R = TypeVar("R", bound=RaceRules)


@dataclass(frozen=True)
class Claim:
    """A right answer, and its time as it counts in the race."""

    ms: int
    answer: str
    cards: Cards
    """Those from the hand."""
    size: int
    bonus: int

    def weight(self, longest_wins: bool) -> int:
        """What counts before time does."""
        return self.bonus + (self.size if longest_wins else 0)


@dataclass(frozen=True)
class Effort:
    """One seat's part in one round."""

    hand: Cards
    claim: Claim | None = None
    right_answers: tuple[str, ...] = ()
    done: bool = False


@dataclass(frozen=True)
class Race:
    target: Target
    efforts: tuple[Effort, ...]
    closing: int | None = None
    """When the window that the first right claim opened will shut."""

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
