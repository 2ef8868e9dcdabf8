"""Flash: cards are dealt face up. Call OY! when you see an answer, show it, and win its cards.

When every card has been dealt, most cards wins.

Rulings:
- A timer deals, or the teacher, or the seat that has won fewest cards. The "patient" timer waits
  while an answer is showing. If nobody deals, a card comes anyway.
- A caller who shows no right answer in time sits out until the next is won, unless that would leave
  nobody to call.
- The table has twelve places. When it is full, the oldest card makes way.
- After the last card, the game ends when no answer is left, or nobody calls for 20 seconds.
"""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar

from msgspec.structs import replace as changed

from games.cards import Cards
from games.copying import replace
from games.dice import Dice
from games.flow.attempts import attempt_of, check_unlocked, locked_out, made, told
from games.flow.game import TableGame
from games.flow.state import CARD_SECONDS, MatchRules, State, put
from games.flow.timing import credited
from games.game import Refused, Seating, Step
from games.inputs import Play, Press
from games.mechanics.pool import Pool
from games.options import Choice, Switch, Variation, Whole, gettext_noop
from games.views import (
    Action,
    Build,
    Button,
    Call,
    Message,
    Timer,
    Viewer,
    Zone,
)

PLACES = 12
LOOK_AHEAD = 3
QUICK_CARD_MS = 1200
"""The time between cards while there are too few for an answer, whoever is dealing."""
PATIENCE_MS = 45_000
DEALER_MS = 15_000
LAST_LOOK_MS = 20_000
MOST_FALSE_CALLS = 3
"""After this many false calls the next card comes at once, since each call stops the dealing."""
PACE = Choice(
    gettext_noop("Cards are dealt by"),
    {
        "timer": gettext_noop("A timer"),
        "patient": gettext_noop("A timer that waits for each answer"),
        "dealer": gettext_noop("The side with fewest cards"),
        "teacher": gettext_noop("The teacher"),
    },
)


@dataclass(frozen=True, kw_only=True)
class FlashRules(MatchRules):
    dealt_by: Annotated[str, PACE] = "timer"
    card_seconds: Annotated[int, CARD_SECONDS] = 4
    show_seconds: Annotated[int, Whole(gettext_noop("Seconds to show an answer"), 5, 60)] = 10
    sit_out: Annotated[bool, Switch(gettext_noop("A false call sits out the next answer"))] = True


R = TypeVar("R", bound=FlashRules)


@dataclass(frozen=True, kw_only=True)
class Table(Pool):
    stock: Cards
    dealer: int
    spent: Cards = ()
    calls: tuple[tuple[int, int], ...] = ()
    """Each call's time and seat."""
    showing: int | None = None
    """The seat that won the call, and must now show its answer."""
    sitting_out: frozenset[int] = frozenset()
    false_calls: int = 0
    """False calls since the latest card was dealt."""
    given_up: bool = False


