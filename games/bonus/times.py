"""The `best-times` rule: every round is timed, and the quickest pairs on average come first.

Round winners still move to the back. A pair's time is the mean of its best rounds, before and after
the regroup, and includes its lock-outs. Rounds that were dealt before it joined, or while it was
away, are left out. With `most-cards`, the mean number of cards comes before the time.

The champions' row takes the quickest pairs from anywhere in the room, so sitting in a row with a
quick pair costs nothing.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from games.race.state import Race, RaceRules

COUNTED = Fraction(3, 4)
"""The share of a pair's rounds that count, best first, so that one slip does not decide."""
FEWEST_COUNTED = Fraction(1, 2)
"""The least share of all rounds that count. A pair that played fewer is given full times."""


class Lap(NamedTuple):
    """One seat's result in one round. Lower is better."""

    less_cards: int
    """Minus the cards of its answer, where the most cards win a round. Otherwise 0."""
    ms: int


Laps = tuple[Lap | None, ...]
"""One round, by seat. None for a seat whose tablets were away when it was dealt."""


def laps_of(rules: RaceRules, race: Race, away: Collection[int]) -> Laps:
    full, laps = _unanswered(rules), list[Lap | None]()
    for seat, effort in enumerate(race.efforts):
        if seat in away:
            laps.append(None)
        elif claim := effort.claim:
            cards = claim.weight(True) if rules.longest_wins else 0
            laps.append(Lap(-cards, min(claim.ms, full.ms)))
        else:
            laps.append(full)
    return tuple(laps)


def merit(rules: RaceRules, rounds: Sequence[Laps], seat: int) -> tuple[int, int]:
    """A sort key, higher for better: the mean cards in thousandths, then minus the mean time."""
    own = sorted(lap for laps in rounds if seat < len(laps) and (lap := laps[seat]))
    count = max(1, ceil(COUNTED * len(own)), ceil(FEWEST_COUNTED * len(rounds)))
    counted = [*own, *[_unanswered(rules)] * count][:count]
    cards, ms = (sum(each) for each in zip(*counted, strict=True))
    return (-1000 * cards // count, -ms // count)


def _unanswered(rules: RaceRules) -> Lap:
    """A pass, or only wrong answers, takes the whole round."""
    return Lap(0, rules.round_seconds * 1000)
