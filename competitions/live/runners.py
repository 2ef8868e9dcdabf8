"""Who runs on the projector's track, and which of them each seat's right answers move."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from competitions.live.groupings import Grouping, Runner
from competitions.live.snapshot import Snapshot
from competitions.live.snapshot_matches import Side
from competitions.matches.models import Match

MOST_RUNNERS = 8
SEATS_IN_A_CREW = 3
"""The fewest seats that a made-up runner may have."""


class Chair(NamedTuple):
    match: int
    seat: int


Shares = dict[Chair, dict[Runner, float]]
"""By seat, its share in each runner. A pair from two houses runs half for each."""


def shares_of(lesson: Snapshot) -> Shares:
    """Empty where the class runs as one. Only the first seats decide who the runners are."""
    games = lesson.class_matches
    if not lesson.standings or any(e.team_format == Match.Format.SHOWCASE for e in games.values()):
        return {}
    # In the order that they were made, so that late ones come last.
    seats = sorted(
        (game.ledger.seat_ids[seat], Chair(pk, seat), side)
        for pk, game in games.items()
        for seat, side in enumerate(game.sides)
        if not side.bot
    )
    sides = {chair: side for _pk, chair, side in seats}
    began = [chair for chair in sides if chair.seat < games[chair.match].first_seats]

    if teams := {chair: _own_badge(side) for chair, side in sides.items() if side.badged}:
        enough = _can_race({teams[chair] for chair in began if chair in teams})
        return {chair: {team: 1} for chair, team in teams.items()} if enough else {}
    starters = [pupil for chair in began for pupil in sides[chair].starters]
    for grouping in lesson.groupings:
        running = {grouping.get(pupil) for pupil in starters}
        if None not in running and _can_race(running):
            return {chair: _split(side, grouping, running) for chair, side in sides.items()}
    # Made-up crews would only muddle a tournament, whose sides are its entrants.
    crews = () if lesson.programme else lesson.crews[: len(began) // SEATS_IN_A_CREW]
    if not _can_race(crews):
        return {}
    # Seats take the crews in rotation, so that each crew has some of every level.
    return {chair: {crews[place % len(crews)]: 1} for place, chair in enumerate(sides)}


def _can_race(runners: Collection[object]) -> bool:
    return 2 <= len(runners) <= MOST_RUNNERS


def _own_badge(side: Side) -> Runner:
    return Runner(side.name, side.emoji, side.colour)


def _split(
    side: Side, grouping: Grouping, running: Collection[Runner | None]
) -> dict[Runner, float]:
    theirs = Counter(grouping[pupil] for pupil in side.starters if pupil in grouping)
    return {each: count / len(side.starters) for each, count in theirs.items() if each in running}
