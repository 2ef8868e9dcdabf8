"""Opening and closing the lessons in which rounds are played."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import count

from django.db.models import Max
from django.utils import timezone

from competitions.jobs.consistent_read import one_instant
from competitions.lessons.joining import carry_over, new_lesson
from competitions.lessons.models import Guest, Lesson
from competitions.matches.starting import being_played, end_lesson
from competitions.matches.statements import Inserter
from competitions.tournaments.check_in import invited_ids
from competitions.tournaments.line_ups import LineUps
from competitions.tournaments.locking import stamp_of, when_due, writing
from competitions.tournaments.models import Fixture, Lobby, Round, Tournament
from competitions.tournaments.record import drawn_fixtures, open_lobbies, tell_lobbies, tell_lobby
from competitions.tournaments.rounds import changing_round
from competitions.tournaments.schedule import replan

LINGER = timedelta(minutes=15)

_GUESTS = Inserter(Guest, "lesson", "enrolment", "pair")


def open_lobby(planned: Round, by_hand: bool = False) -> Lobby:
    """Puts the round in the lobby that is open for its children, or in a new one.

    It reads first and then takes the lock. Raises `MovedOn` if the tournament changed in between.
    """
    tournament = planned.tournament
    with one_instant():
        stamp, guests = stamp_of(tournament), invited_ids(planned)
    with changing_round(planned, stamp):
        found = open_lobbies(tournament).filter(school_class=planned.school_class_id).first()
        lobby = _open(planned, found, by_hand)
        _invite(lobby.lesson, guests)
        replan(tournament)
        tell_lobbies(tournament)
    if found is None and planned.school_class_id is None:
        # Finalists bring their tablets from the heats.
        for heats in open_lobbies(tournament).exclude(school_class=None):
            with writing(tournament):
                carry_over(heats.lesson, lobby.lesson)
                end_lesson(heats.lesson)
                tell_lobby(lobby)
    return lobby


def _open(planned: Round, lobby: Lobby | None, by_hand: bool) -> Lobby:
    tournament, fresh = planned.tournament, lobby is None
    if lobby is None:
        lesson = new_lesson(
            tournament.organiser,
            lobby_name=tournament.title,
            lobby_grade=tournament.grade,
            lobby_standings=tournament.show_standings,
            lobby_visitors=tournament.visits.exists(),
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
    if fresh:
        postponed = drawn_fixtures(tournament).filter(
            status=Fixture.Status.POSTPONED, round__school_class=planned.school_class_id
        )
        postponed.update(status=Fixture.Status.WAITING)
    return lobby


def invite(planned: Round) -> None:
    """Adds whoever may now play to the guest list. It removes nobody, so that no tablet loses its
    names during a game."""
    assert planned.lobby is not None
    _invite(planned.lobby.lesson, invited_ids(planned))


def _invite(lesson: Lesson, line_ups: LineUps) -> None:
    known = set(lesson.guests.values_list("enrolment__pupil", flat=True))
    pairs = count((lesson.guests.aggregate(last=Max("pair"))["last"] or 0) + 1)
    new = []
    for members in line_ups.ids.values():
        coming = [enrolment for pupil, enrolment in members.items() if pupil not in known]
        while coming:
            size, pair = 3 if len(coming) == 3 else 2, next(pairs)
            new += [(lesson.pk, enrolment, pair) for enrolment in coming[:size]]
            del coming[:size]
    _GUESTS.insert(new)


def close_spent_lobbies(tournament: Tournament, now: datetime) -> None:
    """Ends lobbies that have been idle for LINGER after their slot or their last round."""
    when_due(tournament, partial(_spent, tournament, now), end_lesson)


def _spent(tournament: Tournament, now: datetime) -> Iterator[Lesson]:
    ends_in = defaultdict(list)
    for pk, ended_at in tournament.rounds.exclude(lobby=None).values_list("lobby", "ended_at"):
        ends_in[pk].append(ended_at)
    for lobby in open_lobbies(tournament):
        ends = ends_in[lobby.pk]
        idle_since = lobby.closes_at if None in ends else max(filter(None, ends), default=None)
        if not ends:
            idle_since = lobby.lesson.started_at
        if idle_since and now > idle_since + LINGER and not being_played(lobby.lesson).exists():
            yield lobby.lesson


def leave_ended_lobbies(tournament: Tournament) -> None:
    """Moves each unfinished round whose lobby has ended on to the next slot.

    A round with a table still marked as playing is left until `collect` has run, since its results
    may finish it.
    """
    ended = tournament.rounds.filter(lobby__lesson__ended_at__isnull=False)
    ended = ended.exclude(fixtures__status=Fixture.Status.PLAYING)
    if (stranded := ended.exclude(status=Round.Status.DONE)).exists():
        with writing(tournament):
            if stranded.update(lobby=None, not_before=timezone.now()):
                replan(tournament)
