"""What screens may send over a lesson's socket, and the limits on it."""

from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from games.inputs import ControlName, Cue, Move, Word
from games.registry import CHECKS

LARGEST_MESSAGE_BYTES = 4096
"""Past this a message gets an error."""
LARGEST_FRAME_BYTES = 65_536
"""Past this Daphne closes the socket without reading it."""
LARGEST_TABLET_FRAME_BYTES = 16_000
"""In protocol 2, anything longer goes to a tablet in parts."""
MOST_WATCHED = 12
MOST_CONTROLLED = 200
MESSAGES_A_SECOND = 15
BURST = 60

Id = Annotated[int, Meta(ge=0, le=2**53)]
Strength = Literal["easy", "medium", "hard"]
Key = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,40}\Z")]
if TYPE_CHECKING:
    CheckSlug = str
else:
    CheckSlug = Literal[("", *CHECKS)]


class _Message(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    pass


class Pong(_Message, frozen=True, tag="pong"):
    id: Id


class _Request(_Message, frozen=True):
    key: Key
    """Chosen by the sender, and answered with `ack` or `refused`. Sending it again is safe."""


class MakeMove(_Request, frozen=True, tag="move"):
    match: Id
    move: Move
    thought: Annotated[int, Meta(ge=0, le=86_400_000)] | None = None
    """The tablet's own milliseconds from showing the question to the tap, for judging a race."""


class PickNames(_Request, frozen=True, tag="names"):
    pupils: tuple[Id, ...]
    passwords: dict[Id, Annotated[str, Meta(max_length=8)]] = {}
    mistaken: bool | None = None
    """Whether the names being replaced were tapped by mistake. See `matches.renaming`.

    If it is left out, they count as mistaken when they are replaced in the middle of a game.
    """


class Practise(_Request, frozen=True, tag="practise"):
    game: Annotated[str, Meta(max_length=40)] | None = None
    """None leaves the practice that the tablet is in."""
    bot: Strength | Literal[""] = ""


class TakeCheck(_Request, frozen=True, tag="check"):
    pupil: Id


class ControlMatch(_Request, frozen=True, tag="control"):
    match: Id
    name: ControlName
    cue: Cue = 0


class ControlMatches(_Request, frozen=True, tag="controls"):
    """One button for many tables, in one message. Each table answers it, under the same key."""

    matches: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MOST_CONTROLLED)]
    name: ControlName

    def for_each(self) -> list[ControlMatch]:
        return [ControlMatch(self.key, match, self.name) for match in self.matches]


class DecideWord(_Request, frozen=True, tag="word"):
    match: Id
    word: Word
    accept: bool


class PickMeant(_Request, frozen=True, tag="meant"):
    """One of the words that this tablet was offered for its refused one."""

    match: Id
    seq: Id
    word: Word


class MeetInput(_Request, frozen=True, tag="met"):
    """The children who are playing on this tablet have used this way of giving a move."""

    input: Annotated[str, Meta(pattern=r"\A[a-z-]{1,20}\Z")]


class AskExample(_Request, frozen=True, tag="example"):
    """Asks for a right move to demonstrate, in a practice round."""

    match: Id


class SetLesson(_Request, frozen=True, tag="set"):
    paused: bool | None = None
    locked: bool | None = None
    asks_passwords: bool | None = None
    standings: bool | None = None
    practice_open: bool | None = None
    check_open: CheckSlug | None = None
    bots: tuple[Strength, ...] | None = None
    speech: bool | None = None
    muted: bool | None = None
    music: bool | None = None
    tablet_sound: bool | None = None


class SetPupil(_Request, frozen=True, tag="pupil"):
    pupil: Id
    removed: bool | None = None
    absent: bool | None = None
    player: bool = False


class Browse(_Request, frozen=True, tag="browse"):
    group: Id | None
    """The class whose names the tablet wants, or None when it has finished picking."""


class WatchMatches(_Request, frozen=True, tag="watch"):
    matches: Annotated[tuple[Id, ...], Meta(max_length=MOST_WATCHED)]


ForTable = MakeMove | ControlMatch | DecideWord
Look = Browse | WatchMatches
"""These change what one screen is sent, and nothing in the lesson."""
ForHand = MeetInput | AskExample
"""The requests of the animated hand that shows a first move."""
ForLesson = PickMeant | PickNames | Practise | TakeCheck | SetLesson | SetPupil
Request = ForTable | ControlMatches | Look | ForLesson | ForHand
Role = Literal["tablet", "projector", "teacher"]

ALLOWED: dict[Role, tuple[type, ...]] = {
    "tablet": (MakeMove, PickMeant, PickNames, Practise, TakeCheck, Browse, MeetInput, AskExample),
    "projector": (),
    "teacher": (ControlMatch, ControlMatches, DecideWord, SetLesson, SetPupil, WatchMatches),
}

decode = msgspec.json.Decoder(Pong | Request).decode
