"""Taking turns: in each round, every seat has one go at an answer."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Generic, TypeVar

from msgspec.structs import replace as changed

from games.cards import Cards
from games.copying import replace
from games.dice import Dice
from games.events import Event
from games.flow.attempts import attempted, check_unlocked, made
from games.flow.game import TableGame
from games.flow.state import TURN_SECONDS, MatchRules, State
from games.game import Refused, Step
from games.inputs import Move, Play, Press
from games.options import Whole, gettext_noop
from games.verdicts import Verdict
from games.views import Action, Build, Button, Message, Timer, Viewer

UNTIMED_MS = 3_600_000
AWAY_MS = 1500
DEAL = Whole(gettext_noop("Cards dealt each turn"), 4, 8)


@dataclass(frozen=True, kw_only=True)
class TurnRules(MatchRules):
    """The options of a game with turns."""

    turn_seconds: Annotated[int, TURN_SECONDS] = 45


@dataclass(frozen=True, kw_only=True)
class Turns:
    """The base of the board in a game with turns."""

    stock: Cards
    first: int
    """The seat that starts each round."""
    turn: int = 0
    """The seat whose turn it is."""


B = TypeVar("B", bound=Turns)
R = TypeVar("R", bound=TurnRules)


class TurnGame(TableGame[State[B, R], R], Generic[B, R]):
    pace = "calm"
    result_ms = 2500
    keeps_news = True
    giving_up = "pass"
    """The button for a seat that has no answer."""

    @abstractmethod
    def asked(self, state: State[B, R]) -> Action:
        """What the seat in turn is asked to do."""

    @abstractmethod
    def answer(self, state: State[B, R], play: Play) -> Step[State[B, R]]:
        """Applies a move by the seat in turn. After a right one, call `pass_on`."""

    @abstractmethod
    def prompt(self, state: State[B, R]) -> Message:
        """The status line for the seat in turn."""

    def start_turn(self, state: State[B, R], dice: Dice) -> B:
        """The board at the start of a turn, such as with new cards dealt."""
        return state.board

    def give_up(self, state: State[B, R], play: Play | None) -> Step[State[B, R]]:
        """The seat has passed or, with None, run out of time."""
        return Step(state)

    def begin(self, state: State[B, R], at: int, dice: Dice) -> State[B, R]:
        return self.hand_to(state, next(filter(partial(self.plays, state), self._lap(state))), at)

    def plays(self, state: State[B, R], seat: int) -> bool:
        return True

    def _lap(self, state: State[B, R]) -> list[int]:
        first, seats = state.board.first, len(self.scores(state))
        return [*range(first, seats), *range(first)]

    def turn_ms(self, state: State[B, R], seat: int) -> int:
        if seat in state.away:
            return AWAY_MS
        handicap = state.handicaps[seat]
        if handicap.untimed:
            return UNTIMED_MS
        return handicap.lengthened(state.rules.turn_seconds * 1000)

    def hand_to(self, state: State[B, R], seat: int, at: int) -> State[B, R]:
        """Starts this seat's turn."""
        state = state.on_board(turn=seat).reveal(at, self.turn_ms(state, seat))
        return replace(state, board=self.start_turn(state, Dice(state.seed, "turn", state.cue)))

    def pass_on(self, state: State[B, R], at: int, *events: Event) -> Step[State[B, R]]:
        """Starts the next seat's turn, or ends the round if there is none."""
        lap = self._lap(state)
        to_come = lap[lap.index(state.board.turn) + 1 :]
        following = next(filter(partial(self.plays, state), to_come), None)
        if following is None or self.natural_end(state):
            return self.close(state, at, (), *events)
        return Step(self.hand_to(state, following, at), events)

    def move(self, state: State[B, R], play: Play) -> Step[State[B, R]]:
        move, seat = play.move, play.seat
        if not self.actions(state, seat):
            raise Refused("refused.not-your-turn")
        if isinstance(move, Press) and move.button == self.giving_up:
            passed = self.give_up(replace(state, news=Message("news.passed", seats=(seat,))), play)
            return self.pass_on(passed.state, play.at, *passed.events)
        check_unlocked(state, play)
        return self.answer(state, play)

    def expire(self, state: State[B, R], at: int) -> Step[State[B, R]]:
        news = Message("news.passed", seats=(state.board.turn,))
        return self.pass_on(self.give_up(replace(state, news=news), None).state, at)

    def hurry(self, state: State[B, R], at: int) -> Step[State[B, R]]:
        return self.expire(state, at) if state.board.turn in state.away else Step(state)

    def next_does(self, state: State[B, R]) -> str | None:
        return "skip-turn"

    def active(self, state: State[B, R]) -> Collection[int]:
        return (state.board.turn,)

    def actions(self, state: State[B, R], seat: int) -> tuple[Action, ...]:
        if state.phase != "play" or seat != state.board.turn:
            return ()
        asked = changed(self.asked(state), locked_until=state.conduct[seat].locked_until)
        return (asked, Button(self.giving_up))

    def status(self, state: State[B, R], viewer: Viewer) -> Message:
        if viewer.seat != state.board.turn:
            return Message("status.their-turn", seats=(state.board.turn,))
        return self.prompt(state)

    def result_status(self, state: State[B, R], viewer: Viewer) -> Message:
        playing_on = state.round and not self.natural_end(state)
        return Message("status.lap-over") if playing_on else super().result_status(state, viewer)

    def timer(self, state: State[B, R], viewer: Viewer) -> Timer | None:
        """Only the seat in turn and the teacher see the timer, which may reveal extra time."""
        watching = viewer.role == "teacher" or viewer.seat == state.board.turn
        timed = not state.handicaps[state.board.turn].untimed
        return Timer(state.since, state.until) if watching and timed else None


class BuildingGame(TurnGame[B, R]):
    """On its turn, a seat builds a sum or a word from some cards."""

    @abstractmethod
    def asked(self, state: State[B, R]) -> Build:
        """The sum or word that the seat in turn must build."""

    @abstractmethod
    def cards(self, state: State[B, R]) -> Cards:
        """The cards that the seat in turn may use."""

    @abstractmethod
    def score(self, state: State[B, R], move: Move, verdict: Verdict) -> B:
        """The board after a right answer."""

    def check_move(self, state: State[B, R], move: Move, verdict: Verdict) -> None:
        """Refuses a move that breaks a rule other than arithmetic or spelling."""

    def answer(self, state: State[B, R], play: Play) -> Step[State[B, R]]:
        verdict = self.judge_answer(state, play.move, self.cards(state), self.asked(state))
        self.check_move(state, play.move, verdict)
        state, attempt = attempted(state, play, verdict)
        if not verdict.correct:
            return Step(state, (attempt,))
        board = self.score(state, play.move, verdict)
        return self.pass_on(replace(state, board=board, news=made(attempt)), play.at, attempt)
