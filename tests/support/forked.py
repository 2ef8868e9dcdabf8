"""A server with clocks that a test can step, forked from a process that has already imported it.

Importing is most of what starting a server costs, and the tests start about a hundred.
"""

import multiprocessing
import os
import sys
from importlib import import_module
from itertools import cycle
from multiprocessing import forkserver
from unittest.mock import patch

from tests.support.server import Server

STEPPED = "tests.support.stepped"
ORIGINS = (forkserver.ForkServer(), forkserver.ForkServer())
"""Restarts alternate between two fork servers, so no import-time state survives a restart.

Each starts when it is first used.
"""


class ForkedServer(Server):
    """Every one in this process gets the data folder and environment of the first."""

    def __init__(self, data, env):
        super().__init__(data, env=env, command=[sys.executable, "-m", STEPPED])
        self._origins = cycle(ORIGINS)

    def _launch(self):
        with patch.dict(os.environ, self._env, clear=True):
            return _Fork(next(self._origins), self._command[2:], self._log)


class _Fork:
    """As much of `Popen` as `Server` uses."""

    def __init__(self, origin, argv, log):
        context = multiprocessing.get_context("forkserver")
        origin.set_forkserver_preload([__name__, STEPPED, "tests.support.warmed"])
        self._process = context.Process(target=_serve, args=(argv, log, os.environ["STEPS_FILE"]))
        with patch.object(forkserver, "connect_to_new_process", origin.connect_to_new_process):
            self._process.start()
        self.pid = self._process.pid
        self.kill, self.wait = self._process.kill, self._process.join

    def poll(self):
        return self._process.exitcode


def _serve(argv, log, steps):
    with log.open("a") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    sys.argv, os.environ["STEPS_FILE"] = argv, steps
    import_module(STEPPED).run()
