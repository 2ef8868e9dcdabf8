"""A game with real cards: a match with no log and no answers. It counts on boards, in no report."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.utils import timezone

from competitions.matches.models import Match, Seat, Sitting
from competitions.matches.sides import Side
from competitions.roster.models import Enrolment
from games.game import AnyGame
from games.options import Value


def typed_match(
    game: AnyGame,
    options: Mapping[str, Value],
    table: int = 1,
    at: datetime | None = None,
    seed: str = "",
) -> Match:
    at = at or timezone.now()
    return Match.objects.create(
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
    Sitting.objects.bulk_create(Sitting.of(seat, each) for each in players)
    return seat
