"""How many tablets a round needs. A tablet plays for one side, unless the entrants are pupils."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q

from competitions.formats.heats import HEATS, MOST_AT_A_TABLE, MOST_FROM_A_CLASS
from competitions.lessons.joining import MOST_ON_A_TABLET
from competitions.roster.models import Enrolment
from competitions.tournaments.models import Entrant, Member, Tournament

LARGEST_MIXER_TABLE = 5


class Squad(NamedTuple):
    """An entrant's class and number of children."""

    school_class: int | None
    children: int


@dataclass(frozen=True)
class Need:
    tablets: int = 0
    fewest: int = 0
    """The tablets needed if each holds as many children of one side as it can."""
    children: int = 0

    def __add__(self, other: "Need") -> "Need":
        return Need(
            self.tablets + other.tablets, self.fewest + other.fewest, self.children + other.children
        )


def tablets_for(children: int) -> int:
    """One tablet for every two children of a side. An odd child out makes a three."""
    return children and max(1, children // 2)


def need_of(kind: str, format_name: str, sides: Collection[int]) -> Need:
    """For sides of these sizes to play one round together."""
    children = sum(sides)
    if kind != Tournament.Kind.PUPILS:
        fewest = sum(-(-each // MOST_ON_A_TABLET) for each in sides)
        return Need(sum(map(tablets_for, sides)), fewest, children)
    # Two take turns at a tablet, but those at one table each need their own.
    at_a_table: dict[str, int] = {"heats": children, "mixer": LARGEST_MIXER_TABLE}
    tablets = max(-(-children // 2), min(children, at_a_table.get(format_name, 2)))
    return Need(tablets, tablets, children)


@dataclass(frozen=True)
class TabletPlan:
    """What each round needs if every child comes."""

    kind: str
    format: str
    squads: Sequence[Squad]

    def for_round(self, number: int, school_class: int | None) -> Need:
        if school_class:
            return self._need(self._by_class.get(school_class, []))
        if self.format != Tournament.Format.HEATS:
            return self._everyone
        # Nobody knows yet who goes through, so the largest sides are supposed to.
        classes = self._by_class.values()
        each = max(1, min(MOST_FROM_A_CLASS, MOST_AT_A_TABLE // max(1, len(classes))))
        through = sorted(size for sides in classes for size in sorted(sides)[-each:])
        return self._need(through if number == HEATS + 1 else through[-MOST_AT_A_TABLE:])

    @property
    def first_round(self) -> Need:
        """In heats, the need of the class that needs most."""
        if self.format != Tournament.Format.HEATS:
            return self.for_round(1, None)
        needs = map(self._need, self._by_class.values())
        return max(needs, key=lambda each: each.tablets, default=Need())

    @property
    def final(self) -> Need | None:
        """The need of the round after the heats. None in other formats."""
        return self.for_round(HEATS + 1, None) if self.format == Tournament.Format.HEATS else None

    @property
    def most(self) -> Need:
        return max(self.first_round, self.final or Need(), key=lambda each: each.tablets)

    def _need(self, sides: Collection[int]) -> Need:
        return need_of(self.kind, self.format, sides)

    @cached_property
    def _everyone(self) -> Need:
        return self._need([each.children for each in self.squads])

    @cached_property
    def _by_class(self) -> dict[int | None, list[int]]:
        found = defaultdict(list)
        for each in self.squads:
            found[each.school_class].append(each.children)
        return found


def plan_of(tournament: Tournament) -> TabletPlan:
    return plans_of([tournament])[tournament.pk]


def plans_of(tournaments: Collection[Tournament]) -> dict[int, TabletPlan]:
    """By tournament, in the same few queries for any number of them."""
    squads = defaultdict(list)
    for of, squad in (
        *_lined_up([each.pk for each in tournaments if not each.has_crowds]),
        *_crowds([each.pk for each in tournaments if each.has_crowds]),
    ):
        squads[of].append(squad)
    return {each.pk: TabletPlan(each.kind, each.format, squads[each.pk]) for each in tournaments}


def _lined_up(tournaments: list[int]) -> Iterable[tuple[int, Squad]]:
    """(tournament id, squad) for each entrant, counting members as `entrants.lined_up` does."""
    theirs = Enrolment.objects.filter(pupil=OuterRef("pupil"), left_on=None)
    at_home = theirs.filter(school_class__tournaments=OuterRef("entrant__tournament"))
    begun = ~Q(entrant__tournament__status=Tournament.Status.PLANNED)
    members = Member.objects.filter(
        Q(begun, Exists(theirs)) | Q(Exists(at_home)),
        entrant__tournament__in=tournaments,
        entrant__withdrawn=False,
        playing=True,
    )
    sides = members.order_by().values_list(
        "entrant__tournament", "entrant__school_class", "entrant"
    )
    return [(of, Squad(ours, size)) for of, ours, _entrant, size in sides.annotate(Count("pk"))]


def _crowds(tournaments: list[int]) -> Iterable[tuple[int, Squad]]:
    """The same for classes and houses, counting today's pupils in the entered classes."""
    enrolled = Enrolment.objects.filter(school_class__tournaments__in=tournaments, left_on=None)
    sizes: Counter[tuple[int, str, int | None]] = Counter()
    for source in ("school_class", "pupil__house"):
        rows = enrolled.order_by().values_list("school_class__tournaments", source)
        for of, pk, size in rows.annotate(Count("pupil", distinct=True)):
            sizes[of, source, pk] = size
    entrants = Entrant.objects.filter(tournament__in=tournaments, withdrawn=False)
    for of, ours, house in entrants.values_list("tournament", "school_class", "house"):
        size = sizes[of, "pupil__house", house] if house else sizes[of, "school_class", ours]
        yield of, Squad(ours, size)
