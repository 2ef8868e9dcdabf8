"""A contest between two servers that share nothing but the files that their staff carry."""

import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from playwright.sync_api import expect

from tests.support.between import Party
from tests.support.browser import TABLET, downloaded, inspect, link, press
from tests.support.classroom import session_for
from tests.support.contest import earn
from tests.support.forked import STEPPED
from tests.support.server import Server


def load(page, data, name="file.json"):
    upload = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("A file from another school").set_input_files(upload)
    press(page, "Load the file")


def move_to(folder):
    """Makes the test's data another server's, and leaves the test's own database empty."""
    with closing(sqlite3.connect(folder / "oyclass.sqlite3")) as copy:
        connection.connection.backup(copy)
    # Copy the secret key, so that sessions stay valid on the other server.
    shutil.copy(settings.DATA_DIR / "secret-key", folder)
    call_command("flush", interactive=False, verbosity=0)


@pytest.mark.only_on("sqlite")
def test_two_servers_come_to_one_winner_by_files(database_url, screens, tmp_path, request):
    lake = Party("Lake School")
    earn(lake.oak, [900, 300, 200, 220])
    lakes_session = session_for(lake.head)
    move_to(tmp_path)
    hill = Party("Hill School")
    earn(hill.oak, 250)
    here = request.getfixturevalue("server")
    # The second server has its own data folder, so it needs a copy of the static files.
    shutil.copytree(settings.STATIC_ROOT, tmp_path / "static")

    def sign_in(server, session):
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": server.url}
        page = screens.open(TABLET, [cookie])
        page.goto(f"{server.url}/contests/")
        return page

    with Server(tmp_path, command=[sys.executable, "-m", STEPPED]) as there:
        host, guest = sign_in(here, session_for(hill.head)), sign_in(there, lakes_session)
        link(host, "Class against class")
        host.locator(".choices b", has_text="Schools").tap()
        for label, ahead in (("First day", -1), ("Last day", 1)):
            host.get_by_label(label).fill(str(hill.school.today() + timedelta(ahead)))
        press(host, "Start the contest")
        inspect(host, "contest-invite")
        host.get_by_label("The other schools’ names").fill("Lake School")
        press(host, "Invite")
        link(guest, "Load a school’s file")
        load(guest, downloaded(host, "Download the set-up file"))
        expect(guest.get_by_text("Hill School invites your school")).to_be_visible()
        expect(guest.get_by_role("heading", name="School against school")).to_be_visible()
        inspect(guest, "contest-invitation")
        press(guest, "Join the contest")

        early = downloaded(guest, "Download the totals")
        load(host, early[:-30])
        expect(host.get_by_role("alert")).to_contain_text("That file is damaged")
        inspect(host, "contest-file-refused")
        load(host, early.replace(b"\n", b"\r\n"), "ATT00001.txt")
        expect(host.get_by_text("Loaded the totals of Lake School")).to_be_visible()

        for server in (here, there):
            server.step("wall", 2 * 24 * 3600)
        host.reload()
        expect(host.get_by_text("still to come from: Lake School")).to_be_visible()
        inspect(host, "contest-schools")
        load(host, downloaded(guest, "Download the totals"))
        load(guest, downloaded(host, "Download the totals"))
        expect(guest.get_by_text("its result stands here too")).to_be_visible()
        for page in (host, guest):
            link(page, "Back to")
            # Lake's (800 + 300 + 200 + 220) / 4, after the cap, against Hill's 250.
            expect(page.locator(".champions p")).to_have_text("🏆 Lake School")
            expect(page.locator(".contest-board td b")).to_have_text(["380", "250"])
        inspect(guest, "contest-between-servers")
    assert "Traceback" not in there.output, there.output
