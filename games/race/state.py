"""The options and the state of a race game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from games.flow.state import B, State
from games.flow.timing import quickest
from games.numbers.deck import Cards
from games.numbers.rules import FEWEST, HAND, TargetRules
from games.options import BadOptions, Choice, Whole, gettext_noop
from games.views import Target

JUDGE = Choice(
    gettext_noop("A round goes to"),
    {
        "fastest": gettext_noop("The fastest right answer"),
        "most-cards": gettext_noop("The most cards, then the fastest"),
    },
)


@dataclass(frozen=True, kw_only=True)
class RaceRules(TargetRules):
    judge: Annotated[str, JUDGE] = "fastest"
    hand: Annotated[int, HAND] = 7
    fewest_cards: Annotated[int, FEWEST] = 2
    round_seconds: Annotated[int, Whole(gettext_noop("Seconds for a round"), 5, 600)] = 30

    @property
    def longest_wins(self) -> bool:
        return self.judge == "most-cards"

    def check(self) -> None:
        super().check()
        if self.fewest_cards > self.hand:
            raise BadOptions(gettext_noop("An answer cannot need more cards than a hand holds."))
        self.check_adding(self.fewest_cards, self.largest_target)


R = TypeVar("R", bound=RaceRules)


@dataclass(frozen=True)
class Claim:
    """A right answer, and its time as it counts in the race."""

    ms: int
    answer: str
    cards: Cards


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
        most = max((len(c.cards) for c in claims.values() if longest_wins), default=0)
        return quickest({seat: c.ms for seat, c in claims.items() if len(c.cards) >= most})


@dataclass(frozen=True)
class RaceState(State[B, R]):
    race: Race | None = None
