"""Pairs and teams. A team is made of whole pairs, because a pair shares a tablet."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from types import MappingProxyType
from typing import cast

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from competitions.formats.teams import Method, nearest_sizes, share_out
from competitions.roster.mascots import MASCOTS
from competitions.roster.models import (
    Absence,
    Enrolment,
    Membership,
    Pupil,
    School,
    SchoolClass,
    Separation,
    Team,
)
from games.dice import Dice

TEAM_SIZES = (2, 4, 6)
DEFAULT_TEAM_SIZE = 4

Ratings = Mapping[int, float]
"""By pupil id, how far above or below the usual standard each one plays."""
UNRATED: Ratings = MappingProxyType({})


@dataclass(frozen=True)
class Pair:
    """Usually two pupils; a trio or a single when the numbers are odd."""

    pupils: tuple[Pupil, ...]
    team: Team | None


def absent_today(school: School) -> set[int]:
    """Ids of today's absentees, including visiting children marked absent in a lobby."""
    here = Q(pupil__school=school) | Q(pupil__school__host=school)
    absences = Absence.objects.filter(here, day=school.today())
    return set(absences.values_list("pupil", flat=True))


def kept_apart(school_class: SchoolClass) -> set[frozenset[int]]:
    ours = school_class.enrolled().values("pupil")
    separations = Separation.objects.filter(first__in=ours, second__in=ours)
    return set(map(frozenset, separations.values_list("first", "second")))


def clashes(apart: Collection[frozenset[int]], pupils: Iterable[int]) -> int:
    """How many separations putting these together would break."""
    together = set(pupils)
    return sum(two <= together for two in apart)


def mark_absent(pupil: Pupil, absent: bool) -> None:
    if absent:
        Absence.objects.get_or_create(pupil=pupil, day=pupil.school.today())
    else:
        pupil.absences.filter(day=pupil.school.today()).delete()


def todays_pairs(school_class: SchoolClass) -> list[Pair]:
    return pairs_without(school_class, absent_today(school_class.school))


def pairs_without(school_class: SchoolClass, absent: Collection[int]) -> list[Pair]:
    """The pairs without these absentees. Lone partners pair up, and nothing is saved."""
    teams = {each.pupil_id: each.team for each in _memberships(school_class)}
    here = [each for each in school_class.enrolled() if each.pupil_id not in absent]
    groups = pair_up(school_class, here)
    return [Pair(tuple(group), teams.get(group[0].pk)) for group in groups]


def pair_up(school_class: SchoolClass, here: Sequence[Enrolment]) -> list[list[Pupil]]:
    """Groups the pupils who are here into pairs. `here` must be sorted by pair number."""
    apart = kept_apart(school_class)

    def friction(*groups: list[Pupil]) -> int:
        return clashes(apart, (pupil.pk for group in groups for pupil in group))

    groups: list[list[Pupil]] = []
    for _, partners in groupby(here, key=lambda enrolment: enrolment.pair):
        pupils = [enrolment.pupil for enrolment in partners]
        alone = (each for each in groups if len(each) == len(pupils) == 1)
        if (waiting := next((e for e in alone if not friction(e, pupils)), None)) is not None:
            waiting += pupils
        else:
            groups.append(pupils)
    for lone in [each for each in groups if len(each) == 1]:
        teams = dict(_memberships(school_class).values_list("pupil", "team"))
        team = teams.get(lone[0].pk)
        hosts = [each for each in groups if len(each) > 1 and not friction(each, lone)]
        # Three children make a pair and a single, not a trio with nobody to play.
        if hosts and len(groups) > 2:
            groups.remove(lone)
            min(hosts, key=lambda each: (len(each), teams.get(each[0].pk) != team)).extend(lone)
    return groups


