"""What one viewer may see of a match. Screens draw this and hold no rules of their own.

A `View` has the cards, in `Zone`s, and the `Action`s open to the viewer. Each action is answered by
a move from `inputs`. Times are milliseconds on the match's clock.
"""

from fractions import Fraction
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from games.inputs import MOST_LETTERS, ControlName, Move


class Viewer(NamedTuple):
    """Who is looking: a seat's tablet, the projector ("public") or the teacher."""

    role: Literal["seat", "public", "teacher"]
    seat: int | None = None
    standings: bool = True
    """Whether other seats' scores and places may be shown."""
    beside_others: bool = False
    """The view is shown beside those of other tables."""


class _Data(Struct, frozen=True, omit_defaults=True):
    pass


class Message(_Data, frozen=True):
    """A key for the screen to put into words, with the seats that it should name."""

    key: str
    params: dict[str, int | str] = {}
    seats: tuple[int, ...] = ()


class Card(_Data, frozen=True):
    """One card. Its id is its place in the shuffled deck, so the id gives nothing away."""

    id: int
    value: int
    oy: bool = False
    wild: bool = False
    """Whoever plays it says what it stands for. As a target, it is worth its `value`."""
    letter: str = ""
    """A letter card's letter, or "?" if it is wild. Its `value` is then its points."""


class Zone(_Data, frozen=True):
    """A group of cards on the screen."""

    name: Literal[
        "hand", "stock", "pool", "line", "pile", "tops", "shown", "given", "spare", "word"
    ]
    """A word must use every `given` card, and may use a `spare` one."""
    cards: tuple[Card | None, ...] = ()
    """None is an emptied place, kept so that the other cards do not move."""
    face_down: int = 0
    seat: int | None = None
    """Whose cards are being shown."""
    caption: str = ""
    off_by: str = ""
    """In High 5, how far a shown hand's total is from the target."""
    marked: tuple[int, ...] = ()
    """The ids of the cards in the latest word."""


class Target(_Data, frozen=True):
    """The number to make, or the letters to use, and the cards that show it."""

    value: int
    cards: tuple[Card, ...]
    operator: str = ""
    """The signs between its cards. The child has to work out what they make."""
    denominator: int = 1

    @property
    def number(self) -> int | Fraction:
        return self.value if self.denominator == 1 else Fraction(self.value, self.denominator)


class Timer(_Data, frozen=True):
    starts: int
    ends: int


class _Action(_Data, frozen=True, tag_field="kind", kw_only=True):
    locked_until: int = 0
    """When the seat's lock-out after a wrong answer ends."""
    improving: bool = False
    """The seat has already given a right answer, and may try for a longer or different one."""
    called: bool = False
    """The seat has called OY!, and must now show what it saw."""


class BuildSum(_Action, frozen=True, tag="sum"):
    """Asks for a `Sum` move."""

    operations: str
    fewest: int
    most: int = 20
    """`fewest` and `most` count every card, including the one after a fact's equals sign."""
    zones: tuple[str, ...] = ("hand",)
    """Where its cards come from. With two zones it needs a card from each, as in Line."""
    equals: Literal["target", "card", "total"] = "target"
    """What the sum must equal: the view's target, one more card, or a total that is typed."""
    wild: Literal["prime", "any"] = "prime"
    adjacent: bool = False
    longest_wins: bool = False
    skills: str = ""
    """Comma-separated skills. An answer that uses none of them is turned back."""


class PickCards(_Action, frozen=True, tag="pick"):
    """Asks for a `Pick` move: `count` cards that make a fact."""

    operations: str
    count: int
    skills: str = ""


class LayCard(_Action, frozen=True, tag="lay"):
    """Asks for a `Lay` move: a number that the top cards make."""

    operations: str
    skills: str = ""


class Call(_Action, frozen=True, tag="call"):
    """The big OY! button, and what makes it right to press it."""

    on: Literal["higher", "lower", "apart", "sum", "fact", "near", "word"]
    size: int = 0
    """The least gap between two cards, or the fewest cards in a fact or a word."""
    operations: str = ""
    most: int = 0
    """The widest gap between two letters."""
    skills: str = ""


