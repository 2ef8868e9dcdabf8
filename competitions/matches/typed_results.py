"""Matches that a teacher types in, which have no log.

A game with real cards has no answers: it counts on boards, and in no report. A spelling test on
paper has answers and no places.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.utils import timezone

from competitions.matches.models import Match, Seat, Sitting
from competitions.matches.sides import Side
from competitions.roster.models import Enrolment, School, SchoolClass
from games.game import AnyGame
from games.options import Value


def typed_match(
    game: AnyGame,
    options: Mapping[str, Value],
    table: int = 1,
    at: datetime | None = None,
    seed: str = "",
    school: School | None = None,
    school_class: SchoolClass | None = None,
) -> Match:
    """Give a class's game its class, and a tournament's its school."""
    at = at or timezone.now()
    return Match.objects.create(
        school=school,
        school_class=school_class,
        typed_in=True,
        table=table,
        game=game.slug,
        rules_version=game.version,
        options=options,
        seating={},
        seed=seed,
        status=Match.Status.FINISHED,
        ended_by="typed",
        started_at=at,
        ended_at=at,
    )


def seat_typed(match: Match, index: int, side: Side, players: Iterable[Enrolment]) -> Seat:
    seat = side.take_seat(match, index)
    sittings = Sitting.objects.bulk_create(Sitting.of(seat, each) for each in players)
    if sittings and not match.school_id:
        match.school_id = sittings[0].school_class.school_id
        match.save(update_fields=["school"])
    return seat