@transaction.atomic
def make_pairs(school_class: SchoolClass, team_size: int, ratings: Ratings = UNRATED) -> None:
    """Draws new pairs and teams. Absentees are paired together, so no one here is left alone."""
    absent = absent_today(school_class.school)
    enrolments = list(school_class.enrolled())
    groups = []
    for away in (False, True):
        some = [[each] for each in enrolments if (each.pupil_id in absent) == away]
        sizes = [2] * (len(some) // 2) + [1] * (len(some) % 2)
        groups += _share_out(school_class, some, sizes, ratings)
    for number, partners in enumerate(groups, 1):
        for enrolment in partners:
            enrolment.pair = number
    Enrolment.objects.bulk_update(enrolments, ["pair"])
    make_teams(school_class, team_size, ratings)


@transaction.atomic
def make_teams(school_class: SchoolClass, size: int, ratings: Ratings = UNRATED) -> None:
    """Draws new teams. The old ones keep their results, and pass on their names and mascots."""
    today = school_class.school.today()
    badges = list(current_teams(school_class).values_list("name", "mascot", "colour"))
    taken = {mascot for _name, mascot, _colour in badges}
    badges += [
        (name, mascot, colour) for name, mascot, colour in _usual_badges() if mascot not in taken
    ]
    _memberships(school_class).update(left_on=today)
    current_teams(school_class).update(disbanded_on=today)
    enrolments = list(school_class.enrolled())
    pairs = [list(partners) for _, partners in groupby(enrolments, key=lambda each: each.pair)]
    absent = absent_today(school_class.school)
    count = max(len(sizes_from_pairs(enrolments, absent, size)), min(2, len(pairs)))
    teams = Team.objects.bulk_create(_team(school_class, *badge) for badge in badges[:count])
    # Deal out the complete pairs first, so that no team is short of players today.
    whole = [p for p in pairs if len(p) > 1 and absent.isdisjoint(e.pupil_id for e in p)]
    sizes = [len(whole[first::count]) for first in range(min(count, len(whole)))]
    members = _share_out(school_class, whole, sizes, ratings)
    members += [[] for _ in range(count - len(members))]
    apart = kept_apart(school_class)

    def here(some: list[Enrolment]) -> int:
        return sum(each.pupil_id not in absent for each in some)

    for pair in sorted((each for each in pairs if each not in whole), key=here, reverse=True):
        costs = [
            (clashes(apart, (e.pupil_id for e in (*m, *pair))), here(pair) and here(m), len(m))
            for m in members
        ]
        members[costs.index(min(costs))] += pair
    Membership.objects.bulk_create(
        Membership(team=team, pupil_id=enrolment.pupil_id, joined_on=today)
        for team, theirs in zip(teams, members, strict=True)
        for enrolment in theirs
    )


def _share_out(
    school_class: SchoolClass, units: list[list[Enrolment]], sizes: list[int], ratings: Ratings
) -> list[list[Enrolment]]:
    """Splits units (pupils or pairs) into groups of these sizes, by the class's method."""
    unit_of = {each.pupil_id: place for place, unit in enumerate(units) for each in unit}
    apart = {
        frozenset(unit_of[pupil] for pupil in two)
        for two in kept_apart(school_class)
        if two <= unit_of.keys()
    }
    strengths = [fmean(ratings.get(each.pupil_id, 0) for each in unit) for unit in units]
    method = cast("Method", school_class.grouping)
    groups = share_out(strengths, sizes, method, apart, Dice(random.random()))
    return [[each for place in group for each in units[place]] for group in groups]


def together_but_separated(school_class: SchoolClass) -> set[frozenset[int]]:
    """The separations that the present pairs and teams break."""
    sides: dict[object, set[int]] = defaultdict(set)
    for enrolment in school_class.enrolled():
        sides["pair", enrolment.pair].add(enrolment.pupil_id)
    for membership in _memberships(school_class):
        sides["team", membership.team_id].add(membership.pupil_id)
    return {two for two in kept_apart(school_class) if any(two <= s for s in sides.values())}


def team_size(school_class: SchoolClass) -> int:
    """Whichever of `TEAM_SIZES` is nearest to the current teams' mean size."""
    teams = current_teams(school_class).count()
    if not teams:
        return DEFAULT_TEAM_SIZE
    mean = _memberships(school_class).count() / teams
    return min(TEAM_SIZES, key=lambda size: (abs(size - mean), size != DEFAULT_TEAM_SIZE))


def start_classes(classes: Mapping[SchoolClass, Sequence[Enrolment]]) -> None:
    """Saves the enrolments of many new classes at once, in pairs and teams as they are listed."""
    teams, joining = [], []
    for ours, enrolments in classes.items():
        count = len(sizes_from_new_pairs(len(enrolments), DEFAULT_TEAM_SIZE))
        theirs = [_team(ours, *badge) for badge in _usual_badges()[:count]]
        for place, enrolment in enumerate(enrolments):
            enrolment.pair = place // 2 + 1
            joining.append((theirs[place // 2 % count], enrolment))
        teams += theirs
    Team.objects.bulk_create(teams)
    Enrolment.objects.bulk_create(enrolment for _, enrolment in joining)
    Membership.objects.bulk_create(
        Membership(team_id=team.pk, pupil_id=each.pupil_id, joined_on=each.joined_on)
        for team, each in joining
    )


def sizes_from_pairs(
    enrolments: Iterable[Enrolment], absent: Collection[int], size: int
) -> list[int]:
    """The team sizes that `make_teams` would draw, counting only pupils who are here."""
    pairs = Counter(each.pair for each in enrolments if each.pupil_id not in absent).values()
    singles = sum(each == 1 for each in pairs)
    return nearest_sizes(len(pairs) - singles, singles, size, len(MASCOTS))


def sizes_from_new_pairs(here: int, size: int) -> list[int]:
    """The team sizes that `make_pairs` would draw."""
    return nearest_sizes(*divmod(here, 2), size, len(MASCOTS))


def sizes_in_words(sizes: Iterable[int]) -> str:
    """Such as "2 of 6, 1 of 4"."""
    # Translators: so many teams of so many children.
    text = gettext("%(teams)s of %(size)s")
    return ", ".join(text % {"teams": n, "size": size} for size, n in Counter(sizes).items())


def _usual_badges() -> list[tuple[str, str, str]]:
    return [(gettext(each.team_name), key, each.colour) for key, each in MASCOTS.items()]


def _team(ours: SchoolClass, name: str, mascot: str, colour: str) -> Team:
    return Team(school_class=ours, name=name, mascot=mascot, colour=colour)


def place_newcomers(school_class: SchoolClass, newcomers: Sequence[Enrolment]) -> None:
    """Pairs each newcomer with a pupil who has no partner, and puts them in a team.

    Teams are redrawn only if there are none, or the newcomers outnumber the rest.
    """
    placed = [each for each in school_class.enrolled() if each.pair]
    sizes = Counter(each.pair for each in placed)
    team_of_pupil = {each.pupil_id: each.team_id for each in _memberships(school_class)}
    team_of_pair = {each.pair: team_of_pupil.get(each.pupil_id) for each in placed}
    members = Counter(dict.fromkeys(current_teams(school_class).values_list("pk", flat=True), 0))
    members.update(team_of_pupil.values())
    apart, joining = kept_apart(school_class), []
    for enrolment in newcomers:
        # A returning pupil may already have a `Separation` from a classmate.
        shunned = [e for e in placed if frozenset((e.pupil_id, enrolment.pupil_id)) in apart]
        barred = {team_of_pair[each.pair] for each in shunned} if members else set()
        lone = (pair for pair, size in sizes.items() if size == 1)
        free = (p for p in lone if not shunned or team_of_pair.get(p) not in barred | {None})
        enrolment.pair = next(free, max(sizes, default=0) + 1)
        sizes[enrolment.pair] += 1
        if members:
            smallest = min((pk in barred, size, pk) for pk, size in members.items() if pk)[-1]
            team = team_of_pair.get(enrolment.pair) or smallest
            team_of_pair[enrolment.pair] = team
            members[team] += 1
            joining.append(
                Membership(team_id=team, pupil_id=enrolment.pupil_id, joined_on=enrolment.joined_on)
            )
    Enrolment.objects.bulk_update(newcomers, ["pair"])
    if len(newcomers) > len(placed) or not members:
        make_teams(school_class, team_size(school_class) if placed else DEFAULT_TEAM_SIZE)
    else:
        Membership.objects.bulk_create(joining)


@transaction.atomic
def swap(first: Enrolment, second: Enrolment) -> None:
    """Two pupils trade pairs, and teams with them."""
    first.pair, second.pair = second.pair, first.pair
    Enrolment.objects.bulk_update([first, second], ["pair"])
    today = first.school_class.school.today()
    other = {first.pupil_id: second.pupil_id, second.pupil_id: first.pupil_id}
    held = list(_memberships(first.school_class).filter(pupil__in=other))
    if len({membership.team_id for membership in held}) == 2:
        Membership.objects.filter(pk__in=[each.pk for each in held]).update(left_on=today)
        Membership.objects.bulk_create(
            Membership(team=each.team, pupil_id=other[each.pupil_id], joined_on=today)
            for each in held
        )


@transaction.atomic
def leave_class(enrolment: Enrolment) -> None:
    """Ends the enrolment and team membership. The pupil and their results are kept."""
    enrolment.left_on = enrolment.school_class.school.today()
    enrolment.save()
    memberships = _memberships(enrolment.school_class).filter(pupil=enrolment.pupil_id)
    memberships.update(left_on=enrolment.left_on)


def current_teams(school_class: SchoolClass) -> QuerySet[Team]:
    return school_class.teams.filter(disbanded_on=None).order_by("pk")


def _memberships(school_class: SchoolClass) -> QuerySet[Membership]:
    memberships = Membership.objects.filter(team__school_class=school_class, left_on=None)
    return memberships.select_related("team")
