"""The `best-times` rule: every round is timed, and the quickest pairs on average come first."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from games.race.state import Race, RaceRules

COUNTED = Fraction(3, 4)
"""Of a pair's rounds, the best so many. Otherwise one slip would outweigh several quick answers."""
FEWEST_COUNTED = Fraction(1, 2)
"""Of all the rounds, so that a few lucky ones cannot win for a pair that missed the rest."""


class Lap(NamedTuple):
    """One seat's round. The lower is the better."""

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
    """The higher is the better: its mean cards in thousandths, and then minus its mean time."""
    own = sorted(lap for laps in rounds if seat < len(laps) and (lap := laps[seat]))
    count = max(1, ceil(COUNTED * len(own)), ceil(FEWEST_COUNTED * len(rounds)))
    counted = [*own, *[_unanswered(rules)] * count][:count]
    cards, ms = (sum(each) for each in zip(*counted, strict=True))
    return (-1000 * cards // count, -ms // count)


def _unanswered(rules: RaceRules) -> Lap:
    """A pass, or only wrong answers, takes the whole round."""
    return Lap(0, rules.round_seconds * 1000)
