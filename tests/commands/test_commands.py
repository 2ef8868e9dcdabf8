"""The command line, run as a user would run it."""

import csv
import json
import socket
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.support.server import Server, eventually


def only_complaint(result):
    assert (bool(result.returncode), result.stdout, result.stderr.count("\n")) == (True, "", 1)
    return result.stderr


def test_games_lists_slugs_names_and_seats(run_here):
    games = {game["slug"]: game for game in json.loads(run_here("games", "--json").stdout)}
    slap = games["slap-match"]
    assert (slap["name"], slap["min_seats"], slap["max_seats"]) == ("Slap Match OY!", 2, 5)
    assert games["educator-bonus"]["max_seats"] == 30


def test_simulate_repeats_for_a_seed_and_stores_nothing(run, run_here, tmp_path):
    def lines(*flags, command=run_here):
        output = command(
            "simulate", "slap-match", "--seats", 3, "--matches", 2, "--json", *flags
        ).stdout
        return [json.loads(line) for line in output.splitlines()]

    whole = lines("--seed", 7, "--option", "time_limit=0")
    assert whole == lines("--seed", 7, "--option", "time_limit=0", command=run)
    assert whole[0] != whole[1]
    assert list(whole[0]) == ["moves", "seconds", "places", "ended_by"]
    assert [(len(line["places"]), line["ended_by"]) for line in whole] == [(3, "stock")] * 2
    assert {line["ended_by"] for line in lines("--option", "time_limit=1")} == {"limit"}
    assert not (tmp_path / "data/oyclass.sqlite3").exists()


def test_simulate_takes_a_pace_a_seat_and_a_level_field_learns_them(run_here):
    def places(*flags):
        output = run_here("simulate", "slap-match", "--pace", "4,1", "--json", *flags).stdout
        return [json.loads(line)["places"] for line in output.splitlines()]

    assert places("--matches", 3) == [[2, 1]] * 3
    level = places("--matches", 12, "--option", "field=level")
    assert level[0] == [2, 1]
    assert [1, 2] in level[5:]


def test_draw_gives_rounds_of_tables_and_refuses_what_it_cannot_draw(run_here):
    drawn = json.loads(run_here("draw", "knockout", "--entrants", 3, "--json").stdout)
    assert drawn["rounds"] == [{"tables": [[2, 3]], "byes": [1]}]
    assert (
        run_here("draw", "round-robin", "--entrants", 4, "--rounds", 1).stdout
        == "Round 1: 1 4 | 2 3\n"
    )
    refused = run_here("draw", "knockout", "--entrants", 8, "--table-size", 4)
    assert (refused.returncode, refused.stderr.count("\n"), "mixer" in refused.stderr) == (
        1,
        1,
        True,
    )


def test_solve_answers_word_questions(run_here):
    asked = [
        {"kind": "word", "word": "Colour"},
        {"kind": "word", "word": "colour", "spelling": "us"},
        {"kind": "words", "letters": "tac"},
        {"kind": "words", "letters": "z?o"},
        {"kind": "line", "line": "..er.ea..", "words": ["her", "each", "overseas"]},
        {"kind": "line", "line": ".zq."},
        {"kind": "meant", "word": "becuz"},
    ]
    lines = run_here("solve", "-", stdin="\n".join(map(json.dumps, asked))).stdout.splitlines()
    both, us, words, wild, line, stuck, meant = (json.loads(each)["answer"] for each in lines)
    assert (both, us, words, line, stuck) == (True, False, ["act", "cat", "at"], "overseas#", None)
    assert {"zoo", "go"} <= set(wild)
    assert (meant[0], len(meant)) == ("because", 5)
    assert run_here("solve", "--word", "grass").stdout == "Yes.\n"


def test_solve_answers_a_line_for_each_question(run, run_here):
    questions = [
        {"cards": [3, 3, 8, 8], "target": 24, "ops": "+-*/", "use_all": True},
        {"cards": [1, 1, 1, 1], "target": 24, "ops": "+-*/", "use_all": True},
        {"cards": [7], "target": 7},
        {"cards": [-3, 5, 40], "target": 8, "ops": "-"},
        {"cards": [9, 12], "target": "3/4", "ops": "/"},
        {"cards": [1, 2, 3, 4], "target": 3, "most_cards": True, "ops": "+"},
    ]
    lines = "\r\n\n".join(json.dumps({"kind": "sum", **each}) for each in questions)
    answers = [json.loads(line) for line in run("solve", "-", stdin=lines).stdout.splitlines()]
    expected = ["8 / (3 - (8 / 3))", None, None, "5 - (-3)", "9 / 12", "1 + 2"]
    assert answers == [{"answer": each} for each in expected]
    assert run_here("solve", 2, 9, "--target", 7).stdout == "9 - 2 = 7\n"


@pytest.mark.parametrize(
    "line",
    [
        "3 4",
        '{"kind": "sum", "cards": [1.5, 2], "target": 3}',
        '{"kind": "sum", "cards": [1, 2], "target": 3, "ops": "%"}',
        "[" * 5000,
    ],
    ids=["no-json", "half", "sign", "long"],
)
def test_solve_stops_at_a_bad_question_and_names_its_line(run_here, line):
    result = run_here("solve", "-", stdin='{"kind": "sum", "cards": [1, 2], "target": 3}\n' + line)
    assert (result.returncode, result.stdout) == (1, '{"answer": "1 + 2"}\n')
    assert (result.stderr.count("\n"), "line 2" in result.stderr) == (1, True)


