"""Times finding an answer to show to each seat that missed a round.

    uv run python -m tests.benchmarks.stuck

All 15 seats of a Bonus pass in every round, at three grades and on both fields. It prints the
processor time that this adds to a move and to a round's end, which the server spends on its event
loop. It also prints the search's time, which the server spends on another thread after it has sent
the round's result.
"""

from statistics import median
from time import process_time

from games.game import Seating
from games.inputs import Play, Press, Tick
from games.registry import GAMES
from games.stuck.watch import Watch

SEATS, ROUNDS = 15, 20


def measure(slug, grade, field):
    """Every seat passes in every round, which is the most that there can be to do."""
    game = GAMES[slug]
    options = {"field": field, "practice": False, "rounds": ROUNDS, "equal_hands": False}
    state = game.start(game.rules.resolve({**game.presets[grade], **options}), Seating(SEATS), slug)
    watch, moves, ends, searches = Watch(game), [], [], []
    while len(searches) < ROUNDS:
        passing = len(game.done(state)) if state.phase == "play" else None
        given = Tick(game.deadline(state))
        if passing is not None:
            given = Play(state.since + 1000, passing, Press(state.cue, "pass"))
        step = game.apply(state, given)
        started = process_time()
        watch.marked(given, step.events)
        watch.note(state, given, step)
        (ends if watch.unsolved else moves).append(process_time() - started)
        state = step.state
        if watch.unsolved:
            started = process_time()
            watch.settle(watch.search())
            searches.append(process_time() - started)
    times = (median(moves), median(ends), median(searches), max(searches))
    print(f"{slug:<16}{grade:<3}{field:<7}", *(f"{each * 1000:9.3f}" for each in times))


if __name__ == "__main__":
    print("Milliseconds: a move; a round's end; the search for 15 seats, median and longest")
    for slug in ("educator-bonus", "spelling-bonus"):
        for grade in "K26":
            for field in ("level", "open"):
                measure(slug, grade, field)
