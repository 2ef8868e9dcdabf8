"""Flip and call: cards turn over by themselves, and the first right OY! wins the pile.

Tots, 2 Quick and A Quick are played like this. The deck is dealt out, and the seats' cards turn up
one by one on a pile. A seat that calls falsely plays extra cards, which can be called too.

Rulings:
- Cards turn on every tablet together. The teacher can turn one sooner.
- After a tie, play goes on. A call for the previous card is too late, and costs nothing.
- If every card is on the pile, the pile is dealt out again. A late seat starts with no cards.
- One seat seldom wins every card, so at the time limit most cards wins.
"""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar

from games.cards import Cards
from games.copying import replace
from games.dice import Dice
from games.events import Event
from games.flow.attempts import attempt_of, told
from games.flow.game import TableGame
from games.flow.state import CARD_SECONDS, TIME_LIMIT, MatchRules, State, padded, put
from games.flow.timing import credited, quickest
from games.game import Refused, Seating, Step
from games.inputs import Move, Play, Press
from games.verdicts import Verdict
from games.view_cache import once_a_state
from games.views import Action, Call, Card, Message, Timer, View, Viewer, Zone

REACTION_MS = 200
"""A call sooner than this was meant for the previous card, since nobody reads so fast."""
READING_MS = 2000
"""After a false call, the card stays at least this long, with the reason."""


@dataclass(frozen=True, kw_only=True)
class FlipRules(MatchRules):
    time_limit: Annotated[int, TIME_LIMIT] = 5
    card_seconds: Annotated[int, CARD_SECONDS] = 3


R = TypeVar("R", bound=FlipRules)


@dataclass(frozen=True)
class Table:
    stacks: tuple[Cards, ...]
    turn: int
    pile: Cards = ()
    taken: bool = False
    """The seat in `turn` has won the pile, which is still on show."""
    owed: tuple[int, ...] = ()
    """For each penalty card still to be played, the seat that owes it."""
    calls: tuple[tuple[int, int], ...] = ()
    """Each right call on the top card: its seat and its time."""
    called: frozenset[int] = frozenset()
    last_chance: frozenset[int] = frozenset()
    """Seats that have played their last card."""
    out: frozenset[int] = frozenset()


