"""Keeps the leaderboards in step with a tournament's tables.

A table's games count only while its result stands. A table that is voided, replaced or to be played
again comes off the boards, but its answers stay in the learning reports.
"""

from collections import defaultdict
from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet

from competitions.matches.models import Credit, Match, Result, Sitting
from competitions.matches.results import set_aside, store_results
from competitions.roster.models import Pupil, Staff
from competitions.tournaments.models import Fixture, Placing, Round, Tournament


def revise(
    match: Match, by_seat: Mapping[int, tuple[int, int]], author: Staff | None, reason: str
) -> None:
    """New places for a game that is over. A child who has been erased since gets no credit."""
    Sitting.objects.filter(seat__match=match, pupil__erased=True).update(counts=False)
    store_results(match.pk, by_seat, match.ended_at or match.started_at, author, reason)


def take_back(fixture: Fixture) -> None:
    """Takes the table's games off the boards permanently."""
    for match in fixture.matches().exclude(status=Match.Status.SET_ASIDE):
        set_aside(match)


def suspend(rounds: QuerySet[Round]) -> None:
    """Takes these rounds' games off the boards until the rounds have been drawn again."""
    matches = Match.objects.filter(seats__placings__fixture__round__in=rounds)
    for match in matches.filter(seats__results__current=True).distinct():
        _withhold(match)


def _withhold(match: Match) -> None:
    """Removes the match's results but leaves it FINISHED, which is how `restore` finds it."""
    revise(match, {}, None, "")


def restore(redrawn: Round) -> None:
    """Tables that came out the same in the new draw count again, on their original day."""
    matches = Match.objects.filter(
        seats__placings__fixture__round=redrawn, status=Match.Status.FINISHED
    )
    for match in matches.exclude(seats__results__current=True).distinct():
        _repeat_last_places(match)


def _repeat_last_places(match: Match) -> None:
    results = list(Result.objects.filter(seat__match=match).order_by("-revision"))
    if last := [each for each in results if each.revision == results[0].revision]:
        by_seat = {each.seat_id: (each.place, each.score) for each in last}
        revise(match, by_seat, last[0].author, last[0].reason)


def mend_old_credits() -> None:
    """An upgrade step: removes credits that version 1 wrongly left on the boards. Idempotent."""
    at_tables = Match.objects.filter(seats__results__current=True).distinct()
    replaced = at_tables.filter(seats__placings__fixture__status=Fixture.Status.REPLACED)
    undrawn = at_tables.filter(seats__placings__fixture__round__status=Round.Status.PLANNED)
    # A class-against-class table that was stopped for a redraw lost the link to its games.
    in_lobbies = at_tables.filter(lesson__lobby__isnull=False, game_number__isnull=False)
    unlinked = in_lobbies.exclude(seats__placings__isnull=False)
    # A correction gave an erased child their credit back.
    revived = Match.objects.filter(seats__results__credits__pupil__erased=True).distinct()
    for wrong, mend in (
        (replaced, set_aside),
        (unlinked, set_aside),
        (undrawn, _withhold),
        (revived, _repeat_last_places),
    ):
        for pk in list(wrong.values_list("pk", flat=True)):
            with transaction.atomic():
                # A teacher may have drawn its round again since the list was read.
                for match in wrong.filter(pk=pk):
                    mend(match)


def counted_tables(tournament: Tournament) -> set[int]:
    """The fixtures that have a game on the boards."""
    placings = Placing.objects.filter(fixture__round__tournament=tournament)
    return set(placings.filter(seats__results__current=True).values_list("fixture", flat=True))


def players_of(
    tournament: Tournament, friendlies: bool = False, loaded: Mapping[int, Pupil] | None = None
) -> dict[int, list[Pupil]]:
    """By entrant, the children who really played for it, whatever its line-up was or is.

    `loaded` has any pupils that the caller has read already.
    """
    placings = Placing.objects.filter(
        fixture__round__tournament=tournament,
        fixture__status=Fixture.Status.PLAYED,
        place__isnull=False,
    )
    if not friendlies:
        placings = placings.exclude(fixture__part="friendly")
    earned = Credit.objects.filter(result__seat__placings__in=placings)
    rows = sorted(earned.values_list("pupil", "result__seat__placings__entrant").distinct())
    pupils = dict(loaded or {})
    pupils |= Pupil.objects.in_bulk({pupil for pupil, _entrant in rows} - pupils.keys())
    found: dict[int, list[Pupil]] = defaultdict(list)
    for pupil, entrant in rows:
        found[entrant].append(pupils[pupil])
    return found
