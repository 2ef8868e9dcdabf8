"""Pairs and teams. A team is made of whole pairs, because a pair shares a tablet."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from competitions.roster.mascots import MASCOTS
from competitions.roster.models import Absence, Enrolment, Membership, Pupil, SchoolClass, Team

TEAM_SIZES = (2, 4, 6)
DEFAULT_TEAM_SIZE = 4


@dataclass(frozen=True)
class Pair:
    """Usually two pupils; a trio or a single when the numbers are odd."""

    pupils: tuple[Pupil, ...]
    team: Team | None


def absent_today(school_class: SchoolClass) -> set[int]:
    absences = Absence.objects.filter(
        day=school_class.school.today(), pupil__enrolments__school_class=school_class
    )
    return set(absences.values_list("pupil", flat=True))


def mark_absent(pupil: Pupil, absent: bool) -> None:
    if absent:
        Absence.objects.get_or_create(pupil=pupil, day=pupil.school.today())
    else:
        pupil.absences.filter(day=pupil.school.today()).delete()


def todays_pairs(school_class: SchoolClass) -> list[Pair]:
    """Those whose partners are away pair up for the day. The lasting pairs are not changed."""
    absent = absent_today(school_class)
    teams = {each.pupil_id: each.team for each in _memberships(school_class)}
    here = [each for each in school_class.enrolled() if each.pupil_id not in absent]
    groups: list[list[Pupil]] = []
    lone: list[Pupil] | None = None
    for _, partners in groupby(here, key=lambda enrolment: enrolment.pair):
        pupils = [enrolment.pupil for enrolment in partners]
        if len(pupils) == 1 and lone:
            lone += pupils
            lone = None
        else:
            groups.append(pupils)
            lone = pupils if len(pupils) == 1 else lone
    # Three children make a pair and a single, not a trio with nobody to play.
    if lone and len(groups) > 2:
        team = teams.get(lone[0].pk)
        groups.remove(lone)
        min(groups, key=lambda group: (len(group), teams.get(group[0].pk) != team)).extend(lone)
    return [Pair(tuple(group), teams.get(group[0].pk)) for group in groups]


@transaction.atomic
def make_pairs(school_class: SchoolClass, team_size: int) -> None:
    """New pairs by lot, and new teams from them. Absentees get each other, to part no others."""
    absent = absent_today(school_class)
    enrolments = list(school_class.enrolled())
    random.shuffle(enrolments)
    enrolments.sort(key=lambda enrolment: enrolment.pupil_id in absent)
    for place, enrolment in enumerate(enrolments):
        enrolment.pair = 1 + place // 2
    Enrolment.objects.bulk_update(enrolments, ["pair"])
    make_teams(school_class, team_size)


@transaction.atomic
def make_teams(school_class: SchoolClass, size: int) -> None:
    today = school_class.school.today()
    _memberships(school_class).update(left_on=today)
    _teams(school_class).update(disbanded_on=today)
    enrolments = list(school_class.enrolled())
    pairs = [list(partners) for _, partners in groupby(enrolments, key=lambda each: each.pair)]
    absent = absent_today(school_class)
    random.shuffle(pairs)
    pairs.sort(key=lambda pair: -sum(each.pupil_id not in absent for each in pair))
    here = sum(each.pupil_id not in absent for each in enrolments)
    count = min(max(2, here // size), len(pairs), len(MASCOTS))
    teams = [
        Team.objects.create(
            school=school_class.school,
            school_class=school_class,
            name=gettext(mascot.team_name),
            mascot=key,
            colour=mascot.colour,
        )
        for key, mascot in list(MASCOTS.items())[:count]
    ]
    Membership.objects.bulk_create(
        Membership(team=teams[place % count], pupil_id=enrolment.pupil_id, joined_on=today)
        for place, pair in enumerate(pairs)
        for enrolment in pair
    )


def team_size(school_class: SchoolClass) -> int:
    """The size on offer that is nearest to the present teams'."""
    teams = _teams(school_class).count()
    if not teams:
        return DEFAULT_TEAM_SIZE
    mean = _memberships(school_class).count() / teams
    return min(TEAM_SIZES, key=lambda size: abs(size - mean))


def place_newcomers(school_class: SchoolClass, newcomers: Sequence[Enrolment]) -> None:
    """Partners each with a pupil who has none, and keeps everyone else where they are."""
    placed = [each for each in school_class.enrolled() if each.pair]
    sizes = Counter(each.pair for each in placed)
    team_of_pupil = {each.pupil_id: each.team_id for each in _memberships(school_class)}
    team_of_pair = {each.pair: team_of_pupil.get(each.pupil_id) for each in placed}
    members = Counter(dict.fromkeys(_teams(school_class).values_list("pk", flat=True), 0))
    members.update(team_of_pupil.values())
    joining = []
    for enrolment in newcomers:
        fresh = max(sizes, default=0) + 1
        enrolment.pair = next((pair for pair, size in sizes.items() if size == 1), fresh)
        sizes[enrolment.pair] += 1
        if members:
            team = team_of_pair.get(enrolment.pair) or min(members, key=members.__getitem__)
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
    """The pupil and their results stay in the school."""
    enrolment.left_on = enrolment.school_class.school.today()
    enrolment.save()
    memberships = _memberships(enrolment.school_class).filter(pupil=enrolment.pupil_id)
    memberships.update(left_on=enrolment.left_on)


def _teams(school_class: SchoolClass) -> QuerySet[Team]:
    return school_class.teams.filter(disbanded_on=None)


def _memberships(school_class: SchoolClass) -> QuerySet[Membership]:
    memberships = Membership.objects.filter(team__school_class=school_class, left_on=None)
    return memberships.select_related("team")
