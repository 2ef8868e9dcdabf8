"""Opening and closing the lessons in which rounds are played."""

from datetime import datetime, timedelta
from itertools import count

from django.db.models import Max
from django.utils import timezone

from competitions.lessons.joining import carry_over, new_lesson
from competitions.lessons.models import Guest
from competitions.matches.starting import being_played, end_lesson
from competitions.tournaments.check_in import invited
from competitions.tournaments.models import Fixture, Lobby, Round, Tournament
from competitions.tournaments.record import drawn_fixtures, open_lobbies, tell_lobbies
from competitions.tournaments.schedule import replan

LINGER = timedelta(minutes=15)


def open_lobby(planned: Round, by_hand: bool = False) -> Lobby:
    """The round joins the lobby that is open for its children, or gets a new one."""
    tournament = planned.tournament
    lobby = open_lobbies(tournament).filter(school_class=planned.school_class_id).first()
    fresh = lobby is None
    if lobby is None:
        lesson = new_lesson(
            tournament.organiser,
            lobby_name=tournament.title,
            lobby_grade=tournament.grade,
            lobby_standings=tournament.show_standings,
        )
        lobby = Lobby(tournament=tournament, lesson=lesson, school_class=planned.school_class)
    if by_hand and planned.lobby != lobby:
        planned.starts_at, planned.closes_at = timezone.now(), None
        planned.sequence += 1
    if planned.lobby != lobby:
        lobby.closes_at = planned.closes_at
        lobby.save()
    planned.lobby, planned.not_before = lobby, None
    planned.save()
    invite(planned)
    if fresh:
        postponed = drawn_fixtures(tournament).filter(
            status=Fixture.Status.POSTPONED, round__school_class=planned.school_class_id
        )
        postponed.update(status=Fixture.Status.WAITING)
    if fresh and planned.school_class is None:
        # Finalists bring their tablets from the heats.
        for heats in open_lobbies(tournament).exclude(pk=lobby.pk):
            carry_over(heats.lesson, lobby.lesson)
            end_lesson(heats.lesson)
    replan(tournament)
    tell_lobbies(tournament)
    return lobby


def invite(planned: Round) -> None:
    """Adds whoever may now play. Nobody is struck off, so no tablet loses its names mid-game."""
    assert planned.lobby is not None
    guests = planned.lobby.lesson.guests
    known = set(guests.values_list("enrolment__pupil", flat=True))
    pairs = count((guests.aggregate(last=Max("pair"))["last"] or 0) + 1)
    new = []
    for members in invited(planned).values():
        coming = [each for each in members if each.pupil_id not in known]
        while coming:
            size, pair = 3 if len(coming) == 3 else 2, next(pairs)
            new += [
                Guest(lesson=planned.lobby.lesson, enrolment=e, pair=pair) for e in coming[:size]
            ]
            del coming[:size]
    Guest.objects.bulk_create(new)


def close_spent_lobbies(tournament: Tournament, now: datetime) -> None:
    """Ends those that have stood idle for a while after their slot, or after their last round."""
    for lobby in open_lobbies(tournament):
        ends = list(lobby.rounds.values_list("ended_at", flat=True))
        idle_since = lobby.closes_at if None in ends else max(filter(None, ends), default=None)
        if not ends:
            idle_since = lobby.lesson.started_at
        if idle_since and now > idle_since + LINGER and not being_played(lobby.lesson).exists():
            end_lesson(lobby.lesson)


def leave_ended_lobbies(tournament: Tournament) -> None:
    """A round that was not finished carries on in the next slot, and never reopens this one."""
    stranded = tournament.rounds.filter(lobby__lesson__ended_at__isnull=False)
    if stranded.exclude(status=Round.Status.DONE).update(lobby=None, not_before=timezone.now()):
        replan(tournament)
