import os
import sys
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from tests.support.classroom import Classroom
from tests.support.school import make_class, make_school, make_staff
from tests.support.server import Server


@pytest.fixture
def school(db):
    return make_school()


@pytest.fixture
def teacher(school):
    return make_staff(school)


@pytest.fixture
def school_class(teacher):
    return make_class(teacher)


@pytest.fixture
def signed_in(client, teacher):
    client.force_login(teacher)
    return client


@pytest.fixture
def clock(monkeypatch):
    """The wall clock in this process, stopped until the test moves it."""

    class Clock:
        now = timezone.now()

        def go(self, **passed):
            self.now += timedelta(**passed)

    stopped = Clock()
    monkeypatch.setattr(timezone, "now", lambda: stopped.now)
    return stopped


@pytest.fixture
def server(transactional_db):
    """The real server, on the test's own database."""
    name = connection.settings_dict["NAME"]
    url = urlsplit(os.environ.get("DATABASE_URL", "sqlite://localhost"))
    url = f"sqlite:///{name}" if url.scheme == "sqlite" else url._replace(path=f"/{name}").geturl()
    command = [sys.executable, "-m", "tests.support.stepped"]
    with Server(settings.DATA_DIR, env={"DATABASE_URL": url}, command=command) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def classroom(server, school_class, teacher):
    room = Classroom(server, school_class, teacher)
    yield room
    room.close()
