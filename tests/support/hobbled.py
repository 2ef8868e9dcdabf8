"""The `oyclass` command, with faults that environment variables switch on.

- COMMIT_MS: every commit takes this much longer, as on a slow disk.
- BROKEN_GAME: every move in the game with this slug raises an exception.
- ENDED_ELSEWHERE: every match is ended, as if by another process, just as its table is loaded.
- STOPPED_EARLY: the server gets SIGTERM just as it forks.
- MOST_SOCKETS: as on Windows, child processes are spawned, and only this many sockets fit.
"""

import os
import signal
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
    from competitions.live import host
    from competitions.matches.ending import Ending

    replay = host.replay
    host.replay = lambda match: Ending(match).write() or replay(match)


def as_on_windows(most):
    os.environ["DJANGO_SETTINGS_MODULE"] = "oyclass.settings"
    django.setup()
    from oyclass.management.commands import serve
    from oyclass.serving import child

    child.START_METHOD, serve._most_sockets = "spawn", lambda: most


def stop_if_serving():
    if callable(signal.getsignal(signal.SIGTERM)):
        signal.raise_signal(signal.SIGTERM)


if __name__ == "__main__":
    if os.environ.get("STOPPED_EARLY"):
        os.register_at_fork(after_in_parent=stop_if_serving)
    if most := int(os.environ.get("MOST_SOCKETS", 0)):
        as_on_windows(most)
    if os.environ.get("ENDED_ELSEWHERE"):
        end_matches_elsewhere()
    if ms := int(os.environ.get("COMMIT_MS", 0)):
        slow_commits(ms / 1000)
    if slug := os.environ.get("BROKEN_GAME"):
        break_game(GAMES[slug])
    main()
