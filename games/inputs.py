"""Every input to a match: the seats' moves, the teacher's controls and the passing of time.

The log stores these as JSON and replays them, so a change must keep old logs readable. A move names
its cards by `Card.id`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_SUM_TOKENS = 39
MOST_LETTERS = 20

Cue = Annotated[int, Meta(ge=0, le=1_000_000)]
CardId = Annotated[int, Meta(ge=0, le=1_000_000_000)]
CardIds = Annotated[tuple[CardId, ...], Meta(max_length=8)]
Token = CardId | Annotated[str, Meta(max_length=1)]
WildValue = Annotated[int, Meta(ge=0, le=999)]
Word = Annotated[str, Meta(max_length=MOST_LETTERS)]


class Work(Struct, frozen=True, omit_defaults=True):
    """One seat's own work, in a game that has `own_work`."""

    grade: str = ""
    """The grade whose cards, hand size and words it gets. If empty, the match's options apply."""
    skills: str = ""
    """Comma-separated skills that its answers must use. If empty, the match's skills apply."""
    items: tuple[str, ...] = ()
    """Facts such as "7 * 8", or words, the easiest for this seat first."""
    start: int = 0
    """The index in `items` at which the seat should be right about three times in four."""
    in_turn: bool = False
    """Deal every item in order, as daily practice does, instead of adapting to the answers."""


class Handicap(Struct, frozen=True, omit_defaults=True):
    """One seat's adjustments, which even up a game. No view shows them."""

    time: int = 100
    """Thinking time, as a percentage of the normal.

    It lengthens the seat's own turns. In a race it lengthens the whole table's clock, and divides
    the seat's time: at 200, 8 seconds count as 4.
    """
    untimed: bool = False
    """Its turns last until the teacher skips them, it disconnects, or an hour passes."""
    cards: int = 0
    """Extra cards. Set, Manic, Yo Yo and Donkey Oaty give none, as everyone could count them."""
    longer: bool = False
    """Its answers need one more card or letter."""
    work: Work | None = None
    usual_ms: int = 0
    """On a level field, how long it usually takes to answer. 0 when that is not known."""
    settling: bool = False
    """`usual_ms` is still an early estimate, so each round of this match corrects it."""
    ease: float | None = None
    """For a bot matched to one child: how much it holds back at equal scores (see `bots`)."""

    def lengthened(self, ms: int) -> int:
        """A time limit, with this seat's extra time added."""
        return ms * self.time // 100


class _Move(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True, omit_defaults=True):
    cue: Cue
    """The `View.cue` that this move answers. A move with an earlier cue is refused as too late."""


class Sum(_Move, frozen=True, tag="sum"):
    """Card ids and operators in postfix order: `[4, 7, "+"]` adds cards 4 and 7."""

    tokens: Annotated[tuple[Token, ...], Meta(max_length=MOST_SUM_TOKENS)]
    equals: CardId | None = None
    """In a fact, the card that the sum is said to equal."""
    total: Annotated[str, Meta(max_length=12)] = ""
    """In High 5, what the sum is said to make, such as "-3" or "3/4"."""
    named: Annotated[tuple[WildValue, ...], Meta(max_length=10)] = ()
    """What each wild card stands for, in the order of their use."""
    cover: CardIds = ()
    """In Line, the line cards on which those from the hand are laid."""

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(part for part in (*self.tokens, self.equals) if isinstance(part, int))


class Pick(_Move, frozen=True, tag="pick"):
    """Cards that make a fact, in any order."""

    cards: CardIds


class Lay(_Move, frozen=True, tag="lay"):
    """Lays `card` on the pile whose top card is `on`. `tops` has the top cards that were seen."""

    card: CardId
    on: CardId
    tops: CardIds
    reverse: bool = False
    """In Yo Yo, a call of "Reverse OY!"."""

    @property
    def cards(self) -> tuple[int, ...]:
        return (self.card, *self.tops)


class Spell(_Move, frozen=True, tag="word"):
    """Cards in the order of a word."""

    cards: Annotated[tuple[CardId, ...], Meta(max_length=MOST_LETTERS)]
    letters: Word = ""
    """What each wild card stands for, in the order of their use."""


class Name(_Move, frozen=True, tag="name"):
    """A word typed out. In Surprise it comes with a card, and is empty to keep the target."""

    word: Word = ""
    card: CardId | None = None
    letters: Word = ""

    @property
    def cards(self) -> tuple[int, ...]:
        return () if self.card is None else (self.card,)


class Place(_Move, frozen=True, tag="place"):
    """In Donkey Oaty, puts a tile on the `Square` with this id."""

    card: CardId
    square: CardId

    @property
    def cards(self) -> tuple[int, ...]:
        return (self.card, self.square)


class Press(_Move, frozen=True, tag="press"):
    """Presses the `Button` with this name."""

    button: Annotated[str, Meta(max_length=20)]
    card: CardId | None = None
    """The card to discard, or to challenge."""

    @property
    def cards(self) -> tuple[int, ...]:
        return () if self.card is None else (self.card,)


Move = Sum | Pick | Lay | Spell | Name | Place | Press

ControlName = Literal["next", "void", "extend-round", "extend-match", "end"]


class _Input(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    at: int
    """Milliseconds on the match's clock, which stops during a pause."""


class Play(_Input, frozen=True, tag="play"):
    """A seat's move."""

    seat: int
    move: Move
    thought: int | None = None
    """The tablet's own measure of the milliseconds from drawing the cue to the tap."""
    allowance: int = 0
    """The most milliseconds that may be taken off the server's measure for network delay."""
    delay: int = 0
    """How long the move waited for the teacher to accept its word. It is not thinking time."""


class Propose(_Input, frozen=True, tag="propose"):
    """A team-mate's suggestion, for whoever is playing the seat."""

    play: Play
    by: int
    """A pupil's id."""


class Tick(_Input, frozen=True, tag="tick"):
    """Time has passed: a deadline is due, or a pause is saving the clock's time in the log."""


class Control(_Input, frozen=True, tag="control"):
    """A teacher's action.

    `next` and `void` quote their `Offer.cue`, so that a second press is refused.
    """

    name: ControlName
    cue: int = 0


class Join(_Input, frozen=True, tag="join"):
    """A late seat, which takes the next free index."""

    fixed_desk: tuple[int, int] | None = None
    handicap: Handicap = Handicap()


class Away(_Input, frozen=True, tag="away"):
    """All the seats whose tablets are now disconnected. No round waits for them."""

    seats: tuple[int, ...]


class Decide(_Input, frozen=True, tag="decide"):
    """The teacher's answer about a word that the dictionary lacks."""

    word: str
    accept: bool


class Amend(_Input, frozen=True, tag="amend"):
    """Replaces the class's allowed and blocked words during a match."""

    allowed: tuple[str, ...]
    blocked: tuple[str, ...]


Input = Play | Propose | Tick | Control | Join | Away | Decide | Amend
