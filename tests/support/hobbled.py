"""The `oyclass` command on a slow disk (COMMIT_MS), or with a bug in one game (BROKEN_GAME)."""

import os
import time

from django.db.backends.base.base import BaseDatabaseWrapper

from games.inputs import Play
from games.registry import GAMES
from oyclass.cli import main


def slow_commits(seconds):
    commit = BaseDatabaseWrapper._commit

    def slowly(connection):
        time.sleep(seconds)
        commit(connection)

    BaseDatabaseWrapper._commit = slowly


def break_game(game):
    apply = game.apply
    game.apply = lambda state, given: 1 / 0 if isinstance(given, Play) else apply(state, given)


if __name__ == "__main__":
    if ms := int(os.environ.get("COMMIT_MS", 0)):
        slow_commits(ms / 1000)
    if slug := os.environ.get("BROKEN_GAME"):
        break_game(GAMES[slug])
    main()
