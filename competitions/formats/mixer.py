"""The mixer: everyone plays in every round, with as few repeat meetings as can be found."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, cycle, islice

from competitions.formats.event import Event, Table
from competitions.formats.finite_fields import shift_for
from competitions.formats.format import Progress
from competitions.formats.open_draw import OpenDraw
from competitions.formats.round_robin import round_robin
from competitions.formats.rounds import Round
from games.dice import Dice

WORK = 4_000_000
"""The search's budget, in steps rather than time, so that a seed always gives the same draw."""
LIVE_WORK = 400_000
"""A smaller budget, for a draw that a class is waiting for."""
SEATS_A_STEP = 6

Plan = list[list[list[int]]]
"""By round and table, the entrants, counted from 0."""


class Mixer(OpenDraw):
    """Follows one plan for all the rounds. Once anyone is absent, withdraws or enters late, each
    round is searched for separately."""

    def tables(
        self, event: Event, number: int, here: frozenset[int], progress: Progress
    ) -> list[Table]:
        playing = [each for each in event.order if each in here]
        if len(playing) < 2:
            return [*(Table((each,), "bye") for each in playing), *self.excused(event, here)]
        seated = sum(len(each.table.entrants) for each in event.within("league"))
        if playing == event.starters == event.order and seated == len(playing) * (number - 1):
            plan = _planned(len(playing), event.table_size, event.rounds, event.seed)
            tables = [[each - 1 for each in table] for table in plan[number - 1].tables]
        else:
            index = {entrant: n for n, entrant in enumerate(playing)}
            pairs = (pair for pair in event.met("league").elements() if pair <= here)
            before = [[index[each] for each in pair] for pair in pairs]
            dice = Dice("mixer", event.seed, number)
            order, count = dice.shuffled(index.values()), -(-len(playing) // event.table_size)
            start = [[order[first::count] for first in range(count)]]
            (tables,) = _Search(start, len(playing), dice, before).best(LIVE_WORK)
        # Seeds take turns at going first.
        turned = (each[number % len(each) :] + each[: number % len(each)] for each in tables)
        drawn = [Table(tuple(playing[n] for n in table)) for table in turned]
        return [*drawn, *self.excused(event, here)]


@lru_cache(maxsize=16)
def _planned(entrants: int, table_size: int, rounds: int, seed: str) -> list[Round]:
    return mixer(entrants, table_size, rounds, seed, LIVE_WORK)


def mixer(
    entrants: int, table_size: int, rounds: int, seed: str = "", work: int = WORK
) -> list[Round]:
    """Plans all the rounds for entrants numbered from 1. Tables differ in size by one at most, and
    only tables of two ever need a bye."""
    dice = Dice("mixer", seed)
    names = dice.shuffled(range(1, entrants + 1))
    if table_size == 2:
        return [
            Round(
                tuple(tuple(names[each - 1] for each in table) for table in drawn.tables),
                tuple(names[each - 1] for each in drawn.byes),
            )
            for drawn in islice(cycle(round_robin(entrants)), rounds)
        ]
    plan = _Search(_rotation(entrants, table_size, rounds, dice), entrants, dice).best(work)
    return [
        Round(tuple(sorted(tuple(sorted(names[each] for each in table)) for table in tables)))
        for tables in plan
    ]


def repeat_meetings(rounds: list[Round]) -> int:
    """Counts the times that two entrants meet after their first meeting."""
    tables = (sorted(table) for each in rounds for table in each.tables)
    met = Counter(pair for table in tables for pair in combinations(table, 2))
    return met.total() - len(met)


def _rotation(entrants: int, table_size: int, rounds: int, dice: Dice) -> Plan:
    """The search's starting plan: each table's nth seat moves on by n tables a round. If the number
    of tables is a prime power, nobody meets twice for as many rounds as there are tables."""
    count = -(-entrants // table_size)
    chairs, shift = -(-entrants // count), shift_for(count)
    plan: Plan = []
    for number in range(min(rounds, count) if chairs <= count else 0):
        plan.append([[] for _ in range(count)])
        for entrant in range(entrants):
            chair, table = divmod(entrant, count)
            plan[-1][shift(table, chair, number)].append(entrant)
    if len(plan) < rounds and chairs == count and count * count - entrants < 2:
        # Those who had the same chair have not met yet.
        plan.append([list(range(n, min(n + count, entrants))) for n in range(0, entrants, count)])
    while len(plan) < rounds:
        order = dice.shuffled(range(entrants))
        plan.append([order[first::count] for first in range(count)])
    return plan


class _Search:
    """Tabu search: swaps two entrants in a round, and for a while does not swap them back."""

    def __init__(
        self, plan: Plan, entrants: int, dice: Dice, before: Iterable[list[int]] = ()
    ) -> None:
        """`before` has the tables that were played already, and cannot change."""
        self._plan, self._dice = plan, dice
        self._met = [[0] * entrants for _ in range(entrants)]
        self._tabu: dict[tuple[int, int, int], int] = {}
        self._spent = 0
        self._cost = 0
        self._count(before)
        unavoidable = self._cost
        self._count(table for tables in plan for table in tables)
        pairs = entrants * (entrants - 1) // 2
        each, spare = divmod(sum(map(sum, self._met)) // 2, pairs)
        self._floor = max(unavoidable, pairs * each * (each - 1) // 2 + spare * each)

    def _count(self, tables: Iterable[list[int]]) -> None:
        for a, b in (pair for table in tables for pair in combinations(table, 2)):
            # A third meeting costs more than a second, so the repeats that remain are spread out.
            self._cost += self._met[a][b]
            self._met[a][b] += 1
            self._met[b][a] += 1

    def best(self, work: int) -> Plan:
        least, best, step = self._cost, self._copy(), 0
        while least > self._floor and self._spent < work:
            step += 1
            self._swap(step, least)
            if self._cost < least:
                least, best = self._cost, self._copy()
        return best

    def _copy(self) -> Plan:
        self._spent += len(self._plan) * len(self._met) // 8
        return [[list(table) for table in tables] for tables in self._plan]

    def _swap(self, step: int, least: int) -> None:
        met, dice = self._met, self._dice
        repeating = [
            (number, table, a)
            for number, tables in enumerate(self._plan)
            for table in tables
            for a in table
            if max(map(met[a].__getitem__, table)) > 1
        ]
        self._spent += len(self._plan) * len(met)
        swaps = []
        for number, table, a in dice.sample(repeating, min(SEATS_A_STEP, len(repeating))):
            self._spent += len(met)
            ours = met[a].__getitem__
            leaving = sum(map(ours, table)) - len(table) + 1
            for other in self._plan[number]:
                if other is table:
                    continue
                arriving = sum(map(ours, other)) - leaving + len(other) - 1
                for b in other:
                    theirs = met[b].__getitem__
                    change = (
                        arriving + sum(map(theirs, table)) - sum(map(theirs, other)) - 2 * ours(b)
                    )
                    free = self._tabu.get((number, min(a, b), max(a, b)), 0) < step
                    if free or self._cost + change < least:
                        swaps.append((change, number, table, a, other, b))
        if swaps:
            lowest = min(swap[0] for swap in swaps)
            change, number, table, a, other, b = dice.pick([s for s in swaps if s[0] == lowest])
            self._reseat(table, a, b)
            self._reseat(other, b, a)
            self._cost += change
            self._tabu[number, min(a, b), max(a, b)] = step + 4 + dice.below(12)

    def _reseat(self, table: list[int], leaves: int, comes: int) -> None:
        table.remove(leaves)
        for each in table:
            for entrant, change in ((leaves, -1), (comes, 1)):
                self._met[entrant][each] += change
                self._met[each][entrant] += change
        table.append(comes)
