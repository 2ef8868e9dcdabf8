"""Swiss: each round pairs entrants with similar scores who have not met, by a maximum-weight
matching."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, groupby

from competitions.formats.event import Event, Table
from competitions.formats.format import Progress
from competitions.formats.open_draw import OpenDraw

BLOCK = 64
"""Matching takes cubic time, so a larger field is matched in blocks, down the standings."""
BYE = -1


class Swiss(OpenDraw):
    def tables(
        self, event: Event, number: int, here: frozenset[int], progress: Progress
    ) -> list[Table]:
        book, met = self.scorebook(event), event.met("league")
        points = {each: book.points(each) for each in event.order if each in here}
        ranked = sorted(points, key=points.__getitem__, reverse=True)
        byes = _unearned(event)
        if len(ranked) % 2:
            ranked = _with_room_for_a_bye(ranked, byes, number)
        firsts = Counter(each.table.entrants[0] for each in event.within("league"))
        tables = []
        blocks = _blocks([*ranked, *[BYE] * (len(ranked) % 2)], number)
        for done, block in enumerate(blocks, 1):
            for pair in _match(block, points, met, byes):
                seated = sorted(set(pair) - {BYE}, key=lambda e: (firsts[e], pair.index(e)))
                tables.append(Table(tuple(seated), "bye" if BYE in pair else "league"))
            progress(done / len(blocks))
        return [*sorted(tables, key=lambda each: each.part == "bye"), *self.excused(event, here)]


def _unearned(event: Event) -> Counter[int]:
    """A penalty for each entrant: the bye goes to someone with the lowest. As in FIDE's rules, a
    win by forfeit counts against them as well as an earlier bye, though a bye weighs more."""
    forfeits = (each for each in event.within("league") if each.state == "forfeit")
    barred = Counter({e for each in forfeits for e in each.table.entrants if each.mark(e).place})
    for each in event.within("bye"):
        barred[each.table.entrants[0]] += 2
    return barred


def _with_room_for_a_bye(ranked: list[int], byes: Counter[int], number: int) -> list[int]:
    """The bye is given in the last block, so this moves the entrant who is due it there."""
    due = min(reversed(ranked), key=byes.__getitem__)
    if due in _blocks([*ranked, BYE], number)[-1]:
        return ranked
    return [*(each for each in ranked if each != due), due]


def _blocks(ranked: list[int], number: int) -> list[list[int]]:
    """Splits the field into even-sized blocks, each more than twice the rounds played. By Dirac's
    theorem such a block can be paired with no rematch, so splitting never forces one."""
    pairs = len(ranked) // 2
    count = max(1, min(-(-len(ranked) // BLOCK), pairs // (number + 1)))
    return [ranked[n * pairs // count * 2 : (n + 1) * pairs // count * 2] for n in range(count)]


def _match(
    block: Sequence[int],
    points: Mapping[int, Fraction],
    met: Counter[frozenset[int]],
    byes: Counter[int],
) -> list[tuple[int, ...]]:
    """The pairing that has, in order of importance: the bye for one who is due it, the fewest
    rematches, the closest scores, and the top half of each score against its bottom half."""
    import networkx  # It takes longer to load than the rest of the server.

    halves = {each: int(2 * points[each]) for each in block if each != BYE}
    levels = [list(same) for _, same in groupby(halves, halves.__getitem__)]
    ideal = {each: len(level) // 2 for level in levels for each in level}
    lowest, size = min(halves.values(), default=0), len(block)
    # Each tier outweighs all that the tiers below it could add up to.
    gap = size**3
    rematch = gap * size * (max(halves.values(), default=0) - lowest + 1) ** 2
    second_bye = rematch * size * (max(met.values(), default=0) + 1) ** 2

    costs = {}
    for (i, a), (j, b) in combinations(enumerate(block), 2):
        if b == BYE:
            costs[i, j] = second_bye * byes[a] + gap * (halves[a] - lowest) ** 2 + (j - i) * size
            continue
        apart = j - i - (ideal[a] if halves[a] == halves[b] else 1)
        times = met[frozenset((a, b))]
        costs[i, j] = rematch * times**2 + gap * (halves[a] - halves[b]) ** 2 + apart**2
    graph: networkx.Graph[int] = networkx.Graph()
    dearest = max(costs.values(), default=0) + 1
    graph.add_weighted_edges_from((i, j, dearest - cost) for (i, j), cost in costs.items())
    pairs = networkx.max_weight_matching(graph, maxcardinality=True)
    return [tuple(block[n] for n in pair) for pair in sorted(map(sorted, pairs))]
