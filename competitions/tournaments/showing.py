"""Tables, standings and brackets, made ready for a page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from competitions.formats.draws import format_of
from competitions.formats.event import Event, Meeting, Table
from competitions.formats.format import Format
from competitions.formats.groups import QUALIFY, Groups
from competitions.formats.heats import Heats
from competitions.formats.knockout import EMPTY, Knockout, Tie
from competitions.formats.standings import UNPLAYED, Standing
from competitions.tournaments import labels
from competitions.tournaments.models import Fixture, Placing, Round, Tournament
from competitions.tournaments.names import Named, names_of
from competitions.tournaments.record import event_of

MOST_ROUNDS_AHEAD = 40
MOST_TABLES_AHEAD = 1000
MOST_TIES = 32
"""The most ties shown in one round of a bracket. Earlier, larger rounds are left off."""


@dataclass(frozen=True)
class Card:
    """One table, as a page shows it."""

    fixture: Fixture
    stake: str
    sides: list[tuple[Named, Placing]]
    note: str = ""

    @property
    def is_bye(self) -> bool:
        return len(self.sides) < 2


@dataclass(frozen=True)
class StandingsRow:
    who: Named
    standing: Standing
    figures: list[str]
    decided_by: str

    @property
    def is_placed(self) -> bool:
        return self.standing.decided_by != UNPLAYED


@dataclass(frozen=True)
class Chart:
    title: str
    columns: list[str]
    lines: list[StandingsRow]
    counts_games: bool = True
    sums: tuple[int, ...] = ()
    """The indexes of the columns whose figures can be tapped to see how they add up."""

    @property
    def explains(self) -> bool:
        return any(each.decided_by for each in self.lines)


@dataclass(frozen=True)
class Rung:
    """One half of a tie in the bracket."""

    who: Named | None
    bye: bool
    through: bool
    by_seed: bool


class Showing:
    """A tournament's data for templates. Each part is loaded on first use."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self._figure = tournament, cache(figure)

    @cached_property
    def names(self) -> dict[int, Named]:
        return names_of(self.tournament)

    @cached_property
    def event(self) -> Event:
        return event_of(self.tournament)

    @cached_property
    def format(self) -> Format:
        return format_of(self.event)

    @cached_property
    def standings(self) -> list[Standing]:
        return self.format.standings(self.event)

    @property
    def has_stages(self) -> bool:
        """Whether places come from how far each got, and not from one table of points."""
        return isinstance(self.format, Groups | Heats | Knockout)

    @property
    def has_bracket(self) -> bool:
        return isinstance(self.format, Groups | Knockout)

    @property
    def finished(self) -> bool:
        return self.tournament.status == Tournament.Status.FINISHED

    @cached_property
    def played(self) -> set[int]:
        games = (each for each in self.event.meetings if each.state == "played")
        return {e for each in games for e in each.table.entrants if each.mark(e).place}

    @cached_property
    def champions(self) -> list[Named]:
        firsts = (
            (each.entrant for each in self.standings if each.place == 1) if self.finished else ()
        )
        return [self.names[each] for each in firsts if each in self.event.first_games]

    def cards(self, fixtures: QuerySet[Fixture]) -> list[Card]:
        tables = list(fixtures)
        rounds = Round.titled().in_bulk({each.round_id for each in tables})
        placings = defaultdict(list)
        for placing in Placing.objects.filter(fixture__in=[each.pk for each in tables]):
            placings[placing.fixture_id].append(placing)
        cards = []
        for fixture in tables:
            fixture.round = rounds[fixture.round_id]
            placed = sorted(placings[fixture.pk], key=lambda each: each.place or 99)
            sides = [(self.names[each.entrant_id], each) for each in placed]
            part: Any = fixture.part
            cards.append(Card(fixture, labels.stake(Table((), part, tuple(fixture.label))), sides))
        return cards

    def charts(self) -> list[Chart]:
        """The tables of standings: the whole tournament's first, then each group's or class's."""
        chosen, event = self.format, self.event
        if not self.has_stages:
            return [self._chart(_("Standings"), self.standings, event.tie_breaks)]
        charts = []
        # Until the end, the bracket and the groups tell more than unsettled places would.
        if self.finished:
            charts.append(replace(self._chart(_("Places"), self.standings, ()), counts_games=False))
        if isinstance(chosen, Groups):
            for number, table in enumerate(chosen.group_standings(event), 1):
                charts.append(self._chart(labels.group_name(number), table, event.tie_breaks))
        if isinstance(chosen, Heats):
            for table in chosen.class_standings(event):
                name = self.names[table[0].entrant].class_name
                title = _("Heats: %(name)s") % {"name": name} if name else _("Heats")
                charts.append(self._chart(title, table, event.tie_breaks))
        return charts

    def _chart(self, title: str, standings: Sequence[Standing], order: Sequence[str]) -> Chart:
        shown = [each for each in order if each != "head-to-head"]
        if order and "mean" not in shown and len({each.played for each in standings}) > 1:
            shown.append("mean")
        started = any(each.played for each in standings)
        reasons = {name: str(labels.TIE_BREAKS[name]) for name in order[1:]}
        reasons |= {"shared": pgettext("place", "Shared"), UNPLAYED: _("No game played")}
        lines = []
        for each in standings:
            told = reasons.get(each.decided_by, "") if started else ""
            figures = [self._figure(each.figures[name]) for name in shown]
            lines.append(StandingsRow(self.names[each.entrant], each, figures, told))
        sums = tuple(n for n, name in enumerate(shown) if name in labels.FROM_OPPONENTS)
        return Chart(title, [str(labels.TIE_BREAKS[name]) for name in shown], lines, sums=sums)

    def bracket(self) -> list[tuple[str, list[list[Rung]]]]:
        """The winners' side of the bracket, round by round."""
        if not isinstance(self.format, Groups | Knockout):
            return []
        rounds = list(self.format.bracket(self.event).rounds.values())
        return [
            (
                labels.places_at_stake(*ties[0].places),
                [self._rungs(tie, ties is rounds[-1]) for tie in ties[: len(ties) >> number]],
            )
            for number, ties in enumerate(rounds)
            if len(ties) >> number <= MOST_TIES
        ]

    @property
    def bracket_is_cut(self) -> bool:
        sides = len(self.event.starters)
        if isinstance(self.format, Groups):
            sides = QUALIFY * len(self.format.groups(self.event))
        return sides > 2 * MOST_TIES

    def _rungs(self, tie: Tie, last: bool) -> list[Rung]:
        through = set(tie.pair) if last and tie.by_seed else {tie.through}
        if last and tie.through not in self.event.first_games:
            # Byes and forfeits alone do not take the title.
            through = {each.entrant.pk for each in self.champions}
        return [
            Rung(
                self.names.get(each),
                bye=each == EMPTY,
                through=each in self.names and each in through,
                by_seed=each == tie.through and tie.by_seed and not last,
            )
            for each in tie.pair
        ]

    def rounds_ahead(self) -> Iterable[tuple[int, list[tuple[str, list[Named]]]]]:
        """The tables of those rounds to come that no result or absence can change."""
        event, chosen = self.event, self.format
        if chosen.searches or isinstance(chosen, Heats):
            return
        most = len(event.meetings) + MOST_TABLES_AHEAD
        for number in range(event.drawn + 1, event.drawn + 1 + MOST_ROUNDS_AHEAD):
            if len(event.meetings) >= most or number > chosen.rounds(event):
                return
            if chosen.needs_results(event, number):
                return
            tables = chosen.tables(event, number, event.active, lambda _: None)
            yield number, [(labels.stake(t), [self.names[e] for e in t.entrants]) for t in tables]
            event = replace(
                event,
                fields={**event.fields, number: event.active},
                meetings=(*event.meetings, *(Meeting(number, each) for each in tables)),
            )


def figure(value: Fraction) -> str:
    return number_format(f"{float(round(value, 2)):.2f}".rstrip("0").rstrip("."))
