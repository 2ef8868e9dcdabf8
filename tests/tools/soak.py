"""Many bot matches of every game, under random options and handicaps.

    uv run python -m tests.tools.soak [MATCHES] [SLUG...]

It plays 1,000 of each by default, with no time limit except in games that can go round for ever. It
prints what ended them, and the processor time of the slowest step with its bots' thinking. It fails
if a bot plays a word that its grade would not know.
"""

import sys
import time
from collections import Counter
from dataclasses import replace

from games.bots import STRENGTHS
from games.dice import Dice
from games.registry import GAMES
from games.simulation import play_out
from tests.games.random_play import CYCLING, opening, stray_words, survive_nonsense

NONSENSE_EVERY = 10


def soak(slug, matches):
    game, endings, slowest = GAMES[slug], Counter(), 0
    for number in range(matches):
        dice = Dice("soak", slug, number)
        seats = game.min_seats + number % (game.max_seats - game.min_seats + 1)
        state = opening(slug, seats, number)
        state = state if slug in CYCLING else replace(state, limit=None)
        strengths = [dice.pick(list(STRENGTHS.values())) for _ in range(seats)]
        last = time.process_time()
        for given, step in play_out(game, state, strengths, str(number)):
            now = time.process_time()
            state, slowest, last = step.state, max(slowest, now - last), now
            assert not list(stray_words([(given, step)]))
        endings[game.outcome(state).ended_by] += 1
        if number % NONSENSE_EVERY == 0:
            assert game.outcome(survive_nonsense(slug, seats, number)[0])
    print(f"{slug:<16}{dict(endings)}, slowest step {slowest * 1000:.0f} ms", flush=True)


if __name__ == "__main__":
    for each in sys.argv[2:] or GAMES:
        soak(each, int(sys.argv[1]) if sys.argv[1:] else 1000)
