"""Deciding a race by thinking time rather than by whose Wi-Fi is quicker."""

from collections.abc import Mapping

from games.inputs import Play

WINDOW_MS = 300
"""After the first right answer, how long to wait for answers on slower connections."""
TIE_MS = 40
MOST_ALLOWANCE_MS = 250
"""The most that is put down to the network, and so the most that a lying tablet gains."""
LOCK_OUTS_MS = (2000, 4000, 8000)


def credited(play: Play, revealed: int) -> int:
    """The move's thinking time, as the tablet measured it.

    It is at most the server's own measure, and at least that measure less the network allowance.
    """
    measured = play.at - play.delay - revealed
    if play.thought is None:
        return measured
    return max(0, measured - min(play.allowance, MOST_ALLOWANCE_MS), min(play.thought, measured))


def lock_out(misses: int) -> int:
    """Grows with each wrong answer to one target, so that guessing loses to thinking."""
    return LOCK_OUTS_MS[min(misses, len(LOCK_OUTS_MS)) - 1]


def quickest(times: Mapping[int, int]) -> tuple[int, ...]:
    """The seat with the lowest time, or all the seats that tie."""
    least = min(times.values(), default=0)
    return tuple(seat for seat, ms in sorted(times.items()) if ms - least <= TIE_MS)
