"""A side's score, from its daily totals and the contest's terms. Pure.

For a child: each day we share our stars out among those who played, and add up our best days.

Stars are counted because they come at about the same rate at any age and pace. A day is a mean over
those who played, so size and absence do not matter. The divisor has a minimum, so that three keen
children cannot stand for a class, but it is lowered for small sides, so that a team of four is not
penalised. Only the best days count, so it does not matter who has the tablets, or when.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple


class Terms(NamedTuple):
    daily_cap: int
    min_divisor: int
    best_days: int

    def least_divisor(self, members: int) -> int:
        """`min_divisor`, or half of the children who could have played if that is known and
        fewer."""
        return min(self.min_divisor, (members + 1) // 2) if members else self.min_divisor


class Day(NamedTuple):
    """What a side's children in one class did on one day."""

    day: date
    group: int
    """Which class, for a side that has children in several."""
    players: int
    stars: int
    """After each child's cap. Neither this nor `players` includes the short goes."""
    members: int = 0
    """The side's children in that class, less those who were marked absent."""
    short_goes: int = 0
    """Children who earned under half of the average, and are left out so as not to lower it."""
    at_cap: int = 0
    """Children who reached the daily cap."""


@dataclass(frozen=True)
class Share:
    """One sum in the working: `stars` shared among `divisor` children is `score`.

    A class or a team has one day in each. For a house or a school, the first has each class's
    best day, the second each class's second best, and so on, whatever their dates.
    """

    days: tuple[Day, ...]
    players: int
    stars: int
    divisor: int
    """More than `players` when too few played."""

    @property
    def score(self) -> int:
        """To the nearest star, so that the figures on a page add up."""
        return (2 * self.stars + self.divisor) // (2 * self.divisor)

    @property
    def too_few(self) -> bool:
        return self.divisor > self.players

    @property
    def dates(self) -> list[date]:
        return sorted({each.day for each in self.days})

    @property
    def short_goes(self) -> int:
        return sum(each.short_goes for each in self.days)

    @property
    def at_cap(self) -> int:
        return sum(each.at_cap for each in self.days)


@dataclass(frozen=True)
class Working:
    counted: tuple[Share, ...]
    """They add up to the score. There are `best_days` of them at most."""
    spare: tuple[Day, ...]
    """The days that do not count because others were better, in order of date."""

    @property
    def score(self) -> int:
        return sum(each.score for each in self.counted)


def day_of(day: date, group: int, earned: Iterable[int], members: int, terms: Terms) -> Day:
    """Builds a `Day` from the stars that each child earned."""
    stars = sorted((min(each, terms.daily_cap) for each in earned if each), reverse=True)
    played, total = len(stars), sum(stars)
    members = max(members, played)
    # Down to the least divisor, leaving out a short go can only raise the average.
    while len(stars) > terms.least_divisor(members) and 2 * stars[-1] * len(stars) < total:
        total -= stars.pop()
    short_goes = played - len(stars)
    return Day(day, group, len(stars), total, members, short_goes, stars.count(terms.daily_cap))


def share_of(days: Sequence[Day], terms: Terms) -> Share:
    players = sum(each.players for each in days)
    least = terms.least_divisor(sum(each.members for each in days))
    return Share(tuple(days), players, sum(each.stars for each in days), max(players, least))


def working_of(days: Iterable[Day], terms: Terms) -> Working:
    def mean(day: Day) -> float:
        return day.stars / max(day.players, terms.least_divisor(day.members))

    by_group = defaultdict(list)
    for day in sorted((each for each in days if each.stars), key=lambda d: (-mean(d), d)):
        by_group[day.group].append(day)
    spare = [day for ranked in by_group.values() for day in ranked[terms.best_days :]]
    counted = []
    for rank in range(terms.best_days):
        pooled = [ranked[rank] for ranked in by_group.values() if rank < len(ranked)]
        if not pooled:
            break
        share = share_of(sorted(pooled, key=mean, reverse=True), terms)
        # A class that has barely played is left out, as a child's short go is.
        while len(share.days) > 1 and 2 * mean(share.days[-1]) < share.score:
            without = share_of(share.days[:-1], terms)
            if without.score < share.score:
                break
            spare.append(share.days[-1])
            share = without
        counted.append(share)
    return Working(tuple(counted), tuple(sorted(spare)))


def places_of(scores: Sequence[int]) -> list[int | None]:
    """Equal scores share a place. A side with no score has none."""
    first_at: dict[int, int] = {}
    for place, score in enumerate(sorted(scores, reverse=True), 1):
        first_at.setdefault(score, place)
    return [first_at[score] if score else None for score in scores]
