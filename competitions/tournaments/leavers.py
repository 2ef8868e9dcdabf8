"""Keeps a tournament's sides in step with the roster.

Erasing, archiving, moving, merging and importing send a tournament no signal. Instead it compares
itself with the roster whenever it is opened or has work due, so it never sees a half-made move.
"""

from collections.abc import Callable, Iterator
from functools import partial

from django.db.models import Exists, OuterRef, Subquery

from competitions.tournaments.changes import reinstate, withdraw
from competitions.tournaments.entrants import lined_up, manned
from competitions.tournaments.locking import writing
from competitions.tournaments.models import Change, Entrant, Member, Round, Tournament
from competitions.tournaments.rounds import close_ended, plan_rounds

Step = Callable[[], object]


def follow_roster(tournament: Tournament) -> None:
    """Takes the lock only if something has changed, which is rare."""
    if next(_steps(tournament), None):
        with writing(tournament):
            for step in _steps(tournament):
                step()
            plan_rounds(tournament)
            close_ended(tournament)


def _steps(tournament: Tournament) -> Iterator[Step]:
    """Lazy, so that each query sees the effects of the steps before it."""
    if not tournament.is_open:
        return
    if not tournament.has_crowds:
        begun = tournament.rounds.exclude(status=Round.Status.PLANNED).exists()
        yield from _erased(tournament, begun)
        yield from () if begun else _moved(tournament)
    yield from _emptied_or_refilled(tournament)


def _erased(tournament: Tournament, begun: bool) -> Iterator[Step]:
    """Before the first draw, deletes erased children's entries. After it, only stops them playing,
    so that their side's results stand."""
    erased = Member.objects.filter(entrant__tournament=tournament, pupil__erased=True)
    if begun and erased.filter(playing=True).exists():
        yield partial(erased.update, playing=False)
    elif not begun and erased.exists():
        yield erased.delete
        yield tournament.entrants.filter(members=None).delete


def _moved(tournament: Tournament) -> Iterator[Step]:
    """A child or a pair that has changed class before the start plays in the new class's heats."""
    ours = lined_up(tournament).filter(entrant__team=None, pupil__enrolments__left_on=None)
    rows = ours.values_list("entrant", "entrant__school_class", "pupil__enrolments__school_class")
    entered = set(tournament.classes.values_list("pk", flat=True))
    at_home = {entrant for entrant, was, now in rows if was == now}
    moves = {entrant: now for entrant, _, now in rows if entrant not in at_home and now in entered}
    for entrant, now in moves.items():
        yield partial(Entrant.objects.filter(pk=entrant).update, school_class=now)


def _emptied_or_refilled(tournament: Tournament) -> Iterator[Step]:
    """Withdraws a side that has no child left. Reinstates it when it has one again, unless a
    teacher withdrew it."""
    with_children = manned(tournament)
    withdrawals = Change.objects.filter(entrant=OuterRef("pk"), action=Change.Action.WITHDREW)
    latest = withdrawals.order_by("-pk").values("author")[:1]
    entrants = tournament.entrants.annotate(logged=Exists(withdrawals), by=Subquery(latest))
    for pk, withdrawn, logged, by in entrants.values_list("pk", "withdrawn", "logged", "by"):
        if not withdrawn and pk not in with_children:
            yield partial(_withdraw, tournament.entrants.get(pk=pk))
        elif withdrawn and pk in with_children and logged and by is None:
            yield partial(reinstate, tournament.entrants.get(pk=pk), None)


def _withdraw(entrant: Entrant) -> None:
    """Skips the two-entrant minimum that a teacher's withdrawal must keep before the start."""
    if entrant.tournament.status != Tournament.Status.PLANNED:
        withdraw(entrant, None)
        return
    entrant.withdrawn = True
    entrant.save()
    entrant.tournament.changes.create(action=Change.Action.WITHDREW, entrant=entrant)
