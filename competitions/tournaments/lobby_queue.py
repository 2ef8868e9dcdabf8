"""A lobby's tablets, and the tables that are waiting for them. Read-only."""

from collections import Counter, defaultdict
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from competitions.lessons.joining import tablet_groups
from competitions.matches.models import Match, Sitting
from competitions.matches.sides import Side
from competitions.roster.models import Enrolment
from competitions.tournaments.entrants import line_up_ids
from competitions.tournaments.line_ups import LineUps
from competitions.tournaments.models import Entrant, Fixture, Lobby, Placing
from competitions.tournaments.record import drawn_fixtures

RESULT_SHOWN = timedelta(seconds=8)
"""How long a tablet shows a result before its next game can start."""


@dataclass
class Queued:
    """A table that is still to be played, and what is stopping it from starting."""

    fixture: Fixture
    tablets: dict[Placing, list[list[int]]] = field(default_factory=dict)
    """Each side's children, tablet by tablet."""
    missing: list[int] = field(default_factory=list)
    sharing: list[int] = field(default_factory=list)
    """Entrants whose only tablet is also an opponent's."""
    offline: list[int] = field(default_factory=list)
    busy: bool = False

    @property
    def ready(self) -> bool:
        return not (self.missing or self.sharing or self.offline or self.busy)

    @property
    def pupils(self) -> list[int]:
        return [pupil for side in self.tablets.values() for tablet in side for pupil in tablet]


class LobbyQueue:
    """The state of a lobby's floor: which children are on each tablet. Each query is cached."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby, self.lesson, self.tournament = lobby, lobby.lesson, lobby.tournament

    @cached_property
    def line_up_ids(self) -> LineUps:
        return line_up_ids(self.tournament, self.lobby.school_class_id)

    @cached_property
    def line_ups(self) -> dict[int, list[Enrolment]]:
        return defaultdict(list, self.line_up_ids)

    @cached_property
    def tablets(self) -> dict[int, list[int]]:
        return tablet_groups(self.lesson)

    @cached_property
    def device_of(self) -> dict[int, int]:
        return {pupil: device for device, pupils in self.tablets.items() for pupil in pupils}

    def tablets_of(self, entrant: int) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for pupil in self.line_up_ids.pupils(entrant):
            if device := self.device_of.get(pupil):
                found.setdefault(device, []).append(pupil)
        return found

    def on_mixed_tablets(self) -> list[int]:
        sides = self.line_up_ids.entrant_of
        mixed = (each for each in self.tablets.values() if len(set(map(sides.get, each))) > 1)
        return [pupil for each in mixed for pupil in each]

    def devices(self, pupils: Collection[int]) -> set[int]:
        return {self.device_of[each] for each in pupils if each in self.device_of}

    def queue(self) -> list[Queued]:
        """The waiting tables, in the order that they get tablets: friendlies last."""
        waiting = waiting_fixtures(self.lobby)
        if not (fixtures := list(waiting.prefetch_related("round"))):
            return []
        placings = defaultdict(list)
        for placing in Placing.objects.filter(fixture__in=[each.pk for each in fixtures], away=""):
            placings[placing.fixture_id].append(placing)
        recent = Q(status=Match.Status.PLAYING) | Q(ended_at__gt=timezone.now() - RESULT_SHOWN)
        matches = self.lesson.matches.filter(recent, game_number__isnull=False)
        sittings = Sitting.objects.filter(seat__match__in=matches, last_round=None)
        busy = self.devices(list(sittings.values_list("pupil", flat=True)))
        away = set(self.lesson.devices.filter(away=True).values_list("pk", flat=True))
        queue = []
        for fixture in sorted(fixtures, key=lambda each: each.part == "friendly"):
            queue.append(queued := Queued(fixture))
            devices = self._share_out(queued, placings[fixture.pk], away)
            queued.busy = not busy.isdisjoint(devices)
            if queued.ready:
                busy.update(devices)
        return queue

    def _share_out(self, queued: Queued, placings: list[Placing], away: set[int]) -> set[int]:
        """Gives each of a table's tablets to one side, and returns them all."""
        theirs = [self.tablets_of(each.entrant_id) for each in placings]
        sides = range(len(placings))
        owner: dict[int, int] = {}
        for side in sorted(sides, key=lambda each: len(theirs[each])):
            if device := next((each for each in theirs[side] if each not in owner), None):
                owner[device] = side
            else:
                without = queued.sharing if theirs[side] else queued.missing
                without.append(placings[side].entrant_id)
        if left := {each for tablets in theirs for each in tablets} - owner.keys():
            held = Counter(owner.values())
            for device in sorted(left):
                # A tablet that opponents share goes to the side with fewer tablets.
                owner[device] = min((s for s in sides if device in theirs[s]), key=held.__getitem__)
                held[owner[device]] += 1
        for side, (placing, tablets) in enumerate(zip(placings, theirs, strict=True)):
            queued.tablets[placing] = [p for d, p in tablets.items() if owner[d] == side]
            if tablets and away.issuperset(tablets):
                queued.offline.append(placing.entrant_id)
        return set(owner)


def waiting_fixtures(lobby: Lobby) -> QuerySet[Fixture]:
    ours = drawn_fixtures(lobby.tournament).filter(round__school_class=lobby.school_class_id)
    return ours.filter(status=Fixture.Status.WAITING)


def side_of(entrant: Entrant, tablets: list[list[int]], classes: int = 0) -> Side:
    """`classes` is how many the tournament has, if the caller has counted them already."""
    badge = entrant
    if (
        entrant.team
        and entrant.school_class
        and (classes or entrant.tournament.classes.count()) > 1
    ):
        # Several classes may have a team with this name.
        badge = copy(entrant)
        badge.name = Truncator(f"{entrant.name} · {entrant.school_class.name}").chars(80)
    return Side(tablets, team=entrant.team, badge=badge if badge.name else None)