class FlipGame(TableGame[State[Table, R], R]):
    continuous = True
    pace = "fast"
    penalty_cards: ClassVar[int]
    knocks_out: ClassVar[bool]
    """A seat with no cards must win the next pile, or is out."""

    @abstractmethod
    def call(self, rules: R) -> Call: ...

    def showing(self, pile: Cards) -> Cards:
        """The cards that a call depends on. An OY! card that nobody called is passed over."""
        plain = [card for card in pile[:-1] if not card.oy]
        return (*plain[-1:], *pile[-1:])

    def stacked(self, state: State[Table, R], pile: Cards, stack: Cards) -> Cards:
        """A seat's face-down cards, which a game may reorder to choose the next one turned."""
        return stack

    def explain(self, verdict: Verdict) -> str:
        return verdict.answer if verdict.value is None else f"{verdict.answer} = {verdict.value}"

    @abstractmethod
    def judge(self, rules: R, showing: Cards) -> Verdict:
        """The verdict on a call. If its `answer` is empty, no attempt is recorded."""

    def set_up(self, rules: R, seating: Seating, dice: Dice) -> Table:
        deck = self.shuffled_deck(rules, dice)
        first = dice.below(seating.count)
        stacks = (
            deck[(seat - first) % seating.count :: seating.count] for seat in range(seating.count)
        )
        return Table(tuple(stacks), first)

    def seat_latecomers(self, state: State[Table, R]) -> Table:
        """A late seat starts with no cards, and gets some by winning a pile."""
        return replace(state.board, stacks=padded(state.board.stacks, state.seats, ()))

    def take_back(self, board: Table, dice: Dice) -> Table:
        stacks = _collected(board).stacks
        return Table(
            tuple(tuple(dice.shuffled(each)) for each in stacks), board.turn, out=board.out
        )

    def begin(self, state: State[Table, R], at: int, dice: Dice) -> State[Table, R]:
        return self._flip(replace(state, board=_collected(state.board)), at)

    def _flip(self, state: State[Table, R], at: int) -> State[Table, R]:
        table, seats = state.board, len(state.board.stacks)
        if not any(table.stacks):
            table = _dealt_again(table, Dice(state.seed, "again", state.cue))
        owed = tuple(seat for seat in table.owed if table.stacks[seat])
        in_turn = (seat % seats for seat in range(table.turn, table.turn + seats))
        seat = owed[0] if owed else next(each for each in in_turn if table.stacks[each])
        card, *rest = self.stacked(state, table.pile, table.stacks[seat])
        table = replace(
            table,
            stacks=put(table.stacks, seat, tuple(rest)),
            turn=table.turn if owed else (seat + 1) % seats,
            pile=(*table.pile, card),
            owed=owed[1:],
            calls=(),
            called=frozenset(),
            last_chance=table.last_chance if rest else table.last_chance | {seat},
        )
        news = (
            Message("news.penalty-card", {"count": table.owed.count(seat)}, (seat,))
            if owed
            else None
        )
        flipped = replace(state, board=table, news=news)
        return flipped.reveal(at, state.stretched(state.rules.card_seconds * 1000))

    def move(self, state: State[Table, R], play: Play) -> Step[State[Table, R]]:
        table, seat = state.board, play.seat
        if play.move != Press(state.cue, "oy") or not self.actions(state, seat):
            raise Refused("refused.not-now")
        if credited(play, state.revealed) < REACTION_MS:
            raise Refused("refused.too-late")
        verdict = self.judge(state.rules, self.showing(table.pile))
        attempt = attempt_of(state, play, verdict, hinted=state.rules.hints)
        events: tuple[Event, ...] = (attempt,) if verdict.answer else ()
        state = state.for_seat(seat, note=told(f"note.{verdict.reason}", attempt))
        state = state.on_board(called=table.called | {seat})
        if state.phase == "result":
            return Step(state, events)
        if verdict.correct:
            state = state.on_board(calls=(*table.calls, (seat, state.raced(seat, attempt.ms))))
            return Step(state.after_call(seat, play.at, first=not table.calls), events)
        state = state.on_board(owed=(*table.owed, *[seat] * self.penalty_cards))
        news = Message("news.false-call", {"count": self.penalty_cards}, (seat,))
        until = max(state.until, play.at + READING_MS)
        return Step(replace(state, until=until, news=news), events)

    def expire(self, state: State[Table, R], at: int) -> Step[State[Table, R]]:
        table = state.board
        winners = quickest(dict(table.calls))
        if len(winners) != 1:
            flipped = self._flip(state, at)
            return Step(replace(flipped, news=Message("news.tie")) if winners else flipped)
        (seat,) = winners
        out = table.out | (table.last_chance - {seat}) if self.knocks_out else table.out
        won = state.on_board(turn=seat, owed=(), out=out, last_chance=frozenset(), taken=True)
        return self.close(replace(won, news=None), at, winners)

    def natural_end(self, state: State[Table, R]) -> str | None:
        won = state.board.taken and sum(map(bool, self.scores(state))) == 1
        return "all-cards" if won else None

    def scores(self, state: State[Table, R]) -> Sequence[int]:
        return [len(stack) for stack in _collected(state.board).stacks]

    def next_does(self, state: State[Table, R]) -> str | None:
        return "deal"

    def out(self, state: State[Table, R]) -> Collection[int]:
        return state.board.out

    def zones(self, state: State[Table, R], seat: int | None) -> tuple[Zone, ...]:
        showing = self.showing(state.board.pile)
        return (Zone("pile", showing, face_down=len(state.board.pile) - len(showing)),)

    def actions(self, state: State[Table, R], seat: int) -> tuple[Action, ...]:
        table = state.board
        # A seat that was beaten to the pile may still call, so that the reports count it.
        in_time = state.phase == "play" or table.taken
        free = seat < len(table.stacks) and seat not in table.called | table.out
        return (self.call(state.rules),) if in_time and free else ()

    def status(self, state: State[Table, R], viewer: Viewer) -> Message:
        if viewer.seat in state.board.out:
            return Message("status.out")
        if self.knocks_out and viewer.seat in state.board.last_chance:
            return Message("status.last-chance")
        call = self.call(state.rules)
        signs = " ".join(call.operations)
        return Message(
            f"status.call-{call.on}", {"count": call.size, "most": call.most, "signs": signs}
        )

    def answers(self, state: State[Table, R], viewer: Viewer) -> tuple[str, ...]:
        """At the result, why the call was right. With hints, the cards to look out for."""
        rules, pile = state.rules, state.board.pile
        if state.phase == "result":
            verdict = self.judge(rules, self.showing(pile))
            return (self.explain(verdict),) if state.winners and verdict.answer else ()
        return self._calls_on(rules, pile[:-1])

    def coming(self, state: State[Table, R]) -> tuple[str, ...]:
        return self._calls_on(state.rules, state.board.pile)

    def _calls_on(self, rules: R, pile: Cards) -> tuple[str, ...]:
        if not rules.hints:
            return ()
        faces = dict.fromkeys(face for face in self.deck(rules) if not face.oy)
        return tuple(
            face.letter or str(face.value)
            for face in sorted(faces, key=lambda face: 0 if face.letter else face.value)
            if self.judge(rules, self.showing((*pile, Card(0, *face)))).correct
        )

    def timer(self, state: State[Table, R], viewer: Viewer) -> Timer | None:
        """The timer ignores calls, or it would tell the other seats that someone has called."""
        return self._even_timer(state)

    @once_a_state
    def _even_timer(self, state: State[Table, R]) -> Timer:
        return Timer(state.since, state.since + state.stretched(state.rules.card_seconds * 1000))

    def suggest(self, view: View, rules: R, dice: Dice) -> Iterator[Move]:
        for action in view.actions:
            if isinstance(action, Call) and self.judge(rules, view.cards("pile")).correct:
                yield Press(view.cue, "oy")
        yield from super().suggest(view, rules, dice)


def _collected(table: Table) -> Table:
    if not table.taken:
        return table
    stacks = put(table.stacks, table.turn, table.stacks[table.turn] + table.pile)
    return replace(table, stacks=stacks, pile=(), taken=False)


def _dealt_again(table: Table, dice: Dice) -> Table:
    """Every card is on the pile and nobody has called: those still in share it out."""
    playing = [seat for seat in range(len(table.stacks)) if seat not in table.out]
    pile = tuple(dice.shuffled(table.pile))
    stacks = tuple(
        pile[playing.index(seat) :: len(playing)] if seat in playing else ()
        for seat in range(len(table.stacks))
    )
    return Table(stacks, table.turn, out=table.out)
