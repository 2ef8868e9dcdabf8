"""Who can enter a tournament, entering them, and who plays for each."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import fmean
from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils.translation import gettext as _

from competitions.matches.ratings import ratings_of
from competitions.roster.grouping import pairs_without
from competitions.roster.mascots import COLOURS
from competitions.roster.models import Enrolment, Membership, Pupil, SchoolClass
from competitions.roster.models.badges import Badged
from competitions.tournaments.line_ups import LineUps
from competitions.tournaments.models import Entrant, Member, Tournament
from competitions.tournaments.models.tournaments import MOST_ENTRANTS
from competitions.web.errors import Cannot

CLASS_EMOJI = "🏫"


@dataclass
class Candidate:
    key: str
    pupils: list[Pupil]
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.details.get("name") or " & ".join(each.name for each in self.pupils)

    @property
    def label(self) -> str:
        """Adds the class to a team's name, since several classes may have a team called Foxes."""
        if "team" in self.details:
            return f"{self.name} · {self.details['school_class'].name}"
        return self.name


def enrolments_in(classes: Iterable[SchoolClass]) -> dict[int, Enrolment]:
    """By pupil, class by class and pair by pair. A pupil in two of the classes counts once."""
    found: dict[int, Enrolment] = {}
    for each in _enrolled_in(classes).select_related("pupil__house", "school_class"):
        found.setdefault(each.pupil_id, each)
    return found


def _enrolled_in(classes: Iterable[SchoolClass]) -> QuerySet[Enrolment]:
    enrolled = Enrolment.objects.filter(school_class__in=classes, left_on=None)
    return enrolled.order_by("school_class__name", "school_class", "pair", "pk")


def candidates(
    kind: str, classes: Iterable[SchoolClass], taken: frozenset[int] = frozenset()
) -> list[Candidate]:
    """All the entrants of a kind that these classes can make, without the pupils `taken`."""
    enrolments = [each for pk, each in enrolments_in(classes).items() if pk not in taken]
    if kind == Tournament.Kind.PAIRS:
        return _pairs(enrolments)
    memberships = Membership.objects.filter(team__school_class__in=classes, left_on=None)
    teams = {
        (m.pupil_id, m.team.school_class_id): m.team for m in memberships.select_related("team")
    }
    found: dict[str, Candidate] = {}
    for each in enrolments:
        pupil, ours = each.pupil, each.school_class
        details: dict[str, Any] = {"school_class": ours}
        key = pupil.pk
        if kind == Tournament.Kind.CLASSES:
            key, colour = ours.pk, COLOURS[ours.pk % len(COLOURS)]
            details |= {"name": ours.name, "emoji": CLASS_EMOJI, "colour": colour}
        elif kind == Tournament.Kind.TEAMS and (team := teams.get((pupil.pk, ours.pk))):
            key, details = team.pk, details | _badge(team) | {"team": team}
        elif kind == Tournament.Kind.HOUSES and pupil.house:
            key, details = pupil.house.pk, _badge(pupil.house) | {"house": pupil.house}
        elif kind != Tournament.Kind.PUPILS:
            continue
        found.setdefault(str(key), Candidate(str(key), [], details)).pupils.append(pupil)
    return list(found.values())


def _badge(badged: Badged) -> dict[str, Any]:
    return {"name": badged.name, "emoji": badged.emoji, "colour": badged.colour}


def _pairs(enrolments: list[Enrolment]) -> list[Candidate]:
    """Ignores today's absences, so that a child who is away keeps their partner."""
    found = []
    for ours, group in groupby(enrolments, lambda each: each.school_class):
        others = set(ours.enrolled().values_list("pupil", flat=True)) - {e.pupil_id for e in group}
        for pair in pairs_without(ours, others):
            found.append(Candidate(str(pair.pupils[0].pk), [*pair.pupils], {"school_class": ours}))
    return found


def latecomers(tournament: Tournament, only: SchoolClass | None = None) -> list[Candidate]:
    """The candidates for a late entry, from all the tournament's classes or from `only` one."""
    members = Member.objects.filter(entrant__tournament=tournament, playing=True)
    taken = frozenset(members.values_list("pupil", flat=True))
    sources = tournament.entrants.values_list("team", "house", "school_class")
    entered = {team or house or school_class for team, house, school_class in sources}
    free = Enrolment.objects.filter(left_on=None).exclude(pupil__in=members.values("pupil"))
    classes = tournament.classes.filter(Exists(free.filter(school_class=OuterRef("pk"))))
    # Visitors are entered by their own teacher.
    classes = classes.filter(school=tournament.school_id)
    if only:
        classes = classes.filter(pk=only.pk)
    return [
        each
        for each in candidates(tournament.kind, classes, taken)
        if "name" not in each.details or int(each.key) not in entered
    ]


