"""Processor time and memory, over a server's processes and all of their descendants."""

import time
from collections import Counter
from contextlib import suppress

import psutil

COMMANDS = ("serve", "worker", "beat")


def processes_of(servers):
    """Yields each process with its name. The children of `serve` set their own names."""
    for server in servers:
        top = psutil.Process(server.process.pid)
        yield next(word for word in top.cmdline() if word in COMMANDS), top
        for each in top.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                yield each.name().removeprefix("oyclass-"), each


def megabytes(servers):
    """RSS counts a shared page in each process that has it, and PSS counts it once."""
    rss, pss = Counter(), 0
    for name, process in processes_of(servers):
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            rss[f"rss_mb_{name}"] += memory.rss >> 20
            pss += getattr(memory, "pss", memory.uss)
    return {"rss_mb": rss.total(), "pss_mb": pss >> 20} | rss


class Meter:
    """Measures the processor time used since it was made."""

    def __init__(self, servers):
        self._servers = servers
        self._before, self._started = self._read(), time.perf_counter()
        self._ours = time.process_time()

    def _read(self):
        seconds = Counter()
        for name, process in processes_of(self._servers):
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                seconds[name] += times.user + times.system
                # When a process ends, its parent inherits its time.
                seconds["ended"] += times.children_user + times.children_system
        return seconds

    def figures(self):
        used, elapsed = self._read(), time.perf_counter() - self._started
        used.subtract(self._before)
        return {
            "cpu_seconds": round(used.total(), 2),
            "cpu_seconds_by_process": {name: round(each, 2) for name, each in used.items()},
            "server_cores": round(used.total() / elapsed, 2),
            "generator_cores": round((time.process_time() - self._ours) / elapsed, 2),
        }
