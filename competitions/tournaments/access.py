"""Who may run a tournament. Running one gives no access to the other classes' reports."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from competitions.lessons.access import lessons_of
from competitions.roster.access import classes_of, staff_of
from competitions.roster.models import Enrolment, SchoolClass, Staff
from competitions.tournaments.check_in import invited_ids
from competitions.tournaments.leavers import follow_roster
from competitions.tournaments.models import Round, Tournament


def enterable_classes(staff: Staff) -> QuerySet[SchoolClass]:
    return (staff.school.classes.all() if staff.coordinates else classes_of(staff)).current()


def tournaments_of(staff: Staff) -> QuerySet[Tournament]:
    """Coordinators get all the school's. A teacher gets those that she organises or has a class
    in."""
    ours = Tournament.objects.filter(school=staff.school_id).select_related("school")
    if staff.coordinates:
        return ours
    taught = Tournament.objects.filter(classes__teachings__staff=staff)
    return ours.filter(Q(organiser=staff) | Q(pk__in=taught))


def get_tournament(request: HttpRequest, tournament_id: int) -> Tournament:
    """Also syncs its entrants with the roster, so that no page offers a child who has left."""
    tournament = get_object_or_404(tournaments_of(staff_of(request)), pk=tournament_id)
    follow_roster(tournament)
    return tournament


def organises(staff: Staff, tournament: Tournament) -> bool:
    """Whether they may also change its rules, or call it off."""
    return staff.coordinates or tournament.organiser_id == staff.pk


def may_lead(staff: Staff, planned: Round) -> bool:
    """Whether they may enter the round's lobby: they organise it, or have a pupil in it."""
    if organises(staff, planned.tournament):
        return True
    if planned.lobby:
        return lessons_of(staff).filter(pk=planned.lobby.lesson_id).exists()
    taught = Enrolment.objects.filter(school_class__teachings__staff=staff, left_on=None)
    invited = {pk for theirs in invited_ids(planned).ids.values() for pk in theirs.values()}
    return not invited.isdisjoint(taught.values_list("pk", flat=True))
