"""Passing a lesson's changes to its tables: late and away seats, word rules, and pauses."""

from collections.abc import Collection, Mapping

from competitions.live.crews import crew_of
from competitions.live.snapshot import Snapshot
from competitions.live.snapshot_matches import LessonMatch
from competitions.live.table import Table
from competitions.matches.handicaps import handicap_of
from competitions.matches.models import Match
from games.inputs import Away, Join


def brief(
    tables: Mapping[int, Table], lesson: Snapshot, online: Collection[int], gone: set[int]
) -> None:
    """`online` has the devices that are connected, and `gone` those that are not waited for."""
    connected = {lesson.seats.get(device) for device in online}
    here = lesson.tablets.keys() - gone
    recent = {lesson.seats.get(device) for device in here}
    for match_id, table in tables.items():
        if table.over or table.task.done():
            continue
        game, now = lesson.matches[match_id], table.clock.now()
        _add_late_seats(table, lesson, game, now)
        table.amend(*lesson.word_rules)
        if game.team_format != Match.Format.ANYONE:
            table.set_crews([crew_of(lesson, side, game.team_format, here) for side in game.sides])

        children = [seat for seat, side in enumerate(game.sides) if not side.bot]
        away = tuple(seat for seat in children if (match_id, seat) not in recent)
        deserted = bool(children) and not any((match_id, seat) in connected for seat in children)
        if lesson.paused:
            table.hold("paused")
        elif deserted and (table.restored or len(away) == len(children)):
            # The Wi-Fi is down, or the server has restarted: no round runs out meanwhile.
            table.hold("waiting")
        else:
            table.hold(None)
            if away != table.away:
                table.away = away
                table.submit(Away(now, away))


def _add_late_seats(table: Table, lesson: Snapshot, game: LessonMatch, now: int) -> None:
    for seat, side in enumerate(game.sides[table.seats :], table.seats):
        late = [lesson.children[pupil] for pupil in side.pupils]
        desk = next((child.stays_at for child in late if child.stays_at), None)
        supports = handicap_of([child.pupil for child in late])
        table.add_seat(Join(now, desk, game.late_handicaps.get(seat, supports)))
