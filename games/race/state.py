"""The state of a race game. Each game keeps its own cards and scores in the `board`."""

from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from games.numbers.rules import NumberRules
from games.options import BadOptions, Choice, Whole, gettext_noop
from games.race.claims import Claim
from games.views import Card, Message, Target

HAND = Whole(gettext_noop("Cards in a hand"), 4, 12)
TIME_LIMIT = Whole(gettext_noop("Time limit in minutes (0 for none)"), 0, 120)
JUDGE = Choice(
    gettext_noop("A round goes to"),
    {
        "fastest": gettext_noop("The fastest right answer"),
        "most-cards": gettext_noop("The most cards, then the fastest"),
    },
)


@dataclass(frozen=True, kw_only=True)
class RaceRules(NumberRules):
    judge: Annotated[str, JUDGE] = "fastest"
    hand: Annotated[int, HAND] = 7
    fewest_cards: Annotated[int, Whole(gettext_noop("Fewest cards in an answer"), 2, 5)] = 2
    round_seconds: Annotated[int, Whole(gettext_noop("Seconds for a round"), 5, 600)] = 30
    time_limit: Annotated[int, TIME_LIMIT] = 10

    @property
    def longest_wins(self) -> bool:
        return self.judge == "most-cards"

    def check(self) -> None:
        super().check()
        if self.fewest_cards > self.hand:
            raise BadOptions(gettext_noop("An answer cannot need more cards than a hand holds."))
        largest_target = self.highest * (1 if self.target == "card" else 2)
        adding_only = self.operations == "+" and not self.minus_cards
        if adding_only and self.lowest * self.fewest_cards >= largest_target:
            raise BadOptions(
                gettext_noop(
                    "With adding alone, the lowest cards already pass the targets. "
                    "Lower the lowest card, or allow subtracting."
                )
            )


B = TypeVar("B")
R = TypeVar("R", bound=RaceRules)
Hand = tuple[Card, ...]


@dataclass(frozen=True)
class Effort:
    """One seat's part in one round."""

    hand: Hand
    claim: Claim | None = None
    right_answers: tuple[str, ...] = ()
    done: bool = False
    misses: int = 0
    locked_until: int = 0
    note: Message | None = None


@dataclass(frozen=True)
class Race:
    target: Target
    revealed: int
    efforts: tuple[Effort, ...]
    closing: int | None = None
    """When the window that the first right claim opened will shut."""
    winners: tuple[int, ...] = ()

    @property
    def claims(self) -> dict[int, Claim]:
        return {seat: effort.claim for seat, effort in enumerate(self.efforts) if effort.claim}


@dataclass(frozen=True)
class Checkpoint(Generic[B]):
    """The board as it was before a round was dealt, kept so that the round can be voided."""

    cue: int
    round: int
    board: B


@dataclass(frozen=True)
class State(Generic[B, R]):
    rules: R
    seed: str
    seats: int
    board: B
    limit: int | None
    next_round: int
    phase: Literal["ready", "play", "result", "over"] = "ready"
    reason: str = "start"
    """In `ready`, why the match is waiting; in `over`, what ended it."""
    cue: int = 0
    round: int = 0
    since: int = 0
    soonest: int = 0
    until: int = 0
    awaited: frozenset[int] = frozenset()
    away: frozenset[int] = frozenset()
    race: Race | None = None
    checkpoints: tuple[Checkpoint[B], ...] = ()
    fixed_desks: tuple[tuple[int, int] | None, ...] = ()
