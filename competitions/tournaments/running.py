"""Moves a tournament forward by itself. `advance` is called by the worker and by the pages."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from competitions.lessons.models import Lesson
from competitions.tournaments.check_in import register_of
from competitions.tournaments.latecomers import seat_latecomers
from competitions.tournaments.leavers import follow_roster
from competitions.tournaments.lobbies import close_spent_lobbies, leave_ended_lobbies, open_lobby
from competitions.tournaments.lobby_queue import LobbyQueue
from competitions.tournaments.locking import MovedOn, when_due, writing
from competitions.tournaments.models import Change, Fixture, Lobby, Round, Tournament
from competitions.tournaments.record import lobby_of, open_lobbies
from competitions.tournaments.results import collect
from competitions.tournaments.rounds import begin, close, current_rounds, ended_rounds
from competitions.tournaments.schedule import last_start, replan
from competitions.tournaments.seating import seat_tables

BREATHER = timedelta(seconds=20)
"""The pause between one round's last result and the start of the next."""


def needing_attention() -> QuerySet[Tournament]:
    unfinished = Round.objects.exclude(status=Round.Status.DONE)
    due = unfinished.filter(
        Q(starts_at__lte=timezone.now()) | Q(lobby__isnull=False) | Q(status=Round.Status.DRAWING)
    )
    lobbies = Lobby.objects.filter(lesson__ended_at=None)
    # A round with real cards has neither a time nor a lobby, but must close all the same.
    owed = Fixture.objects.filter(round=OuterRef("pk"), status__in=Fixture.UNFINISHED)
    played_out = Round.objects.filter(
        ~Exists(owed.exclude(part="friendly")),
        status=Round.Status.PLAYING,
        tournament__status=Tournament.Status.RUNNING,
    )
    return Tournament.objects.filter(
        Q(pk__in=due.values("tournament"))
        | Q(pk__in=lobbies.values("tournament"))
        | Q(pk__in=played_out.values("tournament"))
    )


def tend_lobby(lesson: Lesson, away: Collection[int] | None) -> None:
    """Does whatever is due in a lobby. Call it outside any transaction, before reading the lobby.

    `away` has the devices that have lost their connection. None leaves them as they were.
    """
    lobby = lobby_of(lesson)
    if away is not None:
        _note_away(lesson, set(away))
    _advance(lobby.tournament, only=lobby)
    seat_latecomers(LobbyQueue(lobby))


def _note_away(lesson: Lesson, away: set[int]) -> None:
    noted = dict(lesson.devices.values_list("pk", "away"))
    if changed := [pk for pk, was in noted.items() if was != (pk in away)]:
        for now in (True, False):
            lesson.devices.filter(pk__in=[e for e in changed if noted[e] != now]).update(away=now)


def advance(tournament: Tournament) -> None:
    """Does whatever is due, and writes nothing otherwise. It works from the database alone and is
    idempotent, so any process may call it at any time.

    It also works inside a transaction, but then holds the lock throughout.
    """
    tournament.refresh_from_db()
    _advance(tournament)


def _advance(tournament: Tournament, only: Lobby | None = None) -> None:
    """With `only`, rounds are started and tables seated in that lobby and no other."""
    now = timezone.now()
    close_spent_lobbies(tournament, now)
    collect(tournament)
    follow_roster(tournament)
    when_due(tournament, partial(ended_rounds, tournament), close)
    leave_ended_lobbies(tournament)
    if any(_was_missed(each, now) for each in current_rounds(tournament)):
        _put_off_missed(tournament, now)
    lobbies = open_lobbies(tournament)
    untimed = set(lobbies.filter(closes_at=None).values_list("school_class", flat=True))
    for each in current_rounds(tournament):
        # Another caller has done it already, or else the next call will.
        with suppress(MovedOn):
            if not each.lobby and _is_due(each, now, untimed):
                open_lobby(each)
            if each.lobby and only in (None, each.lobby):
                _start_if_ready(each, each.lobby, now)
    if tournament.is_open:
        for lobby in lobbies.filter(pk=only.pk) if only else lobbies:
            seat_tables(lobby)


def _put_off_missed(tournament: Tournament, now: datetime) -> None:
    with writing(tournament):
        for each in current_rounds(tournament):
            if _was_missed(each, now):
                tournament.changes.create(action=Change.Action.MISSED, round=each)
        replan(tournament)


def _was_missed(planned: Round, now: datetime) -> bool:
    """Whether it is too late to open in its slot: the server was off, or a round ran late."""
    if planned.lobby or not (planned.starts_at and planned.closes_at):
        return False
    return now >= last_start(planned.starts_at, planned.minutes, planned.closes_at)


def _is_due(planned: Round, now: datetime, untimed: Collection[int | None]) -> bool:
    """`untimed` has the class of each open lobby that has no time to close."""
    if planned.starts_at:
        return planned.starts_at <= now
    # With no times set, rounds follow each other for as long as the lobby is left open.
    return planned.school_class_id in untimed


def _start_if_ready(planned: Round, lobby: Lobby, now: datetime) -> None:
    """A lobby's first round waits for every child, and later ones only for a breather."""
    if planned.status != Round.Status.PLANNED or not planned.tournament.automatic:
        return
    if planned.is_final:
        # Finalists' tablets check in at once, but the children still have to walk there.
        return
    last = lobby.rounds.filter(status=Round.Status.DONE).last()
    if last and last.ended_at and now < last.ended_at + BREATHER:
        return
    register = register_of(planned)
    if len(register.here) >= min(2, max(1, len(register.expected))) and (last or register.complete):
        begin(planned, register.here)
