"""A season's points. These are pure functions, and a side is any id."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor

FIRST, LAST = 100, 10
MIDDLE = (FIRST + LAST) // 2


@dataclass(frozen=True)
class Award:
    """What one event gave one side."""

    place: int
    points: int
    members: int = 0
    """If the event ranked children or teams rather than whole sides, how many this side had."""
    mean: Fraction | None = None
    """The mean of those members' points."""

    @property
    def average(self) -> float:
        return float(self.mean or 0)


@dataclass(frozen=True)
class Total:
    side: int
    place: int
    events: int
    earned: int
    missed: int
    """How many fewer events it was in than the busiest side."""
    allowance: int
    """The points given for each missed event. See `totals`."""

    @property
    def points(self) -> int:
        return self.earned + self.missed * self.allowance


def _whole(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def _places(figures: Mapping[int, Fraction | int]) -> dict[int, int]:
    """The highest is first, and equals share a place."""
    firsts: dict[Fraction | int, int] = {}
    for place, figure in enumerate(sorted(figures.values(), reverse=True), 1):
        firsts.setdefault(figure, place)
    return {side: firsts[figure] for side, figure in figures.items()}


def _closed_up(places: Mapping[int, int]) -> dict[int, int]:
    """Renumbers places from 1, for when some of the entrants have been left out."""
    return _places({side: -place for side, place in places.items()})


def _by_place(places: Mapping[int, int]) -> dict[int, Fraction]:
    """As in a game: by the share of the others beaten, with a tie as half."""
    if len(places) < 2:
        return {}
    places, others = _closed_up(places), len(places) - 1
    sharing = Counter(places.values())
    return {
        side: FIRST - (FIRST - LAST) * (place - 1 + Fraction(sharing[place] - 1, 2)) / others
        for side, place in places.items()
    }


def awards(places: Mapping[int, int]) -> dict[int, Award]:
    """For an event that placed the sides themselves. One side alone has beaten nobody."""
    among = _closed_up(places)
    return {side: Award(among[side], _whole(got)) for side, got in _by_place(places).items()}


def awards_through(
    places: Mapping[int, int], members: Iterable[tuple[int, int, int]]
) -> dict[int, Award]:
    """For an event that ranked pupils, pairs or teams. `members` has (side, member, entrant) ids.

    Sides are ranked by the mean of their members' points, so sending more is no help. A member who
    played for two entrants counts once, with the better.
    """
    points = _by_place(places)
    theirs: dict[int, dict[int, Fraction]] = defaultdict(dict)
    for side, member, entrant in members:
        if entrant in points:
            theirs[side][member] = max(points[entrant], theirs[side].get(member, Fraction(0)))
    means = {side: sum(got.values(), Fraction(0)) / len(got) for side, got in theirs.items()}
    return {
        side: Award(each.place, each.points, len(theirs[side]), means[side])
        for side, each in awards(_places(means)).items()
    }


def totals(events: Sequence[Mapping[int, Award]]) -> list[Total]:
    """Best first. A side that was in fewer events than the busiest gets an allowance for each.

    Using its own mean would count one lucky win many times over. Using MIDDLE would stop it from
    ever getting far from the middle. So the allowance is the mean of its own points together with
    one MIDDLE for each of the busiest side's events.
    """
    theirs: dict[int, list[int]] = defaultdict(list)
    for event in events:
        for side, award in event.items():
            theirs[side].append(award.points)
    most = max(map(len, theirs.values()), default=0)
    parts = {
        side: (
            sum(got),
            most - len(got),
            _whole(Fraction(sum(got) + MIDDLE * most, len(got) + most)),
        )
        for side, got in theirs.items()
    }
    places = _places({side: won + missed * each for side, (won, missed, each) in parts.items()})
    found = [Total(side, places[side], len(theirs[side]), *parts[side]) for side in parts]
    return sorted(found, key=lambda each: each.place)
