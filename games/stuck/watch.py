"""Who has missed, and who is stuck, worked out from a match's steps as they happen.

A seat's "go" lasts from being asked for an answer until it can no longer give one. If the go ends
without a right answer, the seat is shown a solution. That does not happen if it was only beaten to
the answer, while others race for the same cards, or in a check or a game of calls.

A seat is stuck after `STUCK_AFTER` misses in a row, or once it is `LEFT_BEHIND_AFTER` answers
behind. A right answer clears both. Goes that the teacher ended or that the seat was away for, and a
check's questions above the class's grade, are not counted.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.events import Accepted, Attempt, Event
from games.flow.game import TableGame
from games.game import AnyGame, Step
from games.inputs import Amend, Control, Input, Play, Press, Propose, Tick
from games.stuck.solutions import Solution, solve, task_of
from games.views import Action, Answer, Button, Call, NameWord, PlaceTile, Viewer

STUCK_AFTER = 3
"""Misses in a row. A miss is a wrong answer, or a go with no answer when there was one."""
LEFT_BEHIND_AFTER = 5
"""A seat is also stuck once the others average this many right answers since its last."""
READ_MS = 4000
"""A solution is cleared at the seat's next go, if it has been on show for this long."""
GIVING_UP = ("pass", "swap")


class Stuck(NamedTuple):
    seat: int
    misses: int
    """Misses in a row, or 0 if the seat is listed for falling behind the others."""
    about: str
    """The fact or word of its latest miss, if that is known."""


class Miss(NamedTuple):
    """A go that ended without a right answer."""

    state: Any
    """The match's state just before the go ended."""
    seat: int
    asked: Action
    at: int
    counts: bool
    shown: bool


@dataclass
class _Seat:
    misses: int = 0
    about: str = ""
    right_cue: int = -1
    wrong_cue: int = -1
    wrong_answer: str = ""
    rights_before: int = 0
    """The table's count of right answers at this seat's last good move."""
    showing: Solution | None = None
    given_away: Solution | None = None
    """The latest solution that it was shown, which may still be playable."""


