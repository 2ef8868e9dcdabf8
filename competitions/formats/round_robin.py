"""Round robin: everyone meets everyone, in the order of the Berger tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from competitions.formats.event import Event, Meeting, Table
from competitions.formats.format import Format, Progress
from competitions.formats.rounds import Round
from competitions.formats.standings import Scorebook, Standing, rank_players


class RoundRobin(Format):
    counts_meetings = True

    def rounds(self, event: Event) -> int:
        return event.drawn + self._league(event).rounds_left()

    def tables(
        self, event: Event, number: int, here: frozenset[int], progress: Progress
    ) -> list[Table]:
        return [Table(pair) for pair in self._league(event).next_round()]

    def standings(self, event: Event) -> list[Standing]:
        return rank_players(event.order, Scorebook(event.within("league")), event.tie_breaks)

    def _league(self, event: Event) -> "League":
        # Everyone plays at least twice.
        double = event.double or len(event.starters) == 2
        return League(event.order, event.within("league"), double)


class League:
    """Tracks which games of a round robin are still to be drawn."""

    def __init__(self, entrants: Sequence[int], meetings: Iterable[Meeting], double: bool) -> None:
        self._entrants, self._double = entrants, double
        ours = set(entrants)
        tables = (each.table.entrants for each in meetings)
        self._drawn = Counter(frozenset(pair) for pair in tables if pair[0] in ours)

    def rounds_left(self) -> int:
        """Exact, except that after a late entry the draw may need one or two more."""
        count = len(self._entrants)
        had = Counter(e for pair, times in self._drawn.items() for e in [*pair] * times)
        owed = [(count - 1) * (1 + self._double) - had[each] for each in self._entrants]
        return max(*owed, -(-sum(owed) // (count // 2 * 2))) if count > 1 else 0

    def next_round(self) -> list[tuple[int, int]]:
        """The earliest undrawn games that share no entrant. With no late entry, this is the next
        round of the Berger tables."""
        drawn, free, pairs = self._drawn.copy(), set(self._entrants), []
        for planned in _rounds(len(self._entrants), self._double):
            for first, second in planned.tables:
                pair = (self._entrants[first - 1], self._entrants[second - 1])
                if drawn[frozenset(pair)]:
                    drawn[frozenset(pair)] -= 1
                elif free.issuperset(pair):
                    free.difference_update(pair)
                    pairs.append(pair)
            if len(free) < 2:
                break
        return pairs


def round_robin(entrants: int, double: bool = False) -> list[Round]:
    """The first of each pair goes first. In a double, the second cycle swaps them."""
    return list(_rounds(entrants, double))


def _rounds(entrants: int, double: bool) -> Iterator[Round]:
    """Yields the rounds lazily, since a draw seldom needs more than the next one."""
    size = entrants + entrants % 2
    cycle = list(range(size - 1))
    # With its last two rounds swapped, nobody goes first three times running.
    for number in [*cycle[:-2], *reversed(cycle[-2:])] if double else cycle:
        yield Round.of_pairs(_berger(size, number), entrants)
    for number in cycle if double else ():
        yield Round.of_pairs([pair[::-1] for pair in _berger(size, number)], entrants)


def _berger(size: int, number: int) -> list[tuple[int, int]]:
    """The last seed stays put, while the others turn half a circle each round."""
    circle, half = size - 1, size // 2
    lead = number * half % circle
    pairs = [((lead + n) % circle + 1, (lead - n) % circle + 1) for n in range(1, half)]
    return [(size, lead + 1) if number % 2 else (lead + 1, size), *pairs]
