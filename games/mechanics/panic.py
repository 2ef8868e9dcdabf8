"""Panic: every card is face up, and the seats race to take the most answers.

Rulings:
- The first claim to reach the server gets the cards. Their places stay empty.
- The game ends when no answer is left, when every seat is done, or after `wait_seconds` with none.
- It is one long round, so a seat that joins after the start waits for the next game.
"""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar

from msgspec.structs import replace as changed

from games.cards import Cards
from games.copying import replace
from games.dice import Dice
from games.flow.attempts import attempted, check_unlocked, start_afresh
from games.flow.game import TableGame
from games.flow.state import MatchRules, State
from games.game import Refused, Seating, Step
from games.inputs import Move, Play, Press
from games.mechanics.pool import Pool
from games.options import Whole, gettext_noop
from games.verdicts import Verdict
from games.views import Action, Button, Message, Viewer, Zone


@dataclass(frozen=True, kw_only=True)
class PanicRules(MatchRules):
    wait_seconds: Annotated[
        int, Whole(gettext_noop("Seconds without an answer before it ends"), 15, 300)
    ] = 60


R = TypeVar("R", bound=PanicRules)


@dataclass(frozen=True, kw_only=True)
class Table(Pool):
    answers: tuple[int, ...] = ()
    """For each right answer so far, the seat that gave it."""
    done: frozenset[int] = frozenset()
    ended_by: str | None = None


class PanicGame(TableGame[State[Table, R], R]):
    pace = "fast"
    continuous = True
    used_up: ClassVar[str]
    """The `ended_by` of a match in which no answer is left."""

    @abstractmethod
    def asked(self, rules: R, longer: bool) -> Action: ...

    @abstractmethod
    def judge_claim(self, state: State[Table, R], move: Move, asked: Action) -> Verdict: ...

    @abstractmethod
    def may_hold_answer(self, rules: R, cards: Cards) -> bool: ...

    @abstractmethod
    def prompt(self, rules: R, longer: bool) -> Message: ...

    def set_up(self, rules: R, seating: Seating, dice: Dice) -> Table:
        pool = self.shuffled_deck(rules, dice)
        return Table(pool=pool, scores=(0,) * seating.count)

    def seat_latecomers(self, state: State[Table, R]) -> Table:
        return state.board.seating(state.seats)

    def take_back(self, board: Table, dice: Dice) -> Table:
        return replace(board, pool=tuple(dice.shuffled(board.pool)))

    def begin(self, state: State[Table, R], at: int, dice: Dice) -> State[Table, R]:
        return state.reveal(at, state.stretched(state.rules.wait_seconds * 1000))

    def move(self, state: State[Table, R], play: Play) -> Step[State[Table, R]]:
        table, seat, move = state.board, play.seat, play.move
        asked, *buttons = self.actions(state, seat) or [None]
        if move == Press(state.cue, "done") and buttons:
            return self.hurry(state.on_board(done=table.done | {seat}), play.at)
        check_unlocked(state, play)
        if asked is None:
            raise Refused("refused.not-now")
        verdict = self.judge_claim(state, move, asked)
        state, attempt = attempted(state, play, verdict)
        if not verdict.correct:
            return Step(state, (attempt,))

        table = replace(
            table.after(seat, verdict, 1), answers=(*table.answers, seat), done=table.done - {seat}
        )
        state = replace(start_afresh(state, play), board=table)
        rules = state.rules
        if not self.may_hold_answer(rules, state.board.cards):
            return self.close(state.on_board(ended_by=self.used_up), play.at, (), attempt)
        return Step(state.wait(play.at, state.stretched(rules.wait_seconds * 1000)), (attempt,))

    def hurry(self, state: State[Table, R], at: int) -> Step[State[Table, R]]:
        looking = set(range(len(state.board.scores))) - state.board.done - state.away
        return Step(state) if looking else self.expire(state, at)

    def expire(self, state: State[Table, R], at: int) -> Step[State[Table, R]]:
        return self.close(state.on_board(ended_by="passed"), at)

    def natural_end(self, state: State[Table, R]) -> str | None:
        return state.board.ended_by

    def rounds(self, state: State[Table, R]) -> int:
        return 1

    def scores(self, state: State[Table, R]) -> Sequence[int]:
        return state.board.scores

    def done(self, state: State[Table, R]) -> Collection[int]:
        return state.board.done

    def turn(self, state: State[Table, R], seat: int) -> int:
        return state.board.answers.count(seat)

    def zones(self, state: State[Table, R], seat: int | None) -> tuple[Zone, ...]:
        return (Zone("pool", state.board.pool),)

    def actions(self, state: State[Table, R], seat: int) -> tuple[Action, ...]:
        if state.phase != "play" or seat >= len(state.board.scores):
            return ()
        asked = self.asked(state.rules, state.handicaps[seat].longer)
        asked = changed(asked, locked_until=state.conduct[seat].locked_until)
        return (asked,) if seat in state.board.done else (asked, Button("done"))

    def status(self, state: State[Table, R], viewer: Viewer) -> Message:
        if viewer.seat in state.board.done:
            return Message("status.done-looking")
        longer = viewer.seat is not None and state.handicaps[viewer.seat].longer
        return self.prompt(state.rules, longer)

    def result_status(self, state: State[Table, R], viewer: Viewer) -> Message:
        if state.round and state.board.ended_by == self.used_up:
            return Message(f"status.{self.used_up}")
        return super().result_status(state, viewer)
