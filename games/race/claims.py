"""Deciding a race by thinking time rather than by whose Wi-Fi is quicker."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.inputs import Play
from games.views import Card

WINDOW_MS = 300
"""After the first right claim, how long slower connections have to bring theirs."""
TIE_MS = 40
MOST_ALLOWANCE_MS = 250
LOCK_OUTS_MS = (2000, 4000, 8000)


@dataclass(frozen=True)
class Claim:
    """A right answer."""

    ms: int
    answer: str
    cards: tuple[Card, ...]


def credited(play: Play, revealed: int) -> int:
    """The tablet's time, held between the server's measure and that less the allowance."""
    measured = play.at - revealed
    if play.thought is None:
        return measured
    return max(0, measured - min(play.allowance, MOST_ALLOWANCE_MS), min(play.thought, measured))


def lock_out(misses: int) -> int:
    """Grows with each wrong answer to one target, so that guessing loses to thinking."""
    return LOCK_OUTS_MS[min(misses, len(LOCK_OUTS_MS)) - 1]


def best(claims: Mapping[int, Claim], longest_wins: bool) -> tuple[int, ...]:
    """The winning seat, or all the seats that tie."""
    if not claims:
        return ()
    most = max(len(claim.cards) for claim in claims.values()) if longest_wins else 0
    times = {seat: claim.ms for seat, claim in claims.items() if len(claim.cards) >= most}
    quickest = min(times.values())
    return tuple(seat for seat, ms in times.items() if ms - quickest <= TIE_MS)
