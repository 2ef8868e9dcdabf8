"""The `oyclass` command on a slow disk (COMMIT_MS), with a bug in one game (BROKEN_GAME), or
with every match ended behind its back just as it lays the table (ENDED_ELSEWHERE)."""

import os
import time

import django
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


def end_matches_elsewhere():
    os.environ["DJANGO_SETTINGS_MODULE"] = "oyclass.settings"
    django.setup()
    from competitions.live import room
    from competitions.matches.starting import _end

    replay = room.replay
    room.replay = lambda match: _end(match) or replay(match)


if __name__ == "__main__":
    if os.environ.get("ENDED_ELSEWHERE"):
        end_matches_elsewhere()
    if ms := int(os.environ.get("COMMIT_MS", 0)):
        slow_commits(ms / 1000)
    if slug := os.environ.get("BROKEN_GAME"):
        break_game(GAMES[slug])
    main()
