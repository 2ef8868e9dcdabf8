"""Runs private copies of PostgreSQL, Redis and nginx on loopback, in a temporary folder.

`python -m tests.support.services COMMAND...` runs a command with PostgreSQL and Redis.
"""

import grp
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.support.server import ROOT, eventually, free_port


def find(program):
    """Like `shutil.which`, but also looks where Debian keeps PostgreSQL's programs and nginx."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, versions)]
    return shutil.which(program, path=os.pathsep.join(folders))


def missing(needed=("initdb", "redis-server", "nginx", "openssl", "prlimit")):
    return [each for each in needed if not find(each)]


class Process:
    stop_signal = signal.SIGKILL

    def __init__(self, command, folder, port=None, **options):
        self._command, self._options, self.port = [*map(str, command)], options, port
        self._log = Path(tempfile.mkstemp(dir=folder, suffix=".log")[1])

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def output(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._options)
        eventually(self._is_up, 60)

    def kill(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def _is_up(self):
        assert self.process.poll() is None, self.output
        try:
            self.answer()
        except (OSError, psycopg.OperationalError):
            return False
        return True

    def answer(self):
        if self.port:
            socket.create_connection(("127.0.0.1", self.port), 1).close()


class Postgres(Process):
    stop_signal = signal.SIGQUIT
    """An immediate stop, so that PostgreSQL has to recover from its log as after a crash."""

    def __init__(self, folder, durable=True):
        port, data, options = free_port(), Path(folder) / "postgres", {"cwd": folder}
        data.mkdir()
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
            Path(folder).chmod(0o711)
            os.chown(data, nobody.pw_uid, nobody.pw_gid)
        made = [find("initdb"), "-D", data, "-U", "oyclass", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run([*made, "--locale=C.UTF-8"], check=True, capture_output=True, **options)
        flags = ["-h", "127.0.0.1", "-p", port, "-k", ""]
        if not durable:
            # Tests' rows are never committed, so autovacuum would tell the planner that tables are
            # empty.
            flags += ["-F", "-c", "autovacuum=off"]
        super().__init__([find("postgres"), "-D", data, *flags], folder, port, **options)
        self.url = f"postgres://oyclass@127.0.0.1:{port}/postgres"

    def answer(self):
        psycopg.connect(self.url, connect_timeout=2).close()


class Redis(Process):
    def __init__(self, folder):
        port = free_port()
        flags = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--databases", 64]
        super().__init__([find("redis-server"), *flags], folder, port, cwd=folder)
        self.url = f"redis://127.0.0.1:{port}"


class Nginx(Process):
    """Runs nginx with the shipped deploy/nginx.conf, changing only its ports and paths."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder, port, upstreams, site=None, program=None):
        folder = Path(folder)
        self.certificate, self.access_log = folder / "fullchain.pem", folder / "oyclass.log"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
        files = ["-keyout", folder / "privkey.pem", "-out", self.certificate]
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(
            ["openssl", *request.split(), *files, *names], check=True, capture_output=True
        )
        site = site or (ROOT / "deploy/nginx.conf").read_text()
        for shipped, ours in {
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/oyclass/tls": folder,
            "/var/log/nginx": folder,
            **{f":800{n} ": f":{each} " for n, each in enumerate(upstreams, 1)},
        }.items():
            assert shipped in site
            site = site.replace(shipped, str(ours))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        # Some builds would look for a group called nobody, which Debian lacks.
        group = grp.getgrgid(pwd.getpwnam("nobody").pw_gid).gr_name
        (folder / "nginx.conf").write_text(
            f"user nobody {group};"
            f"daemon off; pid {folder}/nginx.pid; error_log stderr; worker_rlimit_nofile 16384;"
            f"events {{ worker_connections 8192; }} http {{ access_log off; {paths}\n{site}\n}}"
        )
        command = [program or find("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
        super().__init__(command, folder, port)


def limit_files(pid, size):
    """Limits file sizes for a process and its children. At 0 every write fails, as on
    a full disk.
    """
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        owner = {"user": process.uids().real, "group": process.gids().real}
        for each in (process, *process.children(recursive=True)):
            command = ["prlimit", f"--pid={each.pid}", f"--fsize={size}:"]
            subprocess.run(command, capture_output=True, **owner)


@contextmanager
def postgres_and_redis(durable=True):
    if absent := missing(("initdb", "redis-server")):
        raise FileNotFoundError(f"Install these first: {', '.join(absent)}")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="oyclass-services-"))
        yield stack.enter_context(Postgres(folder, durable)), stack.enter_context(Redis(folder))


if __name__ == "__main__":
    with postgres_and_redis(durable=False) as (postgres, redis):
        urls = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        code = subprocess.call(sys.argv[1:], env=os.environ | urls)
    sys.exit(code)
