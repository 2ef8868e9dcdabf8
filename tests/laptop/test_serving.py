"""The real server, as the computer starts it at sign-in, and the process that opens the browser."""

import json
import socket
import subprocess
import sys
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from zipfile import ZipFile

import httpx
import pytest
from bs4 import BeautifulSoup

from oyclass.serving.browser import open_when_ready
from tests.support.server import LOOPBACK, ROOT, clean_env, eventually, free_port


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """A file that lists the addresses which the computer's browser was asked to open."""
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    return tmp_path / "opened"


def with_a_false_count(path):
    """A backup that passes every check until it is loaded."""
    with ZipFile(ROOT / "tests/backups/released/version-1.zip") as good, ZipFile(path, "w") as bad:
        manifest = json.loads(good.read("manifest.json"))
        manifest["sha256"]["attempt.jsonl"] = sha256(b"").hexdigest()
        changed = {"manifest.json": json.dumps(manifest), "attempt.jsonl": ""}
        for name in good.namelist():
            bad.writestr(name, changed.get(name, good.read(name)))
    return path.read_bytes()


def test_at_sign_in_it_takes_another_port_and_outlives_a_restore_that_fails(tmp_path, opened):
    usual, log = free_port(), tmp_path / "server.log"
    (tmp_path / "usual-port.json").write_text(str(usual))
    command = [sys.executable, "-m", "oyclass.unattended", tmp_path, "--host", "127.0.0.1"]
    env = clean_env() | {"XDG_CONFIG_HOME": str(tmp_path)}

    def submit(page, **files):
        hidden = BeautifulSoup(page.text, "html.parser").select("input[type=hidden]")
        fields = {each["name"]: each["value"] for each in hidden}
        return client.post(page.url, data=fields, files=files)

    def printed():
        assert server.poll() is None, log.read_text()
        return [each for each in log.read_text().split() if "/set-up/" in each]

    log.touch()
    with (
        socket.create_server(("127.0.0.1", usual)),
        httpx.Client(follow_redirects=True, timeout=120, **LOOPBACK) as client,
        subprocess.Popen(command, env=env, cwd=ROOT) as server,
    ):
        try:
            (set_up,) = eventually(printed, 120)
            assert usual < httpx.URL(set_up).port < usual + 50
            assert f"Port {usual} is taken" in log.read_text()
            backup = with_a_false_count(tmp_path / "bad.zip")
            waiting = submit(submit(client.get(f"{set_up}restore/"), file=("bad.zip", backup)))
            link = BeautifulSoup(waiting.text, "html.parser").select_one("[data-waits]")["href"]
            eventually(lambda: len(printed()) == 2, 120)
            assert "is damaged" in client.get(waiting.url.join(link)).text
            assert "Set up your school" in client.get(set_up).text
        finally:
            server.terminate()
    assert server.returncode == 0
    assert (tmp_path / "usual-port.json").read_text() == str(usual)
    assert not opened.exists()


@pytest.mark.parametrize("has_browser", [True, False])
def test_the_browser_waits_for_the_server_and_none_is_no_error(
    opened, monkeypatch, capfd, has_browser
):
    statuses, seen_open = [503, 200], []

    class Starting(BaseHTTPRequestHandler):
        def do_GET(self):
            seen_open.append(opened.exists())
            self.send_response(statuses.pop(0))
            self.end_headers()

    for name in ("DISPLAY", "WAYLAND_DISPLAY", *(() if has_browser else ("BROWSER",))):
        monkeypatch.delenv(name, raising=False)
    with HTTPServer(("127.0.0.1", 0), Starting) as server:
        Thread(target=lambda: [server.handle_request() for _ in range(2)], daemon=True).start()
        link = f"http://127.0.0.1:{server.server_port}/here/"
        assert open_when_ready(link).wait(60) == 0
    assert seen_open == [False, False]
    assert link in (opened.read_text() if has_browser else capfd.readouterr().out)


def test_a_damaged_database_says_how_to_reach_the_backups(run, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/oyclass.sqlite3").write_bytes(b"scribble" * 1000)
    refused = run("serve", "--host", "127.0.0.1", "--port", free_port())
    assert refused.returncode == 1
    assert f"Rename {tmp_path}/data/oyclass.sqlite3, start again" in refused.stderr
