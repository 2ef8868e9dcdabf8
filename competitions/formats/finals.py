"""Seeding the finals that follow groups, so that a group's two can meet only for the title."""

from collections.abc import Sequence

from competitions.formats.knockout import bracket


def seed_finals(
    winners: Sequence[int], seconds: Sequence[int], groups: Sequence[Sequence[int]]
) -> list[int]:
    """The seeds in order: the winners, then each runner-up in the opposite half to its winner.

    Each argument has one item for each group. A reserve, who replaces a qualifier that never came,
    is listed in that qualifier's position.
    """
    count = len(groups)
    group_of = {entrant: number for number, group in enumerate(groups) for entrant in group}
    reserves = {e for each in (winners, seconds) for n, e in enumerate(each) if group_of[e] != n}
    # Byes go to the top seeds, which a reserve has not earned.
    pairs = sorted(zip(winners, seconds, strict=True), key=lambda pair: pair[0] in reserves)
    slots = [seed - 1 for seed in bracket(2 * count)]
    on_top = {seed: place < len(slots) // 2 for place, seed in enumerate(slots)}
    opponent = {seed: slots[place ^ 1] for place, seed in enumerate(slots)}

    # Seeds 1 and 2 are in opposite halves, as are 3 and 4 and so on, so there is a slot for each.
    # The last group was dealt the strongest runner-up, so it takes the best slot.
    seeds, left = [winner for winner, _ in pairs], list(reversed(range(count)))
    for seed in range(count, 2 * count):
        left.remove(chosen := next(n for n in left if on_top[n] != on_top[seed]))
        seeds.append(pairs[chosen][1])

    def clashes(seed: int, entrant: int) -> bool:
        return opponent[seed] < len(seeds) and group_of[seeds[opponent[seed]]] == group_of[entrant]

    def can_swap(a: int, b: int) -> bool:
        like = min(a, b) >= count and on_top[a] == on_top[b]
        free = like or reserves.issuperset((seeds[a], seeds[b]))
        return free and b != opponent[a] and not (clashes(a, seeds[b]) or clashes(b, seeds[a]))

    # A reserve is a third qualifier from its group, so it may have been drawn against one of the
    # other two. Swap it away if possible.
    from_last = range(len(seeds))[::-1]
    for a in (seed for seed in from_last if clashes(seed, seeds[seed])):
        b = next((other for other in from_last if can_swap(a, other)), a)
        seeds[a], seeds[b] = seeds[b], seeds[a]
    return seeds
