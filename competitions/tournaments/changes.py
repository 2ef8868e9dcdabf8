"""Changes to a tournament's entrants and timing. Call them with the tournament locked."""

from datetime import datetime

from django.utils.translation import gettext as _

from competitions.formats.draws import format_of
from competitions.matches.starting import being_played, end_lesson
from competitions.roster.models import Pupil, Staff
from competitions.tournaments.entrants import Candidate, enter
from competitions.tournaments.lobbies import invite
from competitions.tournaments.models import (
    Change,
    Entrant,
    Fixture,
    Member,
    Placing,
    Round,
    Tournament,
)
from competitions.tournaments.record import drawn_fixtures, event_of, open_lobbies
from competitions.tournaments.results import clear, forfeit_if_short
from competitions.tournaments.rounds import current_rounds, may_postpone, plan_rounds, reconcile
from competitions.tournaments.visitors.team_names import take_names_out_of_teams
from competitions.web.errors import Cannot


def enter_late(tournament: Tournament, candidate: Candidate, author: Staff | None) -> None:
    (entrant,) = enter(tournament, [candidate], by_level=False)
    take_names_out_of_teams(tournament)
    _done(tournament, Change.Action.ENTERED, author, entrant=entrant)


def withdraw(entrant: Entrant, author: Staff | None, reason: str = "") -> None:
    """Their results stand, and they forfeit what is left. A game in progress is played out."""
    tournament = entrant.tournament
    others = tournament.entrants.filter(withdrawn=False).exclude(pk=entrant.pk)
    if tournament.status == Tournament.Status.PLANNED and others.count() < 2:
        raise Cannot(_("A tournament needs two entrants to start."))
    entrant.withdrawn = True
    entrant.save()
    unplayed = set(Fixture.UNFINISHED) - {Fixture.Status.PLAYING}
    for fixture in drawn_fixtures(tournament).filter(
        placings__entrant=entrant, status__in=unplayed
    ):
        fixture.placings.filter(entrant=entrant).update(away=Placing.Away.WITHDRAWN)
        forfeit_if_short(fixture)
    _done(tournament, Change.Action.WITHDREW, author, entrant=entrant, reason=reason)


def reinstate(entrant: Entrant, author: Staff | None, reason: str = "") -> None:
    """Their forfeited games are to be played again, unless a later draw used those results."""
    tournament = entrant.tournament
    entrant.withdrawn = False
    entrant.save()
    event = event_of(tournament)
    built_on = max((n for n in event.fields if format_of(event).needs_results(event, n)), default=0)
    missed = entrant.placings.filter(
        away=Placing.Away.WITHDRAWN,
        fixture__in=drawn_fixtures(tournament).exclude(status=Fixture.Status.PLAYED),
        fixture__round__number__gte=built_on,
    )
    for placing in missed.exclude(fixture__status__in=("void", "playing")):
        placing.away = ""
        placing.save()
        fixture = placing.fixture
        if fixture.status == Fixture.Status.FORFEIT:
            # Postpone the game rather than reopen a closed round, if the next can go ahead.
            later = fixture.round.status == Round.Status.DONE and may_postpone(fixture.round)
            clear(fixture, Fixture.Status.POSTPONED if later else Fixture.Status.WAITING)
            forfeit_if_short(fixture)
    _done(tournament, Change.Action.REINSTATED, author, entrant=entrant, reason=reason)


def substitute(entrant: Entrant, leaving: Pupil | None, coming: Pupil, author: Staff) -> None:
    """From the next game on. Each game keeps the names of those who really played it."""
    tournament = entrant.tournament
    members = Member.objects.filter(entrant__tournament=tournament, playing=True)
    if theirs := members.filter(pupil=coming).select_related("entrant").first():
        alone = not members.filter(entrant=theirs.entrant).exclude(pk=theirs.pk).exists()
        if theirs.entrant == entrant:
            raise Cannot(_("That child already plays for this side."))
        if alone and not theirs.entrant.withdrawn:
            raise Cannot(_("That child is the last on their own side. Withdraw it first."))
    members.filter(pupil=coming).update(playing=False)
    members.filter(entrant=entrant, pupil=leaving).update(playing=False)
    entrant.members.update_or_create(pupil=coming, defaults={"playing": True})
    change = {"before": [leaving.pk] if leaving else [], "after": [coming.pk]}
    _done(tournament, Change.Action.SUBSTITUTED, author, entrant=entrant, **change)


def postpone(planned: Round, until: datetime, author: Staff) -> None:
    """Moves the round to the first slot at or after `until`. Later rounds move with it."""
    if planned.status == Round.Status.DONE:
        raise Cannot(_("That round has been played."))
    if planned.lobby:
        if being_played(planned.lobby.lesson).exists():
            raise Cannot(_("Some tables are playing. End their games first."))
        end_lesson(planned.lobby.lesson)
    planned.not_before, planned.lobby = until, None
    planned.save()
    _done(planned.tournament, Change.Action.POSTPONED, author, round=planned)


def call_off(tournament: Tournament, author: Staff) -> None:
    """Deletes nothing, so the tournament can be resumed."""
    if not tournament.is_open:
        raise Cannot(_("The tournament has moved on since that page was opened."))
    tournament.status = Tournament.Status.CANCELLED
    tournament.save()
    for lobby in open_lobbies(tournament):
        end_lesson(lobby.lesson)
    tournament.changes.create(action=Change.Action.CANCELLED, author=author)
    plan_rounds(tournament)


def resume(tournament: Tournament, author: Staff) -> None:
    if tournament.status != Tournament.Status.CANCELLED:
        raise Cannot(_("The tournament has moved on since that page was opened."))
    tournament.status = Tournament.Status.PLANNED
    tournament.changes.create(action=Change.Action.RESUMED, author=author)
    plan_rounds(tournament)


def _done(tournament: Tournament, action: str, author: Staff | None, **details: object) -> None:
    tournament.changes.create(action=action, author=author, **details)
    follow_change(tournament)


def follow_change(tournament: Tournament) -> None:
    """Updates the rounds, and the guest lists of open lobbies, after the entrants change."""
    reconcile(tournament)
    for each in current_rounds(tournament):
        if each.lobby:
            invite(each)