class Watch:
    """Follows one match.

    Call `note` with every step. It is quick, and only queues misses in `unsolved`. Run the slow
    `search` on another thread, and pass its result to `settle`.
    """

    def __init__(self, game: AnyGame, bots: Collection[int] = ()) -> None:
        self._game, self._bots = game, bots
        self._seats: defaultdict[int, _Seat] = defaultdict(_Seat)
        self._rights = 0
        self.unsolved: list[Miss] = []

    def solution(self, seat: int) -> Solution | None:
        return self._seats[seat].showing

    def stuck(self, state: Any) -> tuple[Stuck, ...]:
        if state.phase == "over":
            return ()
        seats, gone = 1, set(self._bots)
        if isinstance(self._game, TableGame):
            seats = len(self._game.scores(state))
            gone |= {*state.away, *self._game.out(state)}
        found = []
        for seat in (each for each in range(seats) if each not in gone):
            each = self._seats[seat]
            if each.misses >= STUCK_AFTER:
                found.append(Stuck(seat, each.misses, each.about))
            elif 0 < LEFT_BEHIND_AFTER * (seats - 1) <= self._rights - each.rights_before:
                found.append(Stuck(seat, 0, each.about))
        return tuple(found)

    def marked(self, given: Input, events: Sequence[Event]) -> tuple[Event, ...]:
        """The events, with an answer counted as hinted if a tablet at this table has shown it."""
        given_away = [each.given_away for each in self._seats.values() if each.given_away]
        if not given_away:
            return tuple(events)
        play = given.play if isinstance(given, Propose) else given
        used = set(play.move.cards) if isinstance(play, Play) else set()
        # A word that is typed uses no cards.
        shown = [each for each in given_away if each.cards & used or not used]
        return tuple(
            replace(event, hinted=True)
            if isinstance(event, Attempt) and any(_copies(event, used, each) for each in shown)
            else event
            for event in events
        )

    def note(self, before: Any, given: Input, step: Step[Any]) -> None:
        after = step.state
        for event in step.events:
            if isinstance(event, Attempt):
                self._answered(before, event)
            elif isinstance(event, Accepted):
                for seat in [n for n, s in self._seats.items() if s.wrong_answer == event.word]:
                    self._clear_misses(seat, self._seats[seat].wrong_cue)
        if isinstance(given, Amend):
            # The word on show may be the one that has been blocked.
            for each in self._seats.values():
                each.showing = None
        if (before.cue, before.phase) == (after.cue, after.phase):
            return
        for seat in range(getattr(before, "seats", 1)):
            if seat not in self._bots:
                self._move_on(seat, before, given, step)

    def search(self) -> list[Solution | None]:
        """A solution or None for each of `unsolved`. It only reads, so any thread can run it."""
        game = self._game
        return [
            solve(game, miss.state, miss.seat, miss.asked)
            if miss.shown and isinstance(game, TableGame)
            else None
            for miss in self.unsolved
        ]

    def settle(self, solutions: Sequence[Solution | None]) -> set[int]:
        """Takes what `search` found for `unsolved`, and returns the seats that are to see it."""
        misses, self.unsolved = self.unsolved, []
        for miss, solution in zip(misses, solutions, strict=True):
            each = self._seats[miss.seat]
            each.misses += miss.counts and not (solution and solution.impossible)
            question = miss.asked.question if isinstance(miss.asked, Answer) else ""
            found = solution.text if solution else question
            each.about = _dealt_for(miss.state, miss.seat) or found or each.about
            if solution:
                each.showing = replace(solution, at=miss.at)
                each.given_away = solution if solution.parts else each.given_away
        return {miss.seat for miss in misses if miss.shown}

    def _answered(self, state: Any, attempt: Attempt) -> None:
        each = self._seats[attempt.seat]
        if attempt.correct:
            self._rights += 1
            self._clear_misses(attempt.seat, attempt.cue)
        elif each.right_cue != attempt.cue or self._is_continuous:
            # A check expects a question above the child's level to be missed.
            each.misses += not attempt.stretch
            each.wrong_cue, each.wrong_answer = attempt.cue, attempt.answer
            each.about = _dealt_for(state, attempt.seat) or self._subject_of(attempt)

    def _subject_of(self, attempt: Attempt) -> str:
        if attempt.subject == "alphabet":
            return f"{attempt.target} → {attempt.answer}"
        asked_to_spell = attempt.subject == "spelling" and not isinstance(self._game, TableGame)
        return attempt.target if asked_to_spell else attempt.answer

    def _clear_misses(self, seat: int, cue: int) -> None:
        given_away = self._seats[seat].given_away
        self._seats[seat] = _Seat(right_cue=cue, rights_before=self._rights, given_away=given_away)
        self.unsolved = [miss for miss in self.unsolved if miss.seat != seat]

    @property
    def _is_continuous(self) -> bool:
        return isinstance(self._game, TableGame) and self._game.continuous

    def _move_on(self, seat: int, before: Any, given: Input, step: Step[Any]) -> None:
        after, each = step.state, self._seats[seat]
        goes_on = after.phase in ("play", "result")
        read = each.showing and given.at - each.showing.at >= READ_MS
        if read and (not goes_on or self._asked(after, seat)):
            each.showing = None
        asked = self._asked(before, seat)
        if asked is None or each.right_cue == before.cue or seat in getattr(after, "away", ()):
            return
        if not goes_on or (after.cue == before.cue and self._asked(after, seat)):
            return
        erred = each.wrong_cue == before.cue
        if isinstance(given, Play) and given.seat == seat and not any(_wrong(step)):
            if not isinstance(given.move, Press):
                # Some good moves record no attempt, such as an OY! card or a tile.
                self._clear_misses(seat, before.cue)
                return
            if given.move.button not in GIVING_UP:
                return
        # A seat that was still thinking when another won has been beaten, and has missed nothing.
        if not isinstance(given, Play | Tick | Control) or (before.phase != "play" and not erred):
            return
        # Where everyone races for the same cards, an answer is shown only once all have stopped.
        stopped = not self._is_continuous or (after.phase == "result" and not after.winners)
        if stopped or asked.called:
            counts = not erred and not isinstance(given, Control)
            # A tile that is turned back leaves its seat the rest of the turn.
            retries = isinstance(asked, PlaceTile | NameWord) and self._asked(after, seat)
            shown = stopped and not isinstance(asked, Answer) and not retries
            self.unsolved.append(Miss(before, seat, asked, given.at, counts, shown))

    def _asked(self, state: Any, seat: int) -> Action | None:
        """The action that the seat must answer now, if any. Buttons and calls do not count."""
        game = self._game
        if not isinstance(game, TableGame):
            actions = game.view(state, Viewer("seat", seat)).actions
        elif state.phase in ("play", "result") and seat < len(game.scores(state)):
            actions = game.actions(state, seat)
        else:
            return None
        return next((a for a in actions if not (isinstance(a, Button | Call) or a.improving)), None)


def _wrong(step: Step[Any]) -> Iterator[Attempt]:
    return (each for each in step.events if isinstance(each, Attempt) and not each.correct)


def _dealt_for(state: Any, seat: int) -> str:
    task = task_of(state, seat)
    return task.item if task else ""


def _copies(attempt: Attempt, used: set[int], solution: Solution) -> bool:
    """The same answer, or the same cards in another order or among more."""
    return attempt.answer == solution.text or solution.cards <= used
