"""A whole install on loopback.

The small one is one server on SQLite. The big one is laid out as in deploy/: nginx, two servers, a
worker, a beat, PostgreSQL and Redis.
"""

import os
import ssl
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.support.server import ROOT, Server, clean_env, free_port
from tests.support.services import Nginx, Process, postgres_and_redis


class Install(ExitStack):
    def __init__(self, big=False, command=None, env=None):
        super().__init__()
        self.big, self._command, self._env = big, command, env or {}

    def __enter__(self):
        super().__enter__()
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _start(self):
        self.data = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="oyclass-")))
        self.env = {"OYCLASS_DATA_DIR": str(self.data), "DATABASE_URL": "", "REDIS_URL": ""}
        self.tls, self.others = None, []
        if self.big:
            self.postgres, self.redis = self.enter_context(postgres_and_redis())
            port = free_port()
            self.url = f"https://127.0.0.1:{port}"
            self.env |= {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
            self.env |= {"OYCLASS_URL": self.url, "OYCLASS_BEHIND_PROXY": "1"}
            self.env |= {"OYCLASS_LOG_FORMAT": "json"}
        self.servers = [
            self.enter_context(Server(self.data, env=self.env | self._env, command=self._command))
            for _ in range(2 if self.big else 1)
        ]
        if not self.big:
            self.url = self.servers[0].url
            return
        self.worker, self.beat = self.others = [
            self.enter_context(
                Process(
                    [sys.executable, "-m", "oyclass", job],
                    self.data,
                    env=self._whole_env(),
                    cwd=ROOT,
                )
            )
            for job in ("worker", "beat")
        ]
        self.nginx = self.enter_context(Nginx(self.data, port, [s.port for s in self.servers]))
        self.tls = ssl.create_default_context(cafile=self.nginx.certificate)

    def _whole_env(self):
        return clean_env() | self.env

    def set_django_up(self):
        """Points this process's Django at the install's database."""
        import django

        os.environ.update(self.env, DJANGO_SETTINGS_MODULE="oyclass.settings")
        os.environ.update(DJANGO_ALLOW_ASYNC_UNSAFE="1")
        django.setup()
        from django.db import connection

        if self.big:
            self.callback(connection.close_pool)

    @property
    def output(self):
        return "".join(each.output for each in (*self.servers, *self.others))
