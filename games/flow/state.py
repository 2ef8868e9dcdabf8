"""The state that every game has. Each keeps its own cards and scores in the `board`."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from games.copying import replace
from games.flow.timing import WINDOW_MS
from games.inputs import Handicap, Play
from games.options import BadOptions, Choice, Rules, Skills, Switch, Whole, gettext_noop, skill_keys
from games.views import Message, Proposal, Query

TIME_LIMIT = Whole(gettext_noop("Time limit in minutes (0 for none)"), 0, 120)
HAND = Whole(gettext_noop("Cards in a hand"), 4, 12)
CARD_SECONDS = Whole(gettext_noop("Seconds for each card"), 1, 20)
TURN_SECONDS = Whole(gettext_noop("Seconds for a turn"), 5, 600)
FIELD = Choice(
    # Translators: as in "a level playing field".
    gettext_noop("The field"),
    {
        "open": gettext_noop("Open: the same work for all"),
        "level": gettext_noop("Level: each child at their own level"),
    },
)


@dataclass(frozen=True, kw_only=True)
class MatchRules(Rules):
    """The options that every game has."""

    time_limit: Annotated[int, TIME_LIMIT] = 10
    hints: Annotated[bool, Switch(gettext_noop("Hints"))] = False
    skills: Annotated[str, Skills(gettext_noop("Skills to practise"))] = ""
    field: Annotated[str, FIELD] = "open"
    """"open" is the default for scripts and tournaments. A lesson's form chooses "level"."""

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        """The skills that this game can deal for, and require answers to use."""
        return ()

    def check(self) -> None:
        super().check()
        known = self.dealable()
        for skill in (each for each in skill_keys(self.skills) if each not in known):
            if not known:
                raise BadOptions(
                    gettext_noop("This game cannot deal for a chosen skill, such as %(skill)s."),
                    skill=skill,
                )
            raise BadOptions(
                gettext_noop("This game cannot deal %(skill)s. It can deal: %(known)s."),
                skill=skill,
                known=", ".join(known),
            )


B = TypeVar("B")
R = TypeVar("R", bound=MatchRules)
T = TypeVar("T")


def put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    """A copy of the tuple, with the item at index `place` replaced."""
    return (*items[:place], item, *items[place + 1 :])


def padded(items: tuple[T, ...], count: int, filler: T) -> tuple[T, ...]:
    """The tuple, lengthened to `count` items with `filler`."""
    return (*items, *[filler] * (count - len(items)))


@dataclass(frozen=True)
class Conduct:
    """One seat's lock-out, note, hint and suggestions. Each new cue clears them."""

    misses: int = 0
    locked_until: int = 0
    note: Message | None = None
    hint: tuple[int, ...] = ()
    hinted_at: int | None = None
    proposals: tuple[Proposal, ...] = ()
    right_at: int = 0
    explaining: bool = False
    """It has put an invented word to the teacher."""


@dataclass(frozen=True)
class Checkpoint(Generic[B]):
    """The match as it was before a round was dealt, kept so that the round can be voided."""

    cue: int
    round: int
    board: B
    counted: bool


@dataclass(frozen=True)
class State(Generic[B, R]):
    """A match's whole state. `board` is the game's own part, and `rules` has its options."""

    rules: R
    seed: str
    board: B
    handicaps: tuple[Handicap, ...]
    fixed_desks: tuple[tuple[int, int] | None, ...]
    """By seat, the desk at which it stays, or None if it can walk."""
    conduct: tuple[Conduct, ...]
    limit: int | None
    """When time is up. Until the match has `started`, how long it may last."""
    round: int
    next_round: int
    phase: Literal["ready", "play", "result", "over"] = "ready"
    reason: str = "start"
    """In `ready`, why the match is waiting; in `over`, what ended it."""
    started: bool = False
    counted: bool = False
    """Whether enough has been played to give places."""
    cue: int = 0
    beat: int = 0
    """Goes up with every new wait. The teacher's Next quotes it, so two presses act once."""
    opened: int = 0
    """When the round began."""
    revealed: int = 0
    """When the present cue began. Thinking time is measured from here."""
    since: int = 0
    """When the present wait began."""
    soonest: int = 0
    """The earliest that the wait may end, even if every seat is ready."""
    until: int = 0
    """When the wait ends."""
    awaited: frozenset[int] = frozenset()
    """The seats that have yet to press Ready."""
    away: frozenset[int] = frozenset()
    """The seats whose tablets are disconnected."""
    winners: tuple[int, ...] = ()
    news: Message | None = None
    checkpoints: tuple[Checkpoint[B], ...] = ()
    queries: tuple[tuple[Query, Play | None], ...] = ()
    """Refused words, each with the move to make again if the teacher accepts it."""

    @property
    def seats(self) -> int:
        return len(self.handicaps)

    def differs_only_in(self, other: Self, *names: str) -> bool:
        """Whether only the named fields differ. For speed it compares by identity, not equality."""
        theirs = other.__dict__
        for name, ours in self.__dict__.items():
            if ours is not theirs.get(name) and name not in names:
                return False
        return True

    def on_board(self, **changes: Any) -> Self:
        """A copy with these fields of the board changed."""
        board: Any = self.board
        return replace(self, board=replace(board, **changes))

    def for_seat(self, seat: int, **changes: Any) -> Self:
        """A copy with these fields of one seat's `Conduct` changed."""
        return replace(
            self, conduct=put(self.conduct, seat, replace(self.conduct[seat], **changes))
        )

    def wait(self, at: int, ms: int) -> Self:
        """Starts a new wait of `ms`, with the same cue."""
        return replace(self, beat=self.beat + 1, since=at, until=at + ms)

    def reveal(self, at: int, ms: int) -> Self:
        """Starts a new cue, with `ms` to answer it. Lock-outs, notes and hints are cleared."""
        fresh = (Conduct(),) * self.seats
        return replace(self.wait(at, ms), cue=self.cue + 1, revealed=at, conduct=fresh)

    def stretched(self, ms: int) -> int:
        """A shared time, with the longest extra time added, so nobody can tell whose it is."""
        present = (each for seat, each in enumerate(self.handicaps) if seat not in self.away)
        return ms * max((each.time for each in present), default=100) // 100

    def raced(self, seat: int, ms: int) -> int:
        """Thinking time as it counts in a race: with double time, 8 seconds count as 4."""
        return ms * 100 // self.handicaps[seat].time

    def window_shuts(self, seat: int, at: int) -> int:
        """When to stop waiting for a better time, after this seat's right answer at `at`."""
        level = self.since + self.stretched(self.raced(seat, at - self.since))
        return max(at, level) + WINDOW_MS

    def after_call(self, seat: int, at: int, first: bool) -> Self:
        """Sets the deadline for other seats' calls. A later call can only bring it forward."""
        shuts = self.window_shuts(seat, at)
        return replace(self, until=shuts if first else min(shuts, self.until))


S = TypeVar("S", bound=State[Any, Any])
