"""Games score in different units, so leaderboards combine places."""

from collections.abc import Sequence

FIRST = 100
LAST = 10


def points_for(place: int, places: Sequence[int]) -> float:
    """From 10 for last to 100 for first, by the share of the others beaten. A tie is half."""
    beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
    return LAST + (FIRST - LAST) * beaten / (len(places) - 1)
