"""Deletes visitors' data after a tournament. Their pictures and places stay, so results stand."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.lessons.models import Attendance
from competitions.matches.levels.models import StoredLevel
from competitions.matches.levels.stored_work import forget_work_of
from competitions.matches.models import Attempt, Credit
from competitions.roster.models import Absence, Enrolment, SchoolClass, Staff
from competitions.tournaments.changes import follow_change
from competitions.tournaments.locking import when_due
from competitions.tournaments.models import Lobby, Visit
from competitions.tournaments.record import open_lobbies, tell_lobbies
from competitions.tournaments.visitors.links import stop_link, visits
from competitions.tournaments.visitors.sides import is_drawn
from competitions.web.errors import Cannot

KEPT_FOR = timedelta(days=14)
"""How long after the end their teacher has to print the certificates."""


def remove_school(visit: Visit, by: Staff) -> None:
    """Removes a school and its entries before the first draw. Call with the tournament locked."""
    tournament, theirs = visit.tournament, visit.school_class
    if is_drawn(tournament):
        raise Cannot(_("The draw has been made. Withdraw their sides under Entrants."))
    if open_lobbies(tournament).filter(school_class=theirs).exists():
        raise Cannot(_("Their lobby is open. End it first."))
    stop_link(visit, by)
    _forget(theirs)
    tournament.entrants.filter(school_class=theirs).delete()
    tournament.slots.filter(school_class=theirs).delete()
    tournament.classes.remove(theirs)
    visit.delete()
    follow_change(tournament)
    tell_lobbies(tournament)


def clear_old_visits() -> None:
    for visit in visits().filter(cleared=False):
        when_due(visit.tournament, partial(_due, visit.pk), _clear)
    # Delete visiting schools that were removed or lost their tournament, unless a lobby still
    # refers to them.
    gone = SchoolClass.objects.filter(school__host__isnull=False, visit=None, sittings=None)
    in_lobbies = Lobby.objects.filter(school_class__isnull=False).values("school_class")
    for theirs in gone.exclude(pk__in=in_lobbies).select_related("school"):
        with transaction.atomic():
            theirs.school.delete()


def _due(visit_id: int) -> list[Visit]:
    """The visit, if KEPT_FOR has passed since the last round or change. For an unfinished
    tournament, it must also have passed since the link expired."""
    visit = visits().filter(pk=visit_id, cleared=False).first()
    if visit is None or open_lobbies(visit.tournament).exists():
        return []
    tournament = visit.tournament
    times = (
        tournament.rounds.aggregate(last=Max("ended_at"))["last"],
        tournament.changes.aggregate(last=Max("at"))["last"],
        visit.expires_at if tournament.is_open else None,
    )
    last = max(filter(None, times), default=visit.expires_at)
    return [visit] if last + KEPT_FOR < timezone.now() else []


def _clear(visit: Visit) -> None:
    visit.cleared = True
    visit.save()
    stop_link(visit, visit.tournament.school)
    _forget(visit.school_class)


def _forget(theirs: SchoolClass) -> None:
    pupils = theirs.school.pupils.all()
    for pupil in pupils:
        forget_work_of(pupil)
    for model in (Attempt, StoredLevel, Absence, Attendance, Enrolment):
        model.objects.filter(pupil__in=pupils).delete()
    Credit.objects.filter(pupil__in=pupils).update(answers=0, right=0)
