"""Bots playing a whole match on a simulated clock."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.bots import Bots, Strength
from games.game import AnyGame, Outcome, Seating, Step, Timed
from games.inputs import Handicap, Input, Play, Tick
from games.options import Rules
from games.race.pace import MATCHES_KEPT, paced


def usual_seats(game: AnyGame) -> int:
    return 14 if game.whole_class else 4


def play_out(
    game: AnyGame, state: Any, strengths: Sequence[Strength], seed: str
) -> Iterator[tuple[Input, Step[Any]]]:
    """Plays a started match to its end, and yields each input with the step that it caused.

    `strengths` has one of `bots.STRENGTHS`' values for each seat, and `seed` drives the bots.
    """
    bots = Bots(game, dict(enumerate(strengths)), seed)
    now, only = 0, None
    while (deadline := game.deadline(state)) is not None:
        bots.look(state, now, only)
        due = bots.due()
        now = deadline if due is None else min(due, deadline)
        given: Input = (now < deadline and bots.take(now)) or Tick(now)
        step = game.apply(state, given)
        # Most of a class's moves change one view, so the others need not be built.
        only = (
            given.seat if isinstance(given, Play) and game.is_private(state, step.state) else None
        )
        state = step.state
        yield given, step


@dataclass(frozen=True)
class Simulated:
    moves: int
    ms: int
    outcome: Outcome


def simulate(
    game: AnyGame,
    rules: Rules,
    strengths: Sequence[Strength],
    seed: str,
    handicaps: Sequence[Handicap] = (),
) -> Simulated:
    state = game.start(rules, Seating(len(strengths), handicaps=dict(enumerate(handicaps))), seed)
    moves = ms = 0
    for given, step in play_out(game, state, strengths, seed):
        moves += isinstance(given, Play)
        ms, state = given.at, step.state
    outcome = game.outcome(state)
    assert outcome is not None, "a match without a deadline is over"
    return Simulated(moves, ms, outcome)


class Regulars:
    """Bots that play a series of matches, so that a level field learns their usual times."""

    def __init__(self, game: AnyGame, rules: Rules, seats: int) -> None:
        self._game, self._rules = game, rules
        self._histories = [deque[Sequence[Timed]](maxlen=MATCHES_KEPT) for _ in range(seats)]

    def play(self, strengths: Sequence[Strength], seed: str) -> Simulated:
        handicaps = [paced(Handicap(), list(each)) for each in self._histories]
        played = simulate(self._game, self._rules, strengths, seed, handicaps)
        for history, timings in zip(self._histories, played.outcome.timings, strict=False):
            history.append(timings)
        return played
