"""Times loading the dictionary, judging words, the bots' moves and equally hard letter hands.

    uv run python -m tests.benchmarks.words

Half of the judged words are real and half are shuffled. The bots' moves come from whole matches of
each letter game at grades K and 6, with a class list of eight words. All times are processor time,
except for loading and for the event loop's delay while eight Donkey Oaty tables think.
"""

import asyncio
import time
from functools import partial
from statistics import quantiles

import psutil

from competitions.live.thinking import think
from games.bots import STRENGTHS, plan
from games.dice import Dice
from games.game import Seating
from games.inputs import Tick
from games.registry import GAMES
from games.simulation import play_out, usual_seats
from games.views import Button, Viewer
from games.words.dictionary import english
from games.words.judges import judge_word
from games.words.lexicon import Lexicon, Vocabulary
from games.words.lines import complete
from games.words.meant import offers_for

WORD_GAMES = [game for game in GAMES.values() if game.skill in ("spelling", "alphabet")]
LIST = Vocabulary(listed=("because", "friend", "said", "people", "water", "again", "where", "many"))


def show(name, times):
    middle, high = (quantiles(times, n=100, method="inclusive")[n] for n in (49, 98))
    figures = f"median {middle:6.3f}, p99 {high:6.3f}, worst {max(times):7.3f} ms"
    print(f"{name:<44}{len(times):>7} runs, {figures}")


def report(name, jobs):
    times = []
    for job in jobs:
        started = time.thread_time()
        job()
        times.append((time.thread_time() - started) * 1000)
    show(name, times)


def load():
    process, started = psutil.Process(), time.perf_counter()
    before, words = process.memory_info().rss, Lexicon()
    words.prepare()
    words.fitting("c.t")
    offers_for("becuz", words)
    seconds, grown = time.perf_counter() - started, process.memory_info().rss - before
    print(f"Loading, with every index that a lesson uses: {seconds:.2f} s, {grown / 2**20:.0f} MB")


def situations(game, grade, matches):
    """Each view in which a bot has to search, with its rules."""
    for seed in map(str, range(matches)):
        rules = game.usual_rules(grade, int(seed) % len(game.variations)).knowing(LIST)
        seats = min(4, usual_seats(game))
        state = game.start(rules, Seating(seats), seed)
        for _, step in play_out(game, state, [STRENGTHS["hard"]] * seats, seed):
            for seat in range(seats):
                view = game.view(step.state, Viewer("seat", seat))
                if any(not isinstance(action, Button) for action in view.actions):
                    yield view, rules


async def lateness(jobs):
    """How late a 2 ms timer on the event loop runs, while eight tables think without a break."""

    async def table(number):
        for job in jobs[number::8]:
            await think(job)

    late, thinking = [], asyncio.gather(*map(table, range(8)))
    while not thinking.done():
        started = time.perf_counter()
        await asyncio.sleep(0.002)
        late.append((time.perf_counter() - started) * 1000 - 2)
    return late


def main():
    load()
    dice, rules = Dice("benchmark"), GAMES["slapspell"].rules.resolve({})
    real = dice.sample(english().accept, 5000)
    wrong = ["".join(dice.shuffled(word)) for word in real]
    report("Judging a word", [partial(judge_word, word, rules) for word in real + wrong])
    report("Did you mean", [partial(offers_for, word[:7], rules.words) for word in wrong[:500]])

    donkey = GAMES["donkey-oaty"]
    boards = {view.grid.rows for view, _ in situations(donkey, "6", 3)}
    lines = {line for rows in boards for line in (*rows, *map("".join, zip(*rows, strict=True)))}
    tried = [
        line[:place] + dice.pick("aeionrstlq") + line[place + 1 :]
        for line in sorted(lines)
        for place in range(2, 15)
        if line[place] == "."
    ]
    scattered = [
        "".join(dice.pick("." * 30 + "aeeionrstlcdqz") for _ in range(17)) for _ in range(5000)
    ]
    for name, each in (("from play, with a tile added", tried), ("of random tiles", scattered)):
        report(
            f"Judging a line {name}",
            [partial(complete, line, rules.words.fitting) for line in each],
        )

    jobs = []
    for game in WORD_GAMES:
        cases = [each for grade in "K6" for each in situations(game, grade, 5)]
        jobs = [partial(plan, game, *each, STRENGTHS["hard"], dice) for each in cases]
        report(f"A bot's move in {game.name}", jobs)
    show("The event loop's delay while they think", asyncio.run(lateness(jobs)))

    bonus = GAMES["spelling-bonus"]
    for seats in (14, 30):
        states = [bonus.start(bonus.usual_rules("3"), Seating(seats), str(n)) for n in range(100)]
        deals = [partial(bonus.apply, state, Tick(bonus.deadline(state))) for state in states]
        report(f"An equal deal of letters, {seats} pairs", deals)


if __name__ == "__main__":
    main()
