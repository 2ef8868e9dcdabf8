"""The formats by name, and `draw`, which makes a round's tables and adds friendlies."""

from collections.abc import Callable
from dataclasses import replace

from competitions.formats.event import Event, Table
from competitions.formats.format import Format, Progress
from competitions.formats.groups import Groups
from competitions.formats.heats import Heats
from competitions.formats.knockout import Knockout
from competitions.formats.mixer import Mixer
from competitions.formats.round_robin import RoundRobin
from competitions.formats.swiss import Swiss

FORMATS: dict[str, Format] = {
    "mixer": Mixer(),
    "swiss": Swiss(),
    "round-robin": RoundRobin(),
    "knockout": Knockout(),
    "groups": Groups(),
    "heats": Heats(),
}
SMALLEST_KNOCKOUT = 4
"""A smaller knockout is played as a round robin, so that everyone gets two games."""


def format_of(event: Event) -> Format:
    """The format that runs this event.

    It is the one that `event.format` names, except that a knockout of two or three, or any event
    with fewer than two starters, is a round robin. An unknown name raises `KeyError`.
    """
    smallest = SMALLEST_KNOCKOUT if event.format == "knockout" else 2
    return FORMATS["round-robin" if len(event.starters) < smallest else event.format]


def draw(
    event: Event, number: int, here: frozenset[int], progress: Progress = lambda _: None
) -> list[Table]:
    """The tables of round `number`, counted from 1, given the entrants who are `here` to play.

    Meetings from that round onwards are ignored, so a past round can be drawn again. If the
    format's `needs_results` is true for the round, record all earlier results first.

    Swiss and the mixer seat only those who are here. Other formats keep an absent entrant's table,
    for the caller to record as a forfeit. Except in heats, entrants left with no opponent get
    friendlies, which do not affect the standings.
    """
    event, here = event.before(number), here & event.active
    chosen = format_of(event)
    tables = chosen.tables(event, number, here, progress)
    if not chosen.friendlies:
        return tables
    playing = [each for each in tables if len(here.intersection(each.entrants)) > 1]
    busy = {entrant for each in playing for entrant in each.entrants}
    idle = [each for each in event.order if each in here and each not in busy]
    if len(idle) != 1:
        return [*tables, *_friendlies(event, idle)]
    # A lone idle entrant joins the lowest knockout table as a guest, unless that table is still
    # playing for first place.
    host = next((t for t in reversed(playing) if t.part == "places" and t.label[0] > 1), None)
    return [replace(t, entrants=(*t.entrants, *idle)) if t is host else t for t in tables]


def draw_for_parent(
    event: Event, number: int, here: frozenset[int], send: Callable[[object], None]
) -> None:
    """`draw` for a child process: `send` gets each progress fraction, and then the tables."""
    send(draw(event, number, here, send))


def _friendlies(event: Event, idle: list[int]) -> list[Table]:
    """Pairs each entrant with whoever they have met least, taking the nearest seed in a tie. The
    last table has three if the number is odd."""
    met, tables = event.met("league", "group", "places", "friendly"), []
    while len(idle) > 3:
        first = idle.pop(0)
        second = min(idle, key=lambda other: met[frozenset((first, other))])
        idle.remove(second)
        tables.append(Table((first, second), "friendly"))
    return [*tables, Table(tuple(idle), "friendly")] if idle else tables
