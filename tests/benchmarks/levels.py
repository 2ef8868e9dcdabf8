"""The mean processor time to update a child's level, choose a question, and choose a pair's work.

    uv run python -m tests.benchmarks.levels

The level starts at grade 3, and has had 500 random answers before anything is timed.
"""

import random
import time

from games.dice import Dice
from games.levels.asking import CheckStart, next_question
from games.levels.model import Level
from games.levels.pools import ladder
from games.levels.work import work_for


def report(name, job, times):
    started = time.process_time()
    for number in range(times):
        job(number)
    print(f"{name:<48}{(time.process_time() - started) * 1000 / times:8.3f} ms")


def measure(subject):
    started = time.process_time()
    items = [each.name for each in ladder(subject)]
    print(f"{f'{subject}: first use':<48}{(time.process_time() - started) * 1000:8.3f} ms")
    dice, level = random.Random(1), Level.starting(subject, "3")
    answers = [(dice.choice(items), dice.random() < 0.75, 3000) for _ in range(20_000)]
    for answer in answers[:500]:
        level = level.after(*answer)
    report(f"{subject}: an update of a full state", lambda n: level.after(*answers[n]), 20_000)
    plan = CheckStart(level)
    report(f"{subject}: a question", lambda n: next_question(plan, (), level, (), Dice(n)), 500)
    report(f"{subject}: a pair's work", lambda n: work_for([level, level], seed=str(n)), 200)


if __name__ == "__main__":
    measure("arithmetic")
    measure("spelling")
