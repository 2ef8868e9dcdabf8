"""A level field: each seat has its own target, and races its own usual time.

The round goes to the lowest time as a share of the seat's usual time (see `pace`), scaled for more
cards and bigger facts. An answer after a wrong one or a hint loses to any right first try.

Each round won scores one, so `judge`, `scoring`, `advance` and the list's bonus do not apply. A
seat that is right may look for other answers while it waits. They are counted, but win nothing.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from games.copying import replace
from games.game import Timed
from games.inputs import Handicap
from games.race.pace import effort as effort_of
from games.race.pace import usual_now
from games.race.state import Claim, Effort, Played, RaceState, Record, Task

USUAL_MS = 10_000
"""Race times are scaled so that every seat's usual time counts as this."""
PATIENCE = 3
"""A round waits this many times a seat's usual time, up to this many times `round_seconds`."""
LONGEST_WAIT_MS = 75_000
"""No round is stretched beyond this."""
IDLE_ROUNDS = 3
"""After this many rounds with no move, a seat no longer makes rounds longer."""
IDLE_RETRY = 6
"""An idle seat still gets a longer round once in this many, in case its child is very slow."""


def record_of(state: RaceState[Any, Any], seat: int) -> Record:
    records: tuple[Record, ...] = state.board.records
    return records[seat] if seat < len(records) else ()


def timings(record: Record) -> tuple[Timed, ...]:
    return tuple(each.timed for each in record)


def misses_in_a_row(state: RaceState[Any, Any], seat: int) -> int:
    """How many of the seat's latest rounds ended without a right answer."""
    return _in_a_row(record_of(state, seat), lambda each: not each.timed.right)


def first_effort(task: Task, handicap: Handicap, record: Record, round_ms: int) -> Effort:
    usual = usual_now(handicap, timings(record), _in_a_row(record, lambda each: not each.won))
    needed = PATIENCE * usual
    if record and (handicap.settling or not handicap.usual_ms):
        # Its usual time may still be far too short.
        needed = max(needed, record[-1].timed.ms * 3 // 2)
    idle = _in_a_row(record, lambda each: each.idle)
    if idle >= IDLE_ROUNDS and idle % IDLE_RETRY:
        needed = 0
    wait = max(handicap.lengthened(round_ms), min(needed, PATIENCE * round_ms, LONGEST_WAIT_MS))
    return Effort(task.hand, task=task, usual_ms=usual, wait_ms=wait)


def with_claim(effort: Effort, claim: Claim, hinted: bool) -> Effort:
    """Adds a right answer. Only the first is raced, as a share of the seat's usual time."""
    assert effort.task is not None
    if effort.claim is None:
        usual = effort.usual_ms * effort_of(effort.task.item, claim.size)
        # A word that the teacher has since accepted was no mistake.
        wrong = tuple(each for each in effort.wrong if each != claim.answer)
        raced = replace(claim, ms=round(claim.ms * USUAL_MS / usual), bonus=0)
        first = replace(raced, retried=hinted or bool(wrong))
        effort = replace(effort, claim=first, took_ms=claim.ms, wrong=wrong)
    return replace(effort, right_answers=(*effort.right_answers, claim.answer), done=True)


def beat_usual(effort: Effort) -> bool:
    return effort.claim is not None and effort.claim.ms < USUAL_MS


def is_repeat(answer: str, earlier: Sequence[str]) -> bool:
    """Whether an earlier answer had the same numbers and signs, in any order."""

    def parts(text: str) -> list[str]:
        return sorted(text.replace("(", "").replace(")", "").split())

    return parts(answer) in map(parts, earlier)


def recorded(state: RaceState[Any, Any], at: int, winners: Sequence[int]) -> tuple[Record, ...]:
    """Every seat's record, with the round that is ending."""
    assert state.race is not None
    records = []
    for seat, effort in enumerate(state.race.efforts):
        assert effort.task is not None
        claim, idle = effort.claim, not (effort.done or effort.wrong)
        ms = effort.took_ms if effort.done else min(at - state.revealed, effort.wait_ms)
        retried = claim.retried if claim else bool(effort.wrong)
        timed = Timed(effort.task.item, ms, bool(claim), retried, claim.size if claim else 0)
        # A seat that was away, or that the teacher cut short, has missed nothing.
        excused = idle and (seat in state.away or at < state.opened + effort.wait_ms)
        latest = () if excused else (Played(timed, seat in winners, idle),)
        records.append(record_of(state, seat) + latest)
    return tuple(records)


def _in_a_row(record: Record, test: Callable[[Played], bool]) -> int:
    """How many rounds in a row, up to the last, pass the test."""
    return len(list(takewhile(test, reversed(record))))
