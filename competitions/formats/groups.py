"""Groups of about four, whose best two each go on to a knockout."""

from collections import defaultdict

from competitions.formats.event import Event, Table
from competitions.formats.finals import seed_finals
from competitions.formats.format import Format, Progress, Prospect
from competitions.formats.knockout import UNKNOWN, Bracket
from competitions.formats.round_robin import League
from competitions.formats.standings import Scorebook, Standing, rank, rank_players, stacked

GROUP_SIZE = 4
QUALIFY = 2


class Groups(Format):
    """Each group plays a round robin. A late entrant joins the smallest group, or plays friendlies
    once the finals are drawn.

    A qualifier who missed the whole group stage gives their place to a reserve. If there is no
    reserve, they keep it, and their opponent can win by forfeit.
    """

    counts_meetings = True

    def groups(self, event: Event) -> list[list[int]]:
        """Deals the seeds in snake order, so that the groups are about equally strong."""
        count = max(1, round(len(event.starters) / GROUP_SIZE))
        finals = min((each.round for each in event.within("places")), default=None)
        groups: list[list[int]] = [[] for _ in range(count)]
        for place, entrant in enumerate((event.before(finals) if finals else event).order):
            lap, step = divmod(place, count)
            groups[-1 - step if lap % 2 else step].append(entrant)
        return groups

    def group_standings(self, event: Event) -> list[list[Standing]]:
        book = Scorebook(event.within("group"))
        ranked = rank if self._admits_absent(event) else rank_players
        return [ranked(group, book, event.tie_breaks) for group in self.groups(event)]

    def _admits_absent(self, event: Event) -> bool:
        return bool(event.admits_absent) and self.first_final(event) in event.admits_absent

    def _leagues(self, event: Event) -> list[League]:
        by_first = defaultdict(list)
        for each in event.within("group"):
            by_first[each.table.entrants[0]].append(each)
        return [
            League(group, (each for entrant in group for each in by_first[entrant]), double=False)
            for group in self.groups(event)
        ]

    def first_final(self, event: Event) -> int:
        played = max((each.round for each in event.within("group")), default=0)
        return played + max(league.rounds_left() for league in self._leagues(event)) + 1

    def bracket(self, event: Event) -> Bracket:
        return self._bracket(event, self.group_standings(event))

    def _bracket(self, event: Event, tables: list[list[Standing]]) -> Bracket:
        first = self.first_final(event)
        size = QUALIFY * len(tables)
        if not self._groups_are_over(event):
            return Bracket(event, [UNKNOWN] * size, size, first)
        # A withdrawn entrant qualifies only if their group has nobody else.
        left = event.before(first).withdrawn
        best = [sorted((s.entrant for s in table), key=left.__contains__) for table in tables]
        through = [each[place] for place in range(QUALIFY) for each in best]
        if not self._admits_absent(event):
            came = event.attended("group")
            reserves = (e for e in _reserves(tables, through) if e not in left)
            through = [each if each in came else next(reserves, each) for each in through]
        winners, seconds = through[: len(tables)], through[len(tables) :]
        if first in event.ignores_halves:
            turn = len(tables) % 2
            return Bracket(event, [*winners, *seconds[turn:], *seconds[:turn]], size, first)
        return Bracket(event, seed_finals(winners, seconds, best), size, first)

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
        """The finalists, then the groups' thirds, then their fourths, each set by mean points."""
        book = Scorebook(event.within("group", "places"))
        tables = self.group_standings(event)
        places = sorted({each.place for table in tables for each in table})
        levels = [[s.entrant for t in tables for s in t if s.place == place] for place in places]
        finals = self._bracket(event, tables)
        below = [*(rank(level, book, ("mean",)) for level in levels), rank(event.order, book, ())]
        return finals.final_places(stacked(finals.standings(book), *below))

    def prospects(self, event: Event) -> dict[int, Prospect]:
        if self._groups_are_over(event):
            return super().prospects(event) | self.bracket(event).prospects()
        tables = enumerate(self.group_standings(event), 1)
        return {s.entrant: Prospect(s.place, s.place, n) for n, table in tables for s in table}

    def _groups_are_over(self, event: Event) -> bool:
        pending = any(each.state == "pending" for each in event.within("group"))
        return not pending and event.drawn >= self.first_final(event) - 1

    def needs_results(self, event: Event, number: int) -> bool:
        return number >= self.first_final(event)


def _reserves(tables: list[list[Standing]], through: list[int]) -> list[int]:
    """Entrants who played but did not qualify, best first. They replace absent qualifiers."""
    rest = (s for table in tables for s in table if s.played and s.entrant not in through)
    return [s.entrant for s in sorted(rest, key=lambda s: (s.place, -s.figures["mean"]))]