def enter(tournament: Tournament, chosen: Sequence[Candidate], by_level: bool) -> list[Entrant]:
    """Seeds the new entrants after the existing ones: by rating, or else at random."""
    last = tournament.entrants.aggregate(last=Max("seed"))["last"] or 0
    if last + len(chosen) > MOST_ENTRANTS:
        raise Cannot(_("A tournament holds at most %(most)s entrants.") % {"most": MOST_ENTRANTS})
    seeded = random.sample(chosen, len(chosen))
    if by_level:
        ratings = ratings_of([pupil.pk for each in chosen for pupil in each.pupils])
        seeded.sort(key=lambda each: -fmean(ratings[pupil.pk] for pupil in each.pupils))
    entrants = Entrant.objects.bulk_create(
        Entrant(tournament=tournament, seed=seed, **each.details)
        for seed, each in enumerate(seeded, last + 1)
    )
    Member.objects.bulk_create(
        Member(entrant=entrant, pupil=pupil)
        for entrant, each in zip(entrants, seeded, strict=True)
        for pupil in each.pupils
    )
    return entrants


def lined_up(tournament: Tournament) -> QuerySet[Member]:
    """The members who can play. They must be in a class, and before the start in an entered one.

    This reads the roster each time, so a child who is enrolled again is back in their side.
    """
    enrolled = Enrolment.objects.filter(pupil=OuterRef("pupil"), left_on=None)
    if tournament.status == Tournament.Status.PLANNED:
        enrolled = enrolled.filter(school_class__tournaments=tournament)
    members = Member.objects.filter(Exists(enrolled), entrant__tournament=tournament, playing=True)
    # Merging can leave a child on a withdrawn side and on another. The later row is the one used.
    return members.order_by("-entrant__withdrawn", "pk")


def fix_line_ups(tournament: Tournament) -> None:
    """At the first draw, whoever has moved to a class that is not entered is out for good."""
    if tournament.status == Tournament.Status.PLANNED:
        in_school = Enrolment.objects.filter(pupil=OuterRef("pupil"), left_on=None)
        members = Member.objects.filter(Exists(in_school), entrant__tournament=tournament)
        entered = in_school.filter(school_class__tournaments=tournament)
        # Read apart from the update, for which SQLite would choose a far slower plan.
        moved = list(members.exclude(Exists(entered)).values_list("pk", flat=True))
        Member.objects.filter(pk__in=moved).update(playing=False)


def manned(tournament: Tournament) -> set[int]:
    """The entrants who have at least one child to play for them. Cheaper than `line_ups`."""
    if not tournament.has_crowds:
        return set(dict(lined_up(tournament).values_list("pupil", "entrant")).values())
    enrolled = Enrolment.objects.filter(school_class__tournaments=tournament, left_on=None)
    if tournament.kind == Tournament.Kind.HOUSES:
        found = tournament.entrants.filter(house__in=enrolled.values("pupil__house"))
    else:
        found = tournament.entrants.filter(school_class__in=enrolled.values("school_class"))
    return set(found.values_list("pk", flat=True))


def line_ups(tournament: Tournament, only: int | None = None) -> dict[int, list[Enrolment]]:
    """`line_up_ids`, with every row loaded. An entrant who has nobody gives an empty list."""
    return defaultdict(list, line_up_ids(tournament, only))


def line_up_ids(tournament: Tournament, only: int | None = None) -> LineUps:
    """By entrant, those who play for it now. A class or a house is whoever is in it today.

    `only` narrows it to the entrants of one class, for its heats.
    """
    enrolled = _enrolled_in(tournament.classes.filter(**({"pk": only} if only else {})))
    source = "pupil__house" if tournament.kind == Tournament.Kind.HOUSES else "school_class"
    enrolments: dict[int, int] = {}
    sources: dict[int, int | None] = {}
    for pupil, pk, class_or_house in enrolled.values_list("pupil", "pk", source):
        if pupil not in enrolments:
            enrolments[pupil], sources[pupil] = pk, class_or_house
    if tournament.has_crowds:
        entrants = tournament.entrants.values_list("school_class", "house", "pk")
        by_source = {house or school_class: pk for school_class, house, pk in entrants}
        entrant_of = {p: by_source[each] for p, each in sources.items() if each in by_source}
    else:
        members = lined_up(tournament)
        if only:
            members = members.filter(entrant__school_class=only)
        entrant_of = dict(members.values_list("pupil", "entrant"))
        # A pupil who has moved to another class since the start plays on for their side.
        moved = Enrolment.objects.filter(pupil__in=entrant_of.keys() - enrolments, left_on=None)
        enrolments |= dict(moved.values_list("pupil", "pk"))
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for pupil, pk in enrolments.items():
        if pupil in entrant_of:
            found[entrant_of[pupil]][pupil] = pk
    return LineUps(dict(found))
