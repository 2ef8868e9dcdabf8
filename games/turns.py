"""Taking turns: in each round, every seat has one go at an answer."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from msgspec.structs import replace as changed

from games.dice import Dice
from games.events import Event
from games.flow.attempts import attempted, check_unlocked, told
from games.flow.game import TableGame
from games.flow.state import State
from games.game import Refused, Step
from games.inputs import Play, Press, Sum
from games.numbers.deck import Cards
from games.numbers.judges import Verdict, judge
from games.numbers.rules import NumberRules
from games.views import Action, BuildSum, Button, Message, Timer, Viewer

UNTIMED_MS = 3_600_000
AWAY_MS = 1500


@dataclass(frozen=True, kw_only=True)
class Turns:
    stock: Cards
    first: int
    turn: int = 0


B = TypeVar("B", bound=Turns)
R = TypeVar("R", bound=NumberRules)


class TurnGame(TableGame[State[B, R], R], Generic[B, R]):
    pace = "calm"
    result_ms = 2500
    giving_up = "pass"
    """The button for a seat that has no answer."""

    @abstractmethod
    def turn_ms(self, rules: R) -> int: ...

    @abstractmethod
    def build(self, state: State[B, R]) -> BuildSum:
        """The answer that is asked of the seat in turn."""

    @abstractmethod
    def cards(self, state: State[B, R]) -> Cards:
        """Those that it may use."""

    @abstractmethod
    def score(self, state: State[B, R], move: Sum, verdict: Verdict) -> B:
        """The board after a right answer."""

    @abstractmethod
    def prompt(self, build: BuildSum) -> Message: ...

    def start_turn(self, state: State[B, R], dice: Dice) -> B:
        return state.board

    def give_up(self, state: State[B, R], play: Play | None) -> Step[State[B, R]]:
        """The seat has passed or, with None, run out of time."""
        return Step(state)

    def check_move(self, state: State[B, R], move: Sum) -> None:
        """Refuses a move that breaks a rule other than arithmetic."""

    def begin(self, state: State[B, R], at: int, dice: Dice) -> State[B, R]:
        return self._hand_to(state, state.board.first, at)

    def _hand_to(self, state: State[B, R], seat: int, at: int) -> State[B, R]:
        handicap = state.handicaps[seat]
        ms = UNTIMED_MS if handicap.untimed else self.turn_ms(state.rules) * handicap.time // 100
        state = state.on_board(turn=seat).reveal(at, AWAY_MS if seat in state.away else ms)
        return replace(state, board=self.start_turn(state, Dice(state.seed, "turn", state.cue)))

    def _pass_on(self, state: State[B, R], at: int, *events: Event) -> Step[State[B, R]]:
        following = (state.board.turn + 1) % len(self.scores(state))
        if following == state.board.first or self.natural_end(state):
            return self.close(state, at, (), *events)
        return Step(self._hand_to(state, following, at), events)

    def move(self, state: State[B, R], play: Play) -> Step[State[B, R]]:
        move, seat = play.move, play.seat
        if not self.actions(state, seat):
            raise Refused("refused.not-your-turn")
        if isinstance(move, Press) and move.button == self.giving_up:
            passed = self.give_up(replace(state, news=Message("news.passed", seats=(seat,))), play)
            return self._pass_on(passed.state, play.at, *passed.events)
        if not isinstance(move, Sum):
            raise Refused("refused.not-now")
        check_unlocked(state, play)
        target = self.target(state)
        verdict = judge(move, self.cards(state), self.build(state), target.number if target else 0)
        self.check_move(state, move)
        state, attempt = attempted(state, play, verdict)
        if not verdict.correct:
            return Step(state, (attempt,))
        board = self.score(state, move, verdict)
        scored = replace(state, board=board, news=told("news.made", attempt, seat))
        return self._pass_on(scored, play.at, attempt)

    def expire(self, state: State[B, R], at: int) -> Step[State[B, R]]:
        news = Message("news.passed", seats=(state.board.turn,))
        return self._pass_on(self.give_up(replace(state, news=news), None).state, at)

    def hurry(self, state: State[B, R], at: int) -> Step[State[B, R]]:
        return self.expire(state, at) if state.board.turn in state.away else Step(state)

    def next_does(self, state: State[B, R]) -> str | None:
        return "skip-turn"

    def active(self, state: State[B, R]) -> Collection[int]:
        return (state.board.turn,)

    def actions(self, state: State[B, R], seat: int) -> tuple[Action, ...]:
        if state.phase != "play" or seat != state.board.turn:
            return ()
        build = changed(self.build(state), locked_until=state.conduct[seat].locked_until)
        return (build, Button(self.giving_up))

    def status(self, state: State[B, R], viewer: Viewer) -> Message:
        if viewer.seat != state.board.turn:
            return Message("status.their-turn", seats=(state.board.turn,))
        return self.prompt(self.build(state))

    def timer(self, state: State[B, R], viewer: Viewer) -> Timer | None:
        """The others are not shown it, since its length may be a handicap."""
        watching = viewer.role == "teacher" or viewer.seat == state.board.turn
        timed = not state.handicaps[state.board.turn].untimed
        return Timer(state.since, state.until) if watching and timed else None
