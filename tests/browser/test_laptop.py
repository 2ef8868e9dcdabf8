"""A teacher's own laptop, from an empty install to stopping it, with no terminal."""

import json
import os
import subprocess
import sys
from zipfile import ZipFile

import httpx
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, button, inspect, link, press, tab
from tests.support.server import LOOPBACK, ROOT, Server, clean_env, eventually, free_port

RELEASED = ROOT / "tests/backups/released/version-1.zip"
PASSWORD = "a new and long password"


def test_she_moves_her_school_here_gets_back_in_goes_back_and_stops(screens, tmp_path):
    (data := tmp_path / "Zoë’s data").mkdir()
    (opened := tmp_path / "opened").touch()
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    env = {"BROWSER": str(browser), "XDG_CONFIG_HOME": str(tmp_path), "OYCLASS_DATA_DIR": str(data)}

    def opening(number):
        return eventually(lambda: opened.read_text().split()[number - 1 :])[0]

    def send(path):
        page.locator("[type=file]").set_input_files(path)
        button(page, "See what it holds").tap()

    def row(name):
        return page.get_by_role("row", name=name).get_by_role("cell")

    # Pad the backup until it is over the size limit for one request.
    (large := tmp_path / "school.zip").write_bytes(RELEASED.read_bytes())
    with ZipFile(large, "a") as package:
        package.writestr("padding", os.urandom(13 * 1024 * 1024))
        classes = json.loads(package.read("manifest.json"))["tables"]["schoolclass"]["rows"]
    (cut := tmp_path / "cut.zip").write_bytes(RELEASED.read_bytes()[:-100])

    with Server(data, "--open", env=env) as server:
        page = screens.open(LAPTOP)
        page.goto(opening(1))
        expect(page.get_by_role("heading", name="Set up your school")).to_be_visible()
        link(page, "Restore a backup")
        send(cut)
        expect(page.get_by_role("alert")).to_contain_text("damaged, or is not an oyclass backup")
        inspect(page, "laptop-bad-file")
        send(large)
        expect(row("Classes")).to_have_text([str(classes)])
        inspect(page, "laptop-new")
        before = server.children()
        press(page, "Restore it")
        expect(page.get_by_role("heading", name="The backup is restored")).to_be_visible()
        inspect(page, "laptop-restored")
        assert not {*before.values()} & {*server.children().values()}
        assert not list(data.glob("backups/uploaded*"))

        link(page, "Sign in")
        link(page, "your password?")
        link(page, "Let the administrator back in")
        press(page, "I am the administrator")
        inspect(page, "laptop-locked-out")
        again = ["serve", "--open", "--host", "127.0.0.1", "--port", str(free_port())]
        subprocess.run([sys.executable, "-m", "oyclass", *again], env=clean_env() | env, check=True)
        assert opening(2).startswith(server.url)
        page.goto(opening(2))
        inspect(page, "laptop-way-in")
        press(page, "administrator1")
        page.get_by_label("New password").fill(PASSWORD)
        press(page, "Save it and sign in")

        page.goto(server.url + "/school/")
        tab(page, "This computer")
        press(page, "Start when I sign in")
        expect(page.get_by_text("oyclass starts when you sign in")).to_be_visible()
        inspect(page, "laptop-computer")
        assert len(list(tmp_path.glob("autostart/oyclass-*.desktop"))) == 1

        # The empty install was backed up before it was replaced.
        link(page, "Restore a backup")
        inspect(page, "laptop-choose")
        page.get_by_role("row", name="Before a restore").get_by_role("link").tap()
        expect(row("Classes")).to_have_text(["0", str(classes), str(classes)])
        expect(page.get_by_text("Your own account is not in it")).to_be_visible()
        inspect(page, "laptop-confirm")
        press(page, "Cancel")

        page.goto(server.url + "/school/computer/")
        assert httpx.get(server.url + "/healthz", **LOOPBACK).status_code == 200
        press(page, "Stop oyclass")
        assert server.process.wait(30) == 0
        expect(page.get_by_text("double-click Start")).to_be_visible()
        inspect(page, "laptop-stopped")
    assert len(opened.read_text().split()) == 2
    assert "Traceback" not in server.output, server.output
