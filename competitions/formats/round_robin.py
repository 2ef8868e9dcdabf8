"""Everyone meets everyone, in the order of the Berger tables."""

from competitions.formats.rounds import Round


def round_robin(entrants: int, double: bool = False) -> list[Round]:
    """The first of each pair goes first. In a double, the second cycle swaps them."""
    size = entrants + entrants % 2
    cycle = [_berger(size, number) for number in range(size - 1)]
    if double:
        back = [[(second, first) for first, second in pairs] for pairs in cycle]
        # With its last two rounds swapped, nobody goes first three times running.
        cycle = [*cycle[:-2], *reversed(cycle[-2:]), *back]
    return [Round.of_pairs(pairs, entrants) for pairs in cycle]


def _berger(size: int, number: int) -> list[tuple[int, int]]:
    """The last seed stays put, while the others turn half a circle each round."""
    circle, half = size - 1, size // 2
    lead = number * half % circle
    pairs = [((lead + n) % circle + 1, (lead - n) % circle + 1) for n in range(1, half)]
    return [(size, lead + 1) if number % 2 else (lead + 1, size), *pairs]
