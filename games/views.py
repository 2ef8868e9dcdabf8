"""What one viewer may see of a match. Screens draw this and hold no rules of their own."""

from typing import Literal, NamedTuple

from msgspec import Struct

from games.inputs import ControlName


class Viewer(NamedTuple):
    role: Literal["seat", "public", "teacher"]
    seat: int | None = None
    standings: bool = True
    """Whether other seats' scores and places may be shown."""


class _Data(Struct, frozen=True, omit_defaults=True):
    pass


class Message(_Data, frozen=True):
    """A key for the screen to put into words, with the seats that it should name."""

    key: str
    params: dict[str, int | str] = {}
    seats: tuple[int, ...] = ()


class Card(_Data, frozen=True):
    """The id is a place in a shuffled order, so it says nothing about the face."""

    id: int
    value: int
    oy: bool = False


class Zone(_Data, frozen=True):
    name: Literal["hand", "stock"]
    cards: tuple[Card, ...] = ()
    face_down: int = 0


class Target(_Data, frozen=True):
    value: int
    cards: tuple[Card, ...]
    operator: str = ""
    """How two cards make the value. Working that out is the child's job."""


class Timer(_Data, frozen=True):
    starts: int
    ends: int


class BuildSum(_Data, frozen=True, tag_field="kind", tag="sum"):
    operations: str
    fewest: int
    longest_wins: bool = False
    locked_until: int = 0


class Button(_Data, frozen=True, tag_field="kind", tag="press"):
    name: str


Action = BuildSum | Button


class Offer(_Data, frozen=True):
    """A control that the teacher may use now."""

    name: ControlName
    cue: int = 0
    round: int = 0


class Desk(NamedTuple):
    """Column 0 is the left-hand row, facing the board; depth 0 is the front."""

    column: int
    depth: int


class SeatView(_Data, frozen=True):
    seat: int
    score: int | None = None
    place: int | None = None
    done: bool = False
    won: bool = False
    desk: Desk | None = None
    champions_row: bool = False


class Route(_Data, frozen=True):
    """Where one seat sits in the room, and where it was a moment ago."""

    desks: tuple[Desk, ...]
    to: Desk
    origin: Desk | None = None


class View(_Data, frozen=True):
    phase: Literal["ready", "play", "result", "over"]
    cue: int
    round: int
    status: Message
    rounds: int | None = None
    note: Message | None = None
    """Feedback for this seat alone."""
    timer: Timer | None = None
    limit: int | None = None
    target: Target | None = None
    zones: tuple[Zone, ...] = ()
    actions: tuple[Action, ...] = ()
    offers: tuple[Offer, ...] = ()
    seats: tuple[SeatView, ...] = ()
    route: Route | None = None
    answers: tuple[str, ...] = ()
    dots: bool = False

    def cards(self, zone: str) -> tuple[Card, ...]:
        return next((each.cards for each in self.zones if each.name == zone), ())

    def covered(self) -> "View":
        """This view during a pause, with nothing in it to think about."""
        return View(
            phase=self.phase,
            cue=self.cue,
            round=self.round,
            status=self.status,
            rounds=self.rounds,
            timer=self.timer,
            limit=self.limit,
            offers=self.offers,
            seats=self.seats,
            answers=self.answers,
        )
