"""Health and readiness checks, the check page's socket, logs and deployment settings."""

import json
import logging
from contextlib import closing

import pytest
from django.db import connection, connections
from websockets.exceptions import ConnectionClosedOK
from websockets.sync.client import connect

from competitions.jobs import pulse
from competitions.pages import health
from oyclass.logs import Json
from tests.support.server import ROOT


def test_readiness_names_the_part_that_is_failing(db, client, monkeypatch):
    def failing():
        answer = client.get("/readyz")
        assert (
            (answer.status_code == 200) == answer.json()["ready"] != bool(answer.json()["failing"])
        )
        return answer.json()["failing"]

    pulse.note_pulse()
    assert failing() == []
    monkeypatch.setattr(pulse, "ALIVE_SECONDS", -1)
    assert failing() == ["worker"]
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 2**70)
    assert failing() == ["disk", "worker"]
    assert client.get("/healthz").status_code == 200


def test_a_read_only_database_is_not_healthy(transactional_db, client):
    sqlite = connection.vendor == "sqlite"
    switch = "PRAGMA query_only = {}" if sqlite else "SET default_transaction_read_only = {}"
    with connection.cursor() as cursor:
        cursor.execute(switch.format("on"))
        try:
            answer, failing = client.get("/healthz"), client.get("/readyz").json()["failing"]
        finally:
            cursor.execute(switch.format("off"))
    assert (answer.status_code, answer.text) == (503, "the database cannot be written to\n")
    assert "database" in failing
    assert client.get("/healthz").text == "ok\n"


def test_a_database_that_another_is_writing_to_is_healthy(transactional_db, school, client):
    with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("UPDATE competitions_school SET name = 'Being renamed'")
        assert client.get("/healthz").text == "ok\n"
        cursor.execute("ROLLBACK")
    if connection.vendor == "sqlite":
        assert connection.connection.execute("PRAGMA busy_timeout").fetchone() == (20_000,)


def test_the_checks_socket_repeats_nothing_and_soon_closes(server):
    with connect(
        f"ws://127.0.0.1:{server.port}/ws/check/", origin=server.url, proxy=None
    ) as socket:
        for _ in range(20):
            socket.send("anything")
            assert socket.recv() == "oy"
        with pytest.raises(ConnectionClosedOK):
            socket.recv()


def test_a_structured_log_line_names_its_match_and_holds_no_secret():
    error = ValueError("refused\nDETAIL: Key (given)=(Zoë) already exists.")
    record = logging.makeLogRecord(
        {"name": "x", "levelname": "ERROR", "msg": "GET /card/%s/\n", "args": ("secret",)}
        | {"match": 7, "exc_info": (ValueError, error, None)}
    )
    text = Json().format(record)
    line = json.loads(text)
    assert (line["level"], line["match"], line["message"]) == ("error", 7, "GET /card/…\n")
    assert line["traceback"] == "ValueError: refused\nDETAIL: …"
    assert "\n" not in text


def test_djangos_deployment_check_passes_the_shipped_settings(run):
    lines = (ROOT / "deploy/oyclass.env").read_text().splitlines()
    shipped = dict(line.split("=", 1) for line in lines if not line.startswith("#"))
    del shipped["OYCLASS_DATA_DIR"]
    checked = run("check", "--deploy", "--fail-level", "WARNING", **shipped)
    assert checked.returncode == 0, checked.stderr
