"""The base class of Swiss and the mixer, which draw each round among whoever is present."""

from competitions.formats.event import Event, Table
from competitions.formats.format import Format
from competitions.formats.standings import Scorebook, Standing, rank_players


class OpenDraw(Format):
    """A fixed number of rounds, ranked in one table of points."""

    searches = True

    def rounds(self, event: Event) -> int:
        return event.rounds

    def standings(self, event: Event) -> list[Standing]:
        return rank_players(event.order, self.scorebook(event), event.tie_breaks)

    def scorebook(self, event: Event) -> Scorebook:
        return Scorebook(event.within("league", "bye", "half-bye"), event.fields)

    def excused(self, event: Event, here: frozenset[int]) -> list[Table]:
        """Half-point byes for entrants who are absent for the first time. Later absences earn
        nothing, or someone who never came could beat those who did."""
        away = event.active - here - {each.table.entrants[0] for each in event.within("half-bye")}
        return [Table((each,), "half-bye") for each in event.order if each in away]
