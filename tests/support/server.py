"""A real `oyclass serve` process on loopback."""

import mmap
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

ROOT = Path(__file__).parents[2]
OURS = ("DJANGO_", "DATABASE_", "REDIS_")
LOOPBACK = {"trust_env": False, "verify": False}
"""For httpx over plain HTTP. It would otherwise load every root certificate for each request."""
CLOCKS = ("wall", "monotonic")


def free_port():
    """A free port that no other test will be given while our server is starting.

    A connection that has just closed keeps the system from handing its port out for a minute.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()):
            probe.accept()[0].close()
        return probe.getsockname()[1]


def clean_env():
    """The environment for a child process, without the tests' own settings, database and Redis."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(OURS)}
    return kept | {"OYCLASS_NAME": "off"}  # No multicast on this computer's real networks.


def eventually(check, seconds=20):
    """Polls `check`, and returns its first true value. `seconds` only stops a hang."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def _is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    tls = None

    def __init__(self, data, *flags, env=None, command=None, cwd=ROOT):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = command or [sys.executable, "-m", "oyclass"]
        self._command = [*command, "serve", "--host", "127.0.0.1", "--port", str(self.port), *flags]
        self._env = clean_env() | {"OYCLASS_DATA_DIR": str(data)} | (env or {})
        self._cwd = cwd
        self._log = Path(tempfile.mkdtemp(dir=data)) / "output"
        self._steps = self._log.with_name("steps")
        self._env["STEPS_FILE"] = str(self._steps)
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def output(self):
        return self._log.read_text()

    def printed(self, pattern):
        return re.findall(pattern, self.output)[-1]

    def start(self):
        self._steps.write_bytes(bytes(16))
        self.process = self._launch()
        try:
            eventually(self._healthy, 120)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        """SIGKILL: the server gets no chance to tidy up. Its children must end by themselves."""
        children = self.children().values()
        self.process.kill()
        self.process.wait()
        eventually(lambda: not any(map(_is_running, children)))

    def children(self):
        """The pid of each running child process, by role, such as "pages" or "jobs"."""
        found = {}
        with suppress(psutil.NoSuchProcess):
            for each in psutil.Process(self.process.pid).children():
                with suppress(psutil.NoSuchProcess):
                    if each.name().startswith("oyclass-") and _is_running(each.pid):
                        found[each.name().removeprefix("oyclass-")] = each.pid
        return found

    def signal(self, number):
        for pid in (self.process.pid, *self.children().values()):
            os.kill(pid, number)

    def step(self, clock, seconds):
        """Moves the "wall" or "monotonic" clock. The server must run through `stepped.py`."""
        with self._steps.open("r+b") as file:
            memoryview(mmap.mmap(file.fileno(), 0)).cast("d")[CLOCKS.index(clock)] += seconds

    def _launch(self):
        with self._log.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            return subprocess.Popen(self._command, env=self._env, cwd=self._cwd, **streams)

    def _healthy(self):
        assert self.process.poll() is None, self.output
        try:
            socket.create_connection(("127.0.0.1", self.port), 1).close()
            # That connection may have reached only the server's check that its port is free.
            answer = httpx.get(f"{self.url}/healthz", timeout=30, **LOOPBACK)
        except (OSError, httpx.NetworkError):
            return False
        return answer.status_code == 200


def read_apart(path):
    """Reads a file in another process, since closing a database's file here drops
    SQLite's locks.
    """
    script = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
    return subprocess.check_output([sys.executable, "-S", "-c", script, path])
