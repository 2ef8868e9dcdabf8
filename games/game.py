"""The interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from games.dice import Dice
from games.events import Event
from games.inputs import Handicap, Input, Move
from games.options import Rules, Value, Variation
from games.views import Message, Picture, View, Viewer

S = TypeVar("S")
R = TypeVar("R", bound=Rules)

Family = Literal["race", "bonus", "flip", "grab", "line", "turns", "donkey", "quiet"]


class Refused(Exception):
    """The input is malformed, stale or out of turn. A wrong answer is never refused."""

    def __init__(self, key: str, **params: int | str) -> None:
        """`key` names a message in static/js/live/messages.js, and `params` fill it in."""
        super().__init__(key)
        self.message = Message(key, params)


class Seating(Struct, frozen=True, omit_defaults=True):
    """The seats at the start of a match: how many, their desks and their handicaps."""

    count: int
    rows: tuple[int, ...] = ()
    """The number of desks in each of the room's rows, from the left."""
    fixed_desks: dict[int, tuple[int, int]] = {}
    """Seats that never walk, and the desk at which each stays."""
    handicaps: dict[int, Handicap] = {}

    def handicap(self, seat: int) -> Handicap:
        return self.handicaps.get(seat, Handicap())


@dataclass(frozen=True)
class Step(Generic[S]):
    """The result of one input: the new state, and the events to record."""

    state: S
    events: tuple[Event, ...] = ()


class Timed(Struct, frozen=True, array_like=True):
    """One seat's time in one round on a level field."""

    item: str
    """The fact or word that its hand was dealt for, if any."""
    ms: int
    """The time to its right answer, or else to its pass or the end of the round."""
    right: bool
    retried: bool = False
    """It gave a wrong answer, or took a hint, before any right one."""
    cards: int = 0
    """The number of cards in its right answer."""


@dataclass(frozen=True)
class Outcome:
    """A finished match's result."""

    places: tuple[int | None, ...]
    """By seat. Equal results share a place, and a seat that never played has none."""
    scores: tuple[int, ...]
    ended_by: str
    """Why it ended, such as "limit", "teacher" or "stock"."""
    timings: tuple[tuple[Timed, ...], ...] = ()
    """By seat, each round's time on a level field. `race.pace` turns these into usual times."""


class Game(ABC, Generic[S, R]):
    """One game's rules, with state type `S` and options type `R`.

    A game holds no state: every method is a pure function of its arguments, and states are frozen.
    To run a match, call `start`, and then `apply` each input, sending a `Tick` whenever `deadline`
    comes, until `outcome` is not None.
    """

    slug: ClassVar[str]
    name: ClassVar[str]
    """A game's name is never translated. A check's name is marked with `gettext_noop`."""
    childs_name: ClassVar[str] = ""
    """A translated name for children's screens, if the printed name would mean nothing to them."""
    summary: ClassVar[str]
    picture: ClassVar[str]
    """A unique emoji, by which a child who cannot read finds the game."""
    family: ClassVar[Family] = "turns"
    """Games that are played alike share their colours, card backs and scene."""
    grades: ClassVar[str]
    """The grades that it suits, such as "K12". It can still be played at any grade."""
    skill: ClassVar[Literal["comparing", "facts", "targets", "alphabet", "spelling"]]
    pace: ClassVar[Literal["calm", "lively", "fast"]]
    min_seats: ClassVar[int] = 2
    """1 if it can be played as solitaire, with each side alone at its own table."""
    max_seats: ClassVar[int] = 5
    whole_class: ClassVar[bool] = False
    """Whether the whole class plays in one match, rather than at separate tables."""
    own_work: ClassVar[bool] = False
    """Whether each seat can have its own `Work` in one round."""
    version: ClassVar[int] = 1
    """Raise this when the same log would replay differently."""
    presets: ClassVar[Mapping[str, Mapping[str, Value]]]
    """By grade, the options that suit that grade."""
    variations: ClassVar[Sequence[Variation]]
    """Named sets of options. The first is the default in a lesson."""
    rules: type[R]

    @abstractmethod
    def start(self, rules: R, seating: Seating, seed: str) -> S:
        """The opening state. The seed decides every shuffle, so no player may see it."""

    @abstractmethod
    def apply(self, state: S, given: Input) -> Step[S]:
        """The state and events after one input. Bad input raises `Refused`, and nothing else."""

    @abstractmethod
    def view(self, state: S, viewer: Viewer) -> View:
        """What this viewer may see. Build it from what is allowed, never by deleting secrets."""

    @abstractmethod
    def deadline(self, state: S) -> int | None:
        """The match time at which a `Tick` is next due, or None once the match is over."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """The result, or None while the match is still going."""

    @abstractmethod
    def suggest(self, view: View, rules: R, dice: Dice) -> Iterator[Move]:
        """Right moves for the viewer, best first, found from the view and the rules alone."""

    @abstractmethod
    def how_to_play(self, rules: R) -> tuple[Picture, ...]:
        """The pictures that teach the game on its opening screen."""

    def is_private(self, before: S, after: S) -> bool:
        """True only if no other seat's view has changed, so those views need not be rebuilt."""
        return self.is_unseen(before, after)

    def is_unseen(self, before: S, after: S) -> bool:
        """Like `is_private`, but the teacher's and the projector's views are unchanged too."""
        return False

    def usual_rules(self, grade: str, variation: int = 0) -> R:
        """The options from a grade's preset, with one of the `variations` on top."""
        return self.rules.resolve({**self.presets[grade], **self.variations[variation].options})


AnyGame = Game[Any, Any]


def rank(keys: Sequence[tuple[int, ...] | None]) -> tuple[int | None, ...]:
    """Places from sort keys, highest first: 1, 2, 2, 4."""
    return tuple(
        None if key is None else 1 + sum(other is not None and other > key for other in keys)
        for key in keys
    )