class BuildWord(_Action, frozen=True, tag="word"):
    """Asks for a `Spell` move."""

    fewest: int
    most: int = MOST_LETTERS
    zones: tuple[str, ...] = ("hand",)
    longest_wins: bool = False
    standing: tuple[str, ...] = ()
    """The words that are on the line already."""
    skills: str = ""
    """Comma-separated skills. A word that has none of them is turned back."""


class LayLetter(_Action, frozen=True, tag="letter"):
    """In Yo Yo, asks for a `Lay` move."""

    direction: int
    """1 along the alphabet, -1 back, and 0 until a card has set it."""


class Answer(_Action, frozen=True, tag="answer"):
    """A check's question, to be answered with a `Name` move."""

    question: str
    spoken: bool = False
    """It is a word to read aloud, and not to show."""
    within: int = 0
    """If set, the tablet sends whatever is typed this many milliseconds after drawing it."""
    written: str = ""
    """A spoken word, with its capitals."""
    sentence: str = ""
    """A sentence to read aloud with the word."""
    gapped: str = ""
    """The sentence with the word blanked out, which is safe to show."""


class AddLetter(_Action, frozen=True, tag="add"):
    """In Surprise, asks for a `Name` move: a card, and perhaps a new target word."""

    fewest: int
    most: int
    marks: str = ""
    """What may be typed besides letters."""
    skills: str = ""
    """Comma-separated skills. A target word that has none of them is turned back."""


class PlaceTile(_Action, frozen=True, tag="place"):
    """In Donkey Oaty, asks for a `Place` move."""


class NameWord(_Action, frozen=True, tag="name"):
    """In Donkey Oaty, asks for a `Name` move: a word through `line[start:end]`."""

    line: str
    start: int
    end: int
    down: bool = False
    earlier: tuple[str, ...] = ()
    """Words that have been named for this line before."""


class Button(_Action, frozen=True, tag="press"):
    """Offers a `Press` move."""

    name: str
    card: int | None = None
    """The card that a challenge is about. For `swap`, the move names the card instead."""
    operations: str = ""
    """For a challenge, the signs that could have made the card."""


Build = BuildSum | BuildWord
Action = (
    Answer
    | Build
    | PickCards
    | LayCard
    | LayLetter
    | AddLetter
    | PlaceTile
    | NameWord
    | Call
    | Button
)


class Square(_Data, frozen=True):
    id: int
    row: int
    column: int
    cost: int = 0


class Grid(_Data, frozen=True):
    """Donkey Oaty's board."""

    rings: tuple[int, ...]
    """By row or column: 0 for green, up to 4 for grey. A square takes the higher of its two."""
    rows: tuple[str, ...]
    open: tuple[Square, ...] = ()
    """The empty squares that touch a tile, whether or not a word could go through them."""
    newest: Square | None = None


class Query(_Data, frozen=True):
    """A refused word, shown only to the teacher. A blocked word's `word` is empty."""

    word: str
    seat: int
    invented: bool = False
    """The child made it up on purpose, and the table is waiting for the teacher's decision."""
    late: bool = False
    """Its turn or round is over, so it can no longer score."""


class Pattern(_Data, frozen=True):
    """What a word must have: a spelling feature, or a place on the class's list."""

    skill: str
    letters: tuple[str, ...] = ()
    """The feature's letters or, for the list, clues to playable words, such as "f_____"."""
    example: str = ""
    """An example word, with the feature's letters in brackets."""


class Proposal(_Data, frozen=True):
    """A move that a team-mate has suggested. `by` is their pupil id."""

    by: int
    move: Move


class Picture(_Data, frozen=True):
    """A step of how to play. docs/adding-a-game.md has the notation of the drawing."""

    caption: Message
    drawing: str

    @classmethod
    def of(cls, key: str, drawing: str, **params: int | str) -> Self:
        return cls(Message(key, params), drawing)


class Offer(_Data, frozen=True):
    """A control that the teacher may use now."""

    name: ControlName
    cue: int = 0
    round: int = 0
    does: str = ""
    """What `next` will do, such as "skip-turn". Empty if it only ends a wait."""


