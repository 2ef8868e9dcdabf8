"""Who stands on the projector's podium. Bots never do, and nobody is ever shown to be last."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from competitions.live.snapshot_matches import LessonMatch
from competitions.matches.tally import RightAnswers
from games.flow.game import PODIUM
from games.game import Outcome

Row = dict[str, object]


class Finished(NamedTuple):
    game: LessonMatch
    outcome: Outcome
    tally: RightAnswers


def podium_of(tables: Sequence[Finished], in_tournament: bool) -> list[Row]:
    """One table's top few, or else every table's winners. `place` is None for those beside it.

    Winners of different tables never met, so their right answers put them in order. In a
    tournament only its own standings may do that.
    """
    if len(tables) == 1 and not in_tournament:
        (only,) = tables
        return [_row(only, seat, place) for seat, place in top_children(only).items()]
    winners = [
        (table, seat, table.tally.right(seat))
        for table in tables
        for seat, place in top_children(table).items()
        if place == 1
    ]
    places = _places({n: -right for n, (_table, _seat, right) in enumerate(winners)})
    return [
        _row(table, seat, None if in_tournament or places[n] > PODIUM else places[n])
        for n, (table, seat, _right) in enumerate(winners)
    ]


def top_children(table: Finished) -> dict[int, int]:
    """By seat, the places that may be shown, with bots left out.

    They are first place, and any others on the podium that are in the top half and not last.
    """
    sides = table.game.sides
    given = enumerate(table.outcome.places[: len(sides)])
    places = _places({seat: place for seat, place in given if place and not sides[seat].bot})
    last = max(places.values(), default=0)
    lowest = max(1, min(PODIUM, len(sides) // 2, last - 1))
    return {seat: place for seat, place in places.items() if place <= lowest}


def _places(lowest_first: Mapping[int, int]) -> dict[int, int]:
    """Equals share a place, and the next is left out: 1, 1, 3."""
    in_order = sorted(lowest_first.values())
    return {key: in_order.index(value) + 1 for key, value in lowest_first.items()}


def _row(table: Finished, seat: int, place: int | None) -> Row:
    match_id = table.game.ledger.match_id
    return {"match": match_id, "seat": seat, "place": place, "right": table.tally.right(seat)}
