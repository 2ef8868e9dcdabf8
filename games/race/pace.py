"""A seat's usual time, which is what it races against on a level field.

A usual time rises only through rounds that are lost, and slowly, so that going slowly on purpose
costs more than it wins back. Times are compared as logarithms, in which twice as slow is as far
from usual as twice as quick.

A "pace" is the mean log of a match's right first tries, with more for a seat that often misses.
- For its first five matches a seat is "settling". It starts from a first guess, or part of the way
  to its last match's pace. Its usual time then falls quickly, and rises at most 17% a round.
- Then its usual time is set from the fourth and fifth matches, and moves at most 2% a match.
- A lasting change is followed after four slower matches in a row, or two much quicker ones.

A slow child cannot at once be told from one who dawdles, so the quickest seat usually wins a first
match. A child who slows down in just the fourth and fifth matches looks like one who then improves,
and both win more for a while.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import exp, log
from statistics import fmean

from msgspec.structs import replace

from games.game import Timed
from games.inputs import Handicap
from games.numbers.facts import Fact

Match = Sequence[Timed]
History = Sequence[Match]
"""One seat's matches, the oldest first."""

MATCHES_KEPT = 30
"""A history needs only this many of the latest matches."""
FIRST_GUESS_MS = 6000
"""On the quick side, so that a slow seat has to show that it is slow."""
QUICKEST_MS = 500
SLOWEST_MS = 120_000
FEWEST_RIGHT = 3
"""A match with fewer answers that were right first time says nothing of a seat's pace."""

WARM_UP_MATCHES = 3
SETTLING_MATCHES = 5
BELOW_ITS_BEST = 0.3
"""A match that is this much slower than a seat's best two does not set its usual time."""
STILL_SPEEDING_UP = 0.15
"""A seat that sped up while settling is expected to speed up by this share of that again."""
CARRIED = 0.7
"""While settling, a seat starts this share of the way from the first guess to its last pace."""
ROUND_SHARE = 0.5
"""While settling, each answer moves the usual time this share of the way to its own time."""
ROUND_RISE = 0.16
MISS_RISE = 0.1
FAR = 0.47
"""The log of 1.6. A time this much slower than another is treated as an outlier."""

MATCH_SHARE = 0.3
"""Once settled, each match moves the usual time this share of the way, within the next limits."""
MATCH_FALL = 0.02
MATCH_RISE = 0.018
CHANGED = 0.15
SLOWER_MATCHES = 4
"""This many matches in a row, each slower than usual by `CHANGED`, are a lasting change."""
IMPROVED = 0.45
"""The most, as a log, that a settled seat's usual time may stay above its present pace."""
MISS_ALLOWANCE = 0.65
"""A seat that misses half its rounds gets 38% more time, and none gets more than that."""
DROUGHT_ROUNDS = 6
"""After this many rounds without a win, a settled seat gets more time until it wins one."""


@lru_cache(maxsize=8192)
def effort(item: str, cards: int) -> float:
    """How long an answer should take, relative to a small two-card fact. Set by judgement."""
    fact = Fact.read(item)
    largest = max(fact.left, fact.value) if fact else 0
    return (3 + (cards or 2)) / 5 * (1 + min(largest, 100) / 500)


def usual_ms(history: History) -> int:
    """The seat's usual time for an effort of 1, in its next match. 0 if nothing is known."""
    return _usual_ms(_paces(history))


def _usual_ms(paces: Sequence[float]) -> int:
    if not paces:
        return 0
    if len(paces) < SETTLING_MATCHES:
        first = log(FIRST_GUESS_MS)
        return _ms(min(paces[-1], first + CARRIED * (paces[-1] - first)))
    # The first matches are slow while the game is learned. They only show what the seat can do.
    best = fmean(sorted(paces[:SETTLING_MATCHES])[:2])
    later = paces[WARM_UP_MATCHES:SETTLING_MATCHES]
    usual = fmean([pace for pace in later if pace <= best + BELOW_ITS_BEST] or [best])
    sped_up = max(0, fmean(paces[:WARM_UP_MATCHES]) - usual)
    usual -= STILL_SPEEDING_UP * min(sped_up, BELOW_ITS_BEST)
    for end in range(SETTLING_MATCHES + 1, len(paces) + 1):
        usual = _after_match(usual, paces[end - SLOWER_MATCHES : end])
    return _ms(usual)


def paced(handicap: Handicap, history: History, members: Iterable[History] = ()) -> Handicap:
    """The handicap for a seat's next match. A new pair starts from its quicker member's time."""
    paces = _paces(history)
    usual = _usual_ms(paces) or min(filter(None, map(usual_ms, members)), default=0)
    return replace(handicap, usual_ms=usual, settling=len(paces) < SETTLING_MATCHES)


def usual_now(handicap: Handicap, so_far: Match, since_win: int = 0) -> int:
    """The time to beat in the next round, given this match's rounds so far."""
    usual = log(handicap.usual_ms or handicap.lengthened(FIRST_GUESS_MS))
    if handicap.settling or not handicap.usual_ms:
        for each in so_far:
            usual = _after_round(usual, each)
        return _ms(usual)
    if (today := _pace(so_far)) is not None:
        usual = min(usual, today + IMPROVED)
    return _ms(usual + ROUND_RISE * max(0, since_win - DROUGHT_ROUNDS))


def _after_round(usual: float, timed: Timed) -> float:
    took = _took(timed)
    rise = min(ROUND_SHARE * (took - usual), ROUND_RISE)
    if timed.right and not timed.retried:
        return min(usual + rise, took + FAR)
    return min(usual + max(rise, MISS_RISE), log(SLOWEST_MS))


def _after_match(usual: float, latest: Sequence[float]) -> float:
    if min(latest) > usual + CHANGED:
        return min(latest)
    if max(latest[-2:]) < usual - IMPROVED:
        return max(latest[-2:])
    return usual + max(-MATCH_FALL, min(MATCH_SHARE * (latest[-1] - usual), MATCH_RISE))


def _paces(history: History) -> list[float]:
    return [pace for pace in map(_pace, history) if pace is not None]


def _pace(match: Match) -> float | None:
    """The mean log time, with outliers capped and an allowance for misses. None if too few."""
    times = sorted([_took(each) for each in match if each.right and not each.retried])
    if len(times) < FEWEST_RIGHT:
        return None
    slowest = times[len(times) // 4] + FAR
    missed = min(0.5, 1 - len(times) / len(match))
    return fmean([each if each < slowest else slowest for each in times]) + MISS_ALLOWANCE * missed


def _took(timed: Timed) -> float:
    return log(max(timed.ms, QUICKEST_MS) / effort(timed.item, timed.cards))


def _ms(pace: float) -> int:
    return max(QUICKEST_MS, min(SLOWEST_MS, round(exp(pace))))