class FlashGame(TableGame[State[Table, R], R]):
    pace = "lively"
    continuous = True
    variations: ClassVar[Sequence[Variation]] = (
        Variation(gettext_noop("A timer deals"), {"dealt_by": "timer"}),
        Variation(gettext_noop("Wait for each answer"), {"dealt_by": "patient"}),
        Variation(gettext_noop("A child deals"), {"dealt_by": "dealer"}),
        # Translators: the teacher deals the cards.
        Variation(gettext_noop("I deal"), {"dealt_by": "teacher"}),
    )

    @abstractmethod
    def fewest(self, rules: R) -> int:
        """The fewest cards in an answer, for a seat with no handicap."""

    @abstractmethod
    def call(self, rules: R, size: int) -> Call: ...

    @abstractmethod
    def asked(self, rules: R, size: int) -> Build: ...

    @abstractmethod
    def is_showing(self, rules: R, cards: Cards) -> bool:
        """Whether there is an answer that a patient timer should wait for."""

    @abstractmethod
    def may_hold_answer(self, rules: R, cards: Cards) -> bool: ...

    def set_up(self, rules: R, seating: Seating, dice: Dice) -> Table:
        deck = self.shuffled_deck(rules, dice)
        seats = seating.count
        return Table(
            stock=deck, pool=(None,) * PLACES, scores=(0,) * seats, dealer=dice.below(seats)
        )

    def seat_latecomers(self, state: State[Table, R]) -> Table:
        return state.board.seating(state.seats)

    def begin(self, state: State[Table, R], at: int, dice: Dice) -> State[Table, R]:
        table = state.board
        dealer = min(
            range(len(table.scores)),
            key=lambda seat: (seat in state.away, table.scores[seat], seat != table.dealer),
        )
        return self._look(state.on_board(dealer=dealer), at)

    def _look(self, state: State[Table, R], at: int) -> State[Table, R]:
        state = state.on_board(showing=None, calls=())
        return state.reveal(at, self._card_ms(state))

    def _card_ms(self, state: State[Table, R]) -> int:
        table, rules = state.board, state.rules
        if not table.stock:
            return state.stretched(LAST_LOOK_MS)
        if len(table.cards) < self.fewest(rules):
            return QUICK_CARD_MS
        if rules.dealt_by == "patient":
            return PATIENCE_MS if self.is_showing(rules, table.cards) else 2 * QUICK_CARD_MS
        if rules.dealt_by == "timer" or (rules.dealt_by == "dealer" and table.dealer in state.away):
            return state.stretched(rules.card_seconds * 1000)
        return DEALER_MS if rules.dealt_by == "dealer" else PATIENCE_MS

    def _deal(self, state: State[Table, R], at: int) -> State[Table, R]:
        """Deals into the first empty place, or over the oldest card if the table is full."""
        table = state.board
        dice = Dice(state.seed, "next", state.beat)
        stock = self.favouring(state.rules, table.stock, table.cards, LOOK_AHEAD, dice)
        oldest = None if None in table.pool else min(table.cards, key=lambda card: card.id)
        state = state.on_board(
            pool=put(table.pool, table.pool.index(oldest), stock[0]),
            stock=stock[1:],
            false_calls=0,
            spent=(*table.spent, oldest) if oldest else table.spent,
        )
        return state.wait(at, self._card_ms(state))

    def move(self, state: State[Table, R], play: Play) -> Step[State[Table, R]]:
        table, seat, move = state.board, play.seat, play.move
        offered = {type(action): action for action in self.actions(state, seat)}
        if move == Press(state.cue, "deal") and Button in offered:
            return Step(self._deal(state, play.at))
        if move == Press(state.cue, "oy") and Call in offered:
            check_unlocked(state, play)
            # Time the call from the latest card, not from the start of the cue.
            ms = max(0, credited(play, state.revealed) - (state.since - state.revealed))
            state = state.on_board(calls=(*table.calls, (state.raced(seat, ms), seat)))
            return Step(state.after_call(seat, play.at, first=not table.calls))
        if state.phase != "play" or table.showing != seat:
            raise Refused("refused.not-now")
        build = self.asked(state.rules, self._size(state, seat))
        verdict = self.judge_answer(state, move, table.cards, build)
        attempt = attempt_of(state, play, verdict)
        note = told(f"note.{verdict.reason}", attempt)
        if not verdict.correct:
            return Step(self._missed(state, seat, play.at, note), (attempt,))
        table = table.after(seat, verdict, len(verdict.cards))
        table = replace(table, sitting_out=frozenset(), showing=None)
        scored = replace(state.for_seat(seat, note=note), board=table, news=made(attempt))
        return self.close(scored, play.at, (seat,), attempt)

    def _missed(self, state: State[Table, R], seat: int, at: int, note: Message) -> State[Table, R]:
        table = state.board
        sitting_out = table.sitting_out | {seat} if state.rules.sit_out else frozenset()
        if sitting_out | state.away >= set(range(len(table.scores))):
            sitting_out = frozenset()
        state = state.on_board(sitting_out=sitting_out, false_calls=table.false_calls + 1)
        looking = self._look(state, at)
        if state.board.false_calls >= MOST_FALSE_CALLS:
            looking = looking.wait(at, 0)
        return locked_out(looking, seat, at, note)

    def expire(self, state: State[Table, R], at: int) -> Step[State[Table, R]]:
        table = state.board
        if table.showing is not None:
            return Step(self._missed(state, table.showing, at, Message("note.not-shown")))
        if table.calls:
            _, seat = min(table.calls)
            ms = state.handicaps[seat].lengthened(state.rules.show_seconds * 1000)
            return Step(state.on_board(showing=seat, calls=()).reveal(at, ms))
        if table.stock:
            return Step(self._deal(state, at))
        return self.close(state.on_board(given_up=True), at)

    def natural_end(self, state: State[Table, R]) -> str | None:
        table = state.board
        over = not table.stock and (
            table.given_up or not self.may_hold_answer(state.rules, table.cards)
        )
        return "stock" if over else None

    def scores(self, state: State[Table, R]) -> Sequence[int]:
        return state.board.scores

    def next_does(self, state: State[Table, R]) -> str | None:
        table = state.board
        return "deal" if table.stock and table.showing is None and not table.calls else None

    def active(self, state: State[Table, R]) -> Collection[int]:
        return () if state.board.showing is None else (state.board.showing,)

    def dealer(self, state: State[Table, R]) -> int | None:
        return state.board.dealer if state.rules.dealt_by == "dealer" else None

    def zones(self, state: State[Table, R], seat: int | None) -> tuple[Zone, ...]:
        return (Zone("stock", face_down=len(state.board.stock)), Zone("pool", state.board.pool))

    def _size(self, state: State[Table, R], seat: int | None) -> int:
        return self.fewest(state.rules) + (seat is not None and state.handicaps[seat].longer)

    def actions(self, state: State[Table, R], seat: int) -> tuple[Action, ...]:
        table, rules = state.board, state.rules
        size = self._size(state, seat)
        if state.phase != "play" or table.showing not in (None, seat) or seat >= len(table.scores):
            return ()
        if table.showing == seat:
            return (changed(self.asked(rules, size), called=True),)
        actions: list[Action] = []
        if seat not in table.sitting_out and all(seat != caller for _, caller in table.calls):
            locked = state.conduct[seat].locked_until
            actions.append(changed(self.call(rules, size), locked_until=locked))
        if rules.dealt_by == "dealer" and seat == table.dealer and self.next_does(state):
            actions.append(Button("deal"))
        return tuple(actions)

    def status(self, state: State[Table, R], viewer: Viewer) -> Message:
        table, seat = state.board, viewer.seat
        size = self._size(state, seat)
        answer = self.call(state.rules, size).on
        if table.showing is not None:
            key = f"status.show-{answer}" if seat == table.showing else "status.showing"
            return Message(key, {"count": size}, (table.showing,))
        key = "status.sitting-out" if seat in table.sitting_out else f"status.call-{answer}"
        return Message(key, {"count": size})

    def timer(self, state: State[Table, R], viewer: Viewer) -> Timer | None:
        """There is none between cards, since its length could reveal that there is an answer."""
        table = state.board
        if table.showing is None:
            return None if table.stock else Timer(state.since, state.until)
        watching = viewer.role == "teacher" or viewer.seat == table.showing
        return Timer(state.since, state.until) if watching else None
