"""The time that each seat races against on a level field, from its children's earlier races."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from itertools import chain

from django.utils import timezone
from msgspec.structs import replace

from competitions.matches.models import Match, Seat, Sitting
from competitions.matches.timings import as_text, read_timings
from games.bots import Strength
from games.inputs import Handicap
from games.race.pace import History, effort, paced, usual_ms

REMEMBERED = timedelta(weeks=26)
MOST_MATCHES = 30
BOT_CARDS = {"arithmetic": 2, "spelling": 4}
"""How many cards a bot's usual answer has."""


class UsualTimes:
    """Finds earlier races through today's sittings, so times follow a corrected name or a merge."""

    def __init__(self, pupils: Collection[int], games: Collection[str]) -> None:
        # In a Showcase one child plays with the help of many, so its times are nobody's.
        matches = Match.objects.filter(
            game__in=games,
            status=Match.Status.FINISHED,
            ended_at__gt=timezone.now() - REMEMBERED,
        ).exclude(team_format=Match.Format.SHOWCASE)
        theirs = Sitting.objects.filter(pupil__in=pupils).values("seat")
        seats = Seat.objects.filter(pk__in=theirs, match__in=matches).exclude(timings=[])
        children: dict[int, set[int]] = defaultdict(set)
        sittings = Sitting.objects.filter(seat__in=seats).order_by("seat")
        for seat, pupil in sittings.values_list("seat", "pupil"):
            children[seat].add(pupil)
        self._seats_of: dict[frozenset[int], list[int]] = defaultdict(list)
        for seat, sat in children.items():
            self._seats_of[frozenset(sat)].append(seat)
        self._timings: dict[int, str] = dict(seats.values_list("pk", as_text("timings")))

    def paced(self, handicap: Handicap, pupils: Collection[int]) -> Handicap:
        """Adds a usual time, from these children's races together, or else the quickest's."""
        return paced(handicap, self._together(pupils), map(self._own, pupils))

    def _together(self, pupils: Collection[int]) -> History:
        return self._history(self._seats_of.get(frozenset(pupils), []))

    def _own(self, pupil: int) -> History:
        """The child's races alone, or else with any partner."""
        if usual_ms(alone := self._together([pupil])):
            return alone
        theirs = (seats for sat, seats in self._seats_of.items() if pupil in sat)
        return self._history(sorted(chain.from_iterable(theirs)))

    def _history(self, seats: list[int]) -> History:
        # A race that ended between the two queries is in only one of them.
        return [read_timings(self._timings.get(seat, "[]")) for seat in seats[-MOST_MATCHES:]]


def bot_paced(handicap: Handicap, strength: Strength, subject: str) -> Handicap:
    """Adds a usual time from the bot's strength, so that it too must beat its own time to win."""
    cards = BOT_CARDS[subject]
    usual = (strength.look_ms + cards * strength.card_ms) / effort("", cards)
    return replace(handicap, usual_ms=round(usual), settling=True)
