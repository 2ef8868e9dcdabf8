"""A season's table. Nothing of it is stored, so a corrected result shows here too."""

from dataclasses import dataclass
from datetime import date

from competitions.contests.seasons.events import Event, events_of
from competitions.contests.seasons.models import Season
from competitions.contests.seasons.points import Total, totals
from competitions.contests.sides import CLASS_EMOJI
from competitions.roster.mascots import COLOURS


@dataclass(frozen=True)
class Rival:
    """A house or a class."""

    name: str
    emoji: str
    colour: str
    hidden: bool = False


@dataclass(frozen=True)
class SeasonStandings:
    season: Season
    events: list[Event]
    rivals: dict[int, Rival]
    totals: list[Total]

    @property
    def lines(self) -> list[tuple[Rival, Total]]:
        return [(self.rivals[each.side], each) for each in self.totals]

    @property
    def counted(self) -> list[Event]:
        return [each for each in self.events if each.awards]

    @property
    def to_come(self) -> list[Event]:
        return [each for each in self.events if each.state == "to-come"]

    @property
    def ended_on(self) -> date | None:
        """None until it is over. It waits for a contest that has ended and has still to close."""
        last = self.season.last_day
        if self.to_come or (last and last >= self.season.school.today()):
            return None
        return last or max((each.day for each in self.events if each.day), default=None)

    @property
    def champions(self) -> list[Rival]:
        return [who for who, total in self.lines if total.place == 1] if self.ended_on else []


def table_of(season: Season) -> SeasonStandings:
    events, school = events_of(season), season.school
    sides = {side for event in events for side in event.awards}
    if season.sides == Season.Sides.HOUSES:
        rivals = {
            each.pk: Rival(each.name, each.emoji, each.colour)
            for each in school.houses.filter(pk__in=sides)
        }
    else:
        rivals = {
            each.pk: Rival(
                each.name, CLASS_EMOJI, COLOURS[each.pk % len(COLOURS)], not each.show_standings
            )
            for each in school.classes.filter(pk__in=sides)
        }
    found = totals([each.awards for each in events])
    found.sort(key=lambda each: (each.place, rivals[each.side].name))
    return SeasonStandings(season, events, rivals, found)