def test_roster_import_on_an_empty_install_then_again(run, tmp_path):
    text = "Prénom;Nom;Classe;Role\nZoé;Colin;3B;student\nLéo;Roy;;student\nM;Blanc;3B;teacher\n"
    (tmp_path / "r.csv").write_bytes(text.encode("cp1252"))
    reports = [
        json.loads(run("roster", "import", "r.csv", "--class", "4A", "--json", *flags).stdout)
        for flags in (["--dry-run"], [], [])
    ]
    assert [report["created"] for report in reports] == [0, 2, 0]
    assert reports[1]["pupils"] == [
        {"given": "Zoé", "family": "Colin", "classes": ["3B"]},
        {"given": "Léo", "family": "Roy", "classes": ["4A"]},
    ]
    assert reports[1]["skipped"] == [{"row": 4, "reason": "a teacher"}]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("dance", "no command"),
        ("simulate snap", "invalid choice"),
        ("simulate slap-match --seats 6", "2 to 5 seats"),
        ("simulate slap-match --option hand=99", "from 4 to 12"),
        ("simulate slap-match --pace 1,2 --seats 3", "one number a seat: 3, not 2"),
        ("simulate slap-match --pace 1", "2 to 5 seats"),
        ("simulate slap-match --pace 1,fast", "such as 1,2,4"),
        ("simulate slap-match --pace 1,0", "from 0.05 to 100"),
        ("simulate slap-match --pace 1,nan", "from 0.05 to 100"),
        ("solve 3 x --target 7", "each a whole number"),
        ("solve 3 4 --target 1/0", "such as 3/4"),
        ("solve 3 4 --target 7 --ops x", "--ops takes signs"),
        ("solve 3 4 --word cat", "--word takes no cards"),
        ("roster import missing.csv --json", "missing.csv"),
        ("export csv", "--out"),
        ("export xlsx --out x.xlsx --from 31/03/2027", "such as 2027-03-31"),
    ],
)
def test_a_failure_is_one_clear_line(run_here, arguments, says):
    assert says in only_complaint(run_here(*arguments.split()))


def test_a_failure_is_one_clear_line_from_a_process_with_a_database(run):
    # All the cases share one data folder, since migrating it is most of the cost.
    for arguments, says in (
        ("export csv --out x.csv --class Nine", "no class 'Nine'"),
        ("export xlsx --out data/oyclass.sqlite3", "server's own files"),
        ("backup no/such/folder.zip", "No such file"),
        ("serve --port 99999", "from 1 to 65535"),
    ):
        assert says in only_complaint(run(*arguments.split()))


def test_serve_says_so_when_its_port_is_taken(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1])
    assert "choose another --port" in result.stderr


def test_the_demo_plays_its_term_behind_the_server_and_carries_on_after_a_kill(run, tmp_path):
    (tmp_path / "data").mkdir()

    def weeks_left():
        with closing(
            sqlite3.connect(tmp_path / "data" / "oyclass.sqlite3", timeout=30)
        ) as database:
            return database.execute("SELECT demo_weeks_left FROM competitions_school").fetchone()[0]

    with Server(tmp_path / "data", "--demo") as server:
        password = server.printed(r"Password: +(\S+)")
        assert "set-up" not in server.output
        eventually(lambda: weeks_left() < 10, 120)
        server.kill()
        left = weeks_left()
        server.start()
        eventually(lambda: weeks_left() < left, 120)
        assert server.printed(r"Password: +(\S+)") == password
        too_big = httpx.post(f"{server.url}/join/", content=b"x" * 13_000_000, trust_env=False)
    assert too_big.status_code == 413
    assert "Traceback" not in server.output
    run("export", "csv", "--out", "a.csv", "--class", "maple (made-up pupils)")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    # The first week: 28 pupils, in one lesson of two games.
    assert sum(row["time"][:10] == rows[0]["time"][:10] for row in rows) == 28 * 2


def test_a_second_school_gets_a_link_and_must_then_be_named(run, tmp_path):
    (tmp_path / "r.csv").write_text("a,b,c\nLi,3B,Ana\n")
    assert "--columns" in run("roster", "import", "r.csv").stderr
    (tmp_path / "r.csv").write_text("Name,Class\nAna Li,3B\n")
    run("roster", "import", "r.csv", "--school", "Hill")
    link = json.loads(run("school", "add", "Dale", "--json").stdout)["link"]
    assert "choose one school" in run("export", "canvas", "--out", "c.csv").stderr
    counts = [
        json.loads(run("export", "moodle", "--out", "m.csv", "--school", name, "--json").stdout)[
            "rows"
        ]
        for name in ("hill", "dale")
    ]
    assert counts == [1, 0]
    with Server(tmp_path / "data") as server:
        assert "Welcome to Dale" in httpx.get(server.url + link, trust_env=False).text


def test_postgresql_without_a_driver_says_what_to_do(run):
    """As on Windows for ARM. The test asks psycopg for an implementation that is not installed."""
    done = run("migrate", DATABASE_URL="postgres://127.0.0.1:1/none", PSYCOPG_IMPL="c")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "needs PostgreSQL's driver" in done.stderr
    assert "unset DATABASE_URL" in done.stderr
