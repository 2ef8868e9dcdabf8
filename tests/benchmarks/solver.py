"""The processor time of the number solver, a hint, and a deal of equally hard hands.

    uv run python -m tests.benchmarks.solver

Each solver and hint figure is from 1,000 random hands, and each deal's is from 100 first rounds of
Educator Bonus. These are not the slowest deals that the options allow. Those have both minus cards
and multiplying and dividing, and the slowest of 600 under random options took 0.4 s.
"""

import time
from functools import partial
from statistics import median

from games.dice import Dice
from games.game import Seating
from games.inputs import Tick
from games.numbers.moves import moves_for
from games.numbers.solver import Solver
from games.registry import GAMES
from games.views import BuildSum, Card, Message, Target, View, Zone


def report(name, jobs):
    times = []
    for job in jobs:
        started = time.thread_time()
        job()
        times.append((time.thread_time() - started) * 1000)
    print(f"{name:<58}median {median(times):6.2f} ms, worst {max(times):6.1f} ms")


def solve(values, target, operations):
    solver = Solver(values, target, operations)
    return solver.shortest(), solver.longest()


def hint(values, target, operations):
    """Through the path that a tap on Hint takes, from the view to the move."""
    hand = Zone("hand", tuple(Card(*each) for each in enumerate(values)))
    view = View("play", 1, 1, Message(""), target=Target(target, ()), zones=(hand,))
    return next(moves_for(BuildSum(operations, 2), view, Dice()), None)


def main():
    dice = Dice("benchmark")
    for operations, targets in (("+-", 17), ("+-*/", 33), ("+-*/", 145)):
        hands = [([dice.below(17) for _ in range(9)], dice.below(targets)) for _ in range(1000)]
        jobs = [partial(solve, *hand, operations) for hand in hands]
        report(f"Shortest and longest of nine cards, {operations}, targets to {targets - 1}", jobs)
    for operations, cards, targets in (
        ("+-*/", 4, 257),
        ("+-*/", 7, 257),
        ("+-*/", 9, 257),
        ("+-*/", 20, 257),
        ("+-*/^r", 9, 257),
    ):
        hands = [([dice.below(17) for _ in range(cards)], dice.below(targets)) for _ in range(1000)]
        jobs = [partial(hint, *hand, operations) for hand in hands]
        report(f"A hint from {cards} cards, {operations}, targets to {targets - 1}", jobs)
    game = GAMES["educator-bonus"]
    largest = {"hand": 12, "fewest_cards": 3}
    for grade, seats, options in (("2", 14, {}), ("6", 14, {}), ("6", 30, largest)):
        rules = game.rules.resolve({**game.presets[grade], **options})
        states = [game.start(rules, Seating(seats), str(seed)) for seed in range(100)]
        jobs = [partial(game.apply, state, Tick(game.deadline(state))) for state in states]
        report(f"Equal deal, grade {grade}, {seats} pairs, {rules.hand} cards", jobs)


if __name__ == "__main__":
    main()
