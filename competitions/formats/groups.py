"""Groups of about four, whose best two each go on to a knockout."""

from competitions.formats.event import Event, Table
from competitions.formats.format import Format, Progress
from competitions.formats.knockout import UNKNOWN, Bracket
from competitions.formats.round_robin import League
from competitions.formats.standings import Scorebook, Standing, rank, stacked

GROUP_SIZE = 4
QUALIFY = 2


class Groups(Format):
    """A late entrant joins the smallest group, or once the finals are drawn plays friendlies."""

    def groups(self, event: Event) -> list[list[int]]:
        """Seeds are dealt to and fro, so that the groups are about as strong."""
        count = max(1, round(len(event.starters) / GROUP_SIZE))
        finals = min((each.round for each in event.within("places")), default=None)
        groups: list[list[int]] = [[] for _ in range(count)]
        for place, entrant in enumerate((event.before(finals) if finals else event).order):
            lap, step = divmod(place, count)
            groups[-1 - step if lap % 2 else step].append(entrant)
        return groups

    def group_standings(self, event: Event) -> list[list[Standing]]:
        book = Scorebook(event.within("group"))
        return [rank(group, book, event.tie_breaks) for group in self.groups(event)]

    def _leagues(self, event: Event) -> list[League]:
        meetings = list(event.within("group"))
        return [League(group, meetings, double=False) for group in self.groups(event)]

    def first_final(self, event: Event) -> int:
        played = max((each.round for each in event.within("group")), default=0)
        return played + max(league.rounds_left() for league in self._leagues(event)) + 1

    def bracket(self, event: Event) -> Bracket:
        first, tables = self.first_final(event), self.group_standings(event)
        size = QUALIFY * len(tables)
        groups = list(event.within("group"))
        if event.drawn < first - 1 or any(each.state == "pending" for each in groups):
            return Bracket(event, [UNKNOWN] * size, size, first)
        # One who has withdrawn goes through only when their group has nobody else.
        left = event.before(first).withdrawn
        best = [sorted((s.entrant for s in table), key=left.__contains__) for table in tables]
        winners, seconds = [each[0] for each in best], [each[1] for each in best]
        # With an odd number of groups, one would otherwise have its own two meet at once.
        turn = len(tables) % 2
        return Bracket(event, [*winners, *seconds[turn:], *seconds[:turn]], size, first)

    def rounds(self, event: Event) -> int:
        return self.first_final(event) - 1 + (QUALIFY * len(self.groups(event)) - 1).bit_length()

    def tables(
        self, event: Event, number: int, here: frozenset[int], progress: Progress
    ) -> list[Table]:
        if self.needs_results(event, number):
            return self.bracket(event).tables(number)
        leagues = enumerate(self._leagues(event), 1)
        return [Table(pair, "group", (n,)) for n, each in leagues for pair in each.next_round()]

    def standings(self, event: Event) -> list[Standing]:
        """Below the finalists come the groups' thirds, and so on, each by their mean."""
        book = Scorebook(event.within("group", "places"))
        tables = self.group_standings(event)
        places = sorted({each.place for table in tables for each in table})
        levels = [[s.entrant for t in tables for s in t if s.place == place] for place in places]
        return stacked(
            self.bracket(event).standings(book),
            *(rank(level, book, ("mean",)) for level in levels),
            rank(event.order, book, ()),
        )

    def needs_results(self, event: Event, number: int) -> bool:
        return number >= self.first_final(event)
