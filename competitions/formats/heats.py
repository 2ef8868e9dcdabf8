"""Two heats in each class, at one big table, whose best meet in a final."""

from collections import defaultdict

from competitions.formats.event import Event, Part, Table
from competitions.formats.format import Format, Progress
from competitions.formats.standings import (
    Scorebook,
    Standing,
    players_first,
    rank,
    rank_players,
    stacked,
)

HEATS = 2
MOST_AT_A_TABLE = 30
MOST_FROM_A_CLASS = 3


class Heats(Format):
    """Each class sends its best three to the final, or fewer if the table would be too full.

    Classes are ranked separately, so one class's deals never decide another's finalists. An entrant
    who missed both heats does not qualify, even if a seat stays empty. With more classes than the
    final has seats, the class winners first meet in semi-finals.
    """

    friendlies = False

    def classes(self, event: Event) -> list[list[int]]:
        classes = defaultdict(list)
        for entrant in event.order:
            classes[event.classes[entrant]].append(entrant)
        return list(classes.values())

    def class_standings(self, event: Event) -> list[list[Standing]]:
        return _ranked(event, "heat", self.classes(event), HEATS + 1)

    def rounds(self, event: Event) -> int:
        before = event.before(HEATS + 1)
        return HEATS + 1 + (len(self.classes(before)) > MOST_AT_A_TABLE)

    def tables(
        self, event: Event, number: int, here: frozenset[int], progress: Progress
    ) -> list[Table]:
        if number <= HEATS:
            classes = ([e for e in each if e in event.active] for each in self.classes(event))
            return [Table(table, "heat") for each in classes for table in _split(each)]
        if number == HEATS + 1:
            tables, most = self.class_standings(event), MOST_FROM_A_CLASS
            came = event.attended("heat")
        else:
            semis = [list(each.table.entrants) for each in event.within("semi")]
            tables, most = _ranked(event, "semi", semis, number), MOST_AT_A_TABLE
            came = event.attended("semi")
        eligible = event.active if number in event.admits_absent else event.active & came
        each = max(1, min(most, MOST_AT_A_TABLE // max(1, len(tables))))
        through = [
            entrant
            for table in tables
            for entrant in [s.entrant for s in table if s.entrant in eligible][:each]
        ]
        if number < self.rounds(event):
            return [Table(table, "semi") for table in _split(through)]
        return [Table(tuple(through[:MOST_AT_A_TABLE]), "final")] if through else []

    def standings(self, event: Event) -> list[Standing]:
        tiers = []
        for part in ("final", "semi"):
            meetings = list(event.within(part))
            reached = [entrant for each in meetings for entrant in each.table.entrants]
            tiers.append(rank_players(reached, Scorebook(meetings), ("points",)))
        heats = rank_players(event.order, Scorebook(event.within("heat")), event.tie_breaks)
        return players_first(stacked(*tiers, heats), event.first_games)

    def needs_results(self, event: Event, number: int) -> bool:
        return number > HEATS


def _ranked(event: Event, part: Part, tables: list[list[int]], feeds: int) -> list[list[Standing]]:
    """The standings of each of `tables`, by the qualifying rule of round number `feeds`."""
    book = Scorebook(event.within(part))
    ranked = rank if feeds in event.admits_absent else rank_players
    return [ranked(each, book, event.tie_breaks) for each in tables]


def _split(entrants: list[int]) -> list[tuple[int, ...]]:
    count = -(-len(entrants) // MOST_AT_A_TABLE)
    return [tuple(entrants[first::count]) for first in range(count)]