class Desk(NamedTuple):
    """Column 0 is the left-hand row, facing the board; depth 0 is the front."""

    column: int
    depth: int


class SeatView(_Data, frozen=True):
    """What the viewer may know about one seat. A hidden score or place is None."""

    seat: int
    score: int | None = None
    place: int | None = None
    done: bool = False
    won: bool = False
    active: bool = False
    """It is this seat's turn."""
    deals: bool = False
    out: bool = False
    desk: Desk | None = None
    champions_row: bool = False
    at_back: bool = False
    """Its `desk` is the one that its row's winners move to."""
    sits_at: Desk | None = None
    """Its real desk, if that differs from `desk` because some child stays at a fixed desk."""
    came_from: Desk | None = None
    """Between rounds, the real desk that it has just left."""
    walks: bool = False
    """Its children walk from `came_from`, rather than only moving on screen."""


class Route(_Data, frozen=True):
    """Where one seat sits in the room, and where it was a moment ago."""

    desks: tuple[Desk, ...]
    to: Desk
    origin: Desk | None = None
    champions: tuple[Desk, ...] = ()
    """The desks at which the champions' row really sits."""


class Marked(_Data, frozen=True):
    """A dictated word as it should be written, and what the child typed."""

    written: str
    typed: str
    right: bool


class Dictated(_Data, frozen=True):
    """Where a child has got to in a list of words."""

    count: int
    number: int = 0
    silent: bool = False
    """The words are in a language that the tablet does not read aloud."""
    shown: str = ""
    """The word, while it may be seen."""
    sentence: str = ""
    compared: tuple[tuple[str, str], ...] = ()
    """After a miss, pairs of the letter typed and the right letter."""
    marks: tuple[Marked, ...] = ()
    """Every word's mark, once the list is finished."""


class View(_Data, frozen=True):
    """Everything that one viewer's screen needs to draw the match."""

    phase: Literal["ready", "play", "result", "over"]
    cue: int
    """Goes up whenever there is something new to answer. A move must quote it."""
    round: int
    """0 is the practice round."""
    status: Message
    rounds: int | None = None
    note: Message | None = None
    """Feedback for this seat alone."""
    timer: Timer | None = None
    limit: int | None = None
    """When the match's time is up."""
    target: Target | None = None
    zones: tuple[Zone, ...] = ()
    actions: tuple[Action, ...] = ()
    offers: tuple[Offer, ...] = ()
    seats: tuple[SeatView, ...] = ()
    route: Route | None = None
    answers: tuple[str, ...] = ()
    """Answers to show, such as the round's winning ones."""
    coming: tuple[str, ...] = ()
    """With hints, the numbers or letters that would be a right call on the next card."""
    dots: bool = False
    news: Message | None = None
    """What has just happened at the table."""
    lowest_wins: bool = False
    turn: int = 0
    """Counts up whenever the next child in a team should take over."""
    hint: tuple[int, ...] = ()
    """The ids of the cards to light up."""
    proposals: tuple[Proposal, ...] = ()
    how: tuple[Picture, ...] = ()
    penalties: bool = False
    """Scores are penalty points."""
    alphabet: str = ""
    """In a letter game, the letters that can be typed or named."""
    strip: bool = False
    """Whether the alphabet is on show."""
    capitals: bool = False
    listed: tuple[str, ...] = ()
    """The spelling list to show."""
    grid: Grid | None = None
    queries: tuple[Query, ...] | None = None
    patterns: tuple[Pattern, ...] = ()
    """The spelling skills in force. A word must have one of them."""
    picture: str = ""
    """The emoji on a check's opening screen."""
    dictated: Dictated | None = None

    def cards(self, *zones: str) -> tuple[Card, ...]:
        """The cards in the named zones."""
        named = (each for name in zones for each in self.zones if each.name == name)
        return tuple(card for zone in named for card in zone.cards if card)

    def covered(self) -> "View":
        """This view during a pause, with the cards and questions removed."""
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
            answers=self.answers if self.phase == "result" else (),
            lowest_wins=self.lowest_wins,
            turn=self.turn,
            penalties=self.penalties,
            alphabet=self.alphabet,
            capitals=self.capitals,
            queries=self.queries,
        )
