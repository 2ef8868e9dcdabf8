"""Equal hands: different cards for every seat, all solvable and equally hard."""

from collections import defaultdict
from collections.abc import Sequence

from games.cards import Face
from games.dice import Dice
from games.numbers.solver import Solver
from games.numbers.sums import Number, size, without_powers
from games.race.sums import SumRaceRules

MOST_DRAWS = 1500
TRIAL_DRAWS = 12
"""A target is given up if none of the first this many hands can make it."""
MOST_CARDS_COUNTED = 3
"""Counting every answer of four cards would take seconds for a class, so it is not offered."""
WORK = 1500
"""The solver's budget for one hand, in steps."""
WHOLE_WORK = 40_000
"""The solver's budget for a whole deal, since other tables wait while it is made."""


def equal_hands(
    rules: SumRaceRules,
    deck: Sequence[Face],
    target: Number,
    count: int,
    dice: Dice,
    planted: Sequence[Face] = (),
) -> list[list[Face]] | None:
    """`count` equally hard hands that all hold the `planted` cards, or None if none is found.

    Equal hands have the same size of shortest answer, as many sets of numbers of that size, and the
    same size of longest answer, leaving powers aside. Random hands are grouped by those measures
    until one group is large enough, which favours the commonest kind of hand.
    """
    alike: dict[tuple[int, int], list[tuple[list[Face], Solver]]] = defaultdict(list)
    equal: dict[tuple[int, ...], list[list[Face]]] = defaultdict(list)
    seen: set[tuple[int, ...]] = set()
    spent = 0
    measuring: set[tuple[int, int]] = set()

    def measure_longest(kind: tuple[int, int]) -> None:
        nonlocal spent
        # The longest answer is slow to find, so measure it only for a group that may be used.
        for hand, solver in alike.pop(kind):
            if equal and spent > 2 * WHOLE_WORK:
                break
            before = solver.spent
            longest = solver.longest(rules.fewest_cards)
            spent += solver.spent - before
            if longest is not None and not solver.gave_up:
                equal[(*kind, size(longest))].append(hand)

    for draw in range(MOST_DRAWS):
        if spent > WHOLE_WORK:
            break
        if draw == TRIAL_DRAWS and not (alike or equal):
            return None
        hand = [*planted, *dice.sample(deck, rules.hand - len(planted))]
        values = tuple(sorted(face.value for face in hand))
        if values in seen:
            continue
        seen.add(values)
        solver = Solver(values, target, without_powers(rules.operations), WORK)
        kind = _shortest_answers(solver, rules)
        spent += solver.spent
        if kind is None:
            continue
        alike[kind].append((hand, solver))
        if kind in measuring or len(alike[kind]) >= count:
            measuring.add(kind)
            measure_longest(kind)
            if any(len(hands) >= count for hands in equal.values()):
                break
    if alike and not any(len(hands) >= count for hands in equal.values()):
        measure_longest(max(alike, key=lambda kind: len(alike[kind])))
    if not equal:
        return None
    # A tiny deck, or a long search, may give too few such hands. Then some are dealt twice.
    hands = max(equal.values(), key=len)
    return [dice.shuffled(hands[seat % len(hands)]) for seat in range(count)]


def _shortest_answers(solver: Solver, rules: SumRaceRules) -> tuple[int, int] | None:
    """The shortest answer's size, and how many sets of numbers have one that short."""
    for cards in range(rules.fewest_cards, MOST_CARDS_COUNTED + 1):
        found = sum(1 for _ in solver.all_of_size(cards))
        if solver.gave_up:
            return None
        if found:
            return cards, found
    return None
