"""Backing up, restoring and upgrading, through the real command."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from datetime import time
from zipfile import ZipFile

import httpx
import pytest
from django.conf import settings

from competitions.backups.archive import Damaged, checked, write_backup
from competitions.matches.levels.choices import choose_skills, pin_level
from competitions.matches.levels.reading import levels_of
from competitions.matches.models import Attempt, Entry
from competitions.plans.calendar import put_on_day
from competitions.plans.keeping import new_plan
from competitions.plans.ready import ready_plan
from competitions.rewards.banking import bank_and_delete
from competitions.rewards.exploring.finds import write_logbook
from competitions.rewards.goals.filling import set_goal
from competitions.rewards.outfit_models import Outfit, Unlock
from competitions.roster.models import Logo, Pupil
from games.dice import Dice
from tests.support.classroom import session_for
from tests.support.cup import Cup
from tests.support.office import pupils_of, rows, unzipped
from tests.support.planning import game_step
from tests.support.record import attempt, record, spelled
from tests.support.school import pair_ids
from tests.support.server import ROOT, Server, clean_env, free_port
from tests.support.visitors import Visitor
from tests.tools.release_backup import RELEASED

VERSION_1 = RELEASED / "version-1.zip"
"""For tests that need any backup at all, so that they need no database of their own."""


def query(folder, sql):
    with closing(sqlite3.connect(folder / "oyclass.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def names(folder):
    """The given names of the first school's own pupils, without its visitors."""
    ours = "school_id = (SELECT MIN(id) FROM competitions_school)"
    found = query(folder, f"SELECT given FROM competitions_pupil WHERE {ours} ORDER BY id")
    return [name for (name,) in found]


def refused(done, cause):
    return done.returncode != 0 and done.stderr.count("\n") == 1 and cause in done.stderr


@pytest.fixture
def backup(transactional_db, school_class, teacher, tmp_path):
    record(
        school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0), spelled(1, "zoë")], stars=3
    )
    bank_and_delete(Attempt.objects.filter(subject="arithmetic"))
    child = pair_ids(school_class)[0][0]
    pin_level(school_class, "spelling", "1", child)
    Unlock.objects.create(pupil_id=child, thing="cap", price=125)
    Outfit.objects.create(pupil_id=child, look="fox.red.cap")
    choose_skills(school_class, "arithmetic", "teens", [child])
    levels_of([child], "arithmetic", school_class.grade)
    Logo.objects.create(school=teacher.school, png=bytes(range(256)))
    set_goal(school_class, "Zoë’s picnic", 100)
    write_logbook(child, celebrated=["facts:1"])
    cup = Cup(teacher, [school_class])
    Visitor(cup).enter(40, 41)
    cup.on_paper()
    plan = new_plan(teacher, "Zoë’s doubles", 30, [game_step("slap-match", hand=8)])
    for each in (plan, ready_plan("ready-2-numbers-1")):
        put_on_day(each, school_class, teacher.school.today(), time(9, 15), teacher)
    write_backup(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.fixture
def occupied(run, tmp_path, tmp_path_factory):
    """A data folder with one pupil of its own."""
    first = tmp_path_factory.getbasetemp() / "occupied"
    (tmp_path / "one.csv").write_text("Name\nOriginal\n")
    if not first.exists():
        assert run("roster", "import", "one.csv", data=first).returncode == 0
    return shutil.copytree(first, tmp_path / "data")


def test_a_backup_taken_during_play_restores_to_the_same_results_and_reports(
    classroom, database_url, run, tmp_path, teacher
):
    ours, tablets = classroom.school_class, classroom.tablets(3)
    teacher.set_password("three blind mice")
    teacher.save()
    classroom.session = session_for(teacher)
    live = {"data": settings.DATA_DIR, "DATABASE_URL": database_url}
    classroom.teacher.close()
    classroom.teacher = classroom.staff_screen("teacher")
    classroom.play("slap-match")
    for tablet in tablets:
        tablet.in_phase("play")
        tablet.must(tablet.answer(right=False))
    classroom.teacher.must(classroom.teacher.control("end"))
    classroom.teacher.wait("lesson", lambda frame: not frame["playing"])
    classroom.play()
    for tablet in tablets:
        tablet.in_phase("play", match=classroom.teacher.latest("lesson")["matches"][0]["id"])
        tablet.must(tablet.answer(right=False))
    pages = ("results.csv", "attempts.csv", "progress.csv", "leaderboard/", "arithmetic/")
    paths = [f"/classes/{ours.pk}/{page}" for page in pages]
    before = [steady(classroom.http("GET", path).text) for path in paths]
    entries = Entry.objects.count()

    with ThreadPoolExecutor(1) as pool:
        taking = pool.submit(run, "backup", "b.zip", **live)
        while not taking.done():
            classroom.teacher.must(classroom.teacher.control("extend-round"))
            wait([taking], 0.1)
    assert taking.result().returncode == 0
    assert Entry.objects.count() > entries

    assert run("restore", "b.zip", data="new").returncode == 0
    assert query(tmp_path / "new", "SELECT count(*) FROM competitions_entry")[0][0] >= entries
    with (
        Server(tmp_path / "new") as restored,
        httpx.Client(base_url=restored.url, trust_env=False) as browser,
    ):
        token = browser.get("/sign-in/").cookies[settings.CSRF_COOKIE_NAME]
        form = {"username": teacher.username, "password": "three blind mice"}
        browser.post("/sign-in/", data=form, headers={"X-CSRFToken": token})
        assert [steady(browser.get(path).text) for path in paths] == before
        assert "Back to the lesson" in browser.get("/").text
        assert refused(run("restore", "b.zip", data="new"), "stop it first")
    assert Attempt.objects.count() == before[1].count("\n") - 1 == 12


def steady(text):
    return re.sub(r'name="(csrfmiddlewaretoken|form-key)" value="[\w-]+"', "", text)


def test_every_row_comes_back_and_the_old_data_is_kept(backup, occupied, run, tmp_path):
    report = json.loads(run("restore", backup, "--json").stdout)
    run("backup", "again.zip")
    first, again = (unzipped(each.read_bytes()) for each in (backup, tmp_path / "again.zip"))

    def lines(package, name):
        return [json.loads(line) for line in package[name].splitlines()]

    tables = [name for name in first if name.endswith(".jsonl") and name != "auditentry.jsonl"]
    assert [name for name in tables if lines(first, name) != lines(again, name)] == []
    assert sum(bool(first[name]) for name in tables) >= 27
    assert run("export", "csv", "--table", "stars", "--out", "stars.csv").returncode == 0
    assert [each["stars"] for each in rows((tmp_path / "stars.csv").read_bytes())] == [*"33330000"]
    run("restore", report["replaced"])
    assert names(occupied) == ["Original"]


def test_no_damage_gets_past_the_check(tmp_path):
    """A backup with one byte changed is either refused, or unzips to the same contents."""
    data, dice, copy = VERSION_1.read_bytes(), Dice("damage"), tmp_path / "copy.zip"
    whole, refusals = unzipped(data), 0
    for _ in range(150):
        at = dice.below(len(data))
        changed = data[:at] + bytes([data[at] ^ (1 + dice.below(255))]) + data[at + 1 :]
        copy.write_bytes(dice.pick([changed, changed, data[:at]]))
        try:
            with checked(copy) as (package, _manifest):
                assert {name: package.read(name) for name in whole} == whole
        except Damaged:
            refusals += 1
    assert refusals > 100


@pytest.mark.parametrize("name", ["pupil.jsonl", "erased-pupils.txt"])
def test_a_file_that_was_edited_and_zipped_again_fails_its_checksum(tmp_path, name):
    with ZipFile(path := tmp_path / "edited.zip", "w") as package:
        for each, data in unzipped(VERSION_1.read_bytes()).items():
            package.writestr(each, data + b"\n" * (each == name))
    with pytest.raises(Damaged), checked(path):
        pass


def test_a_damaged_edited_or_newer_backup_is_refused_and_nothing_is_overwritten(
    occupied, run, tmp_path
):
    def edited(name, old, new):
        with ZipFile(tmp_path / "edited.zip", "w") as package:
            for each, data in unzipped(VERSION_1.read_bytes()).items():
                package.writestr(each, data.replace(old, new) if each == name else data)
        return run("restore", "edited.zip")

    assert refused(run("restore", "one.csv"), "not an oyclass backup")
    assert refused(run("restore", "missing.zip"), "missing.zip")
    assert refused(edited("pupil.jsonl", b"Kofi", b"Koko"), "damaged")
    assert refused(edited("manifest.json", b"0001_initial", b"0099_future"), "newer oyclass")
    assert refused(edited("manifest.json", b'"given"', b'"gone"'), "damaged")
    assert names(occupied) == ["Original"]
    assert list(occupied.glob("*.part*")) == []


def test_it_restores_over_a_database_that_is_past_reading(run, tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "oyclass.sqlite3").write_bytes(b"scribble" * 1000)
    (data / "exports").mkdir()
    (data / "exports/results.csv").write_text("A child whom the backup does not know")
    assert run("restore", VERSION_1).returncode == 0
    assert len(names(data)) == 12
    assert list(data.glob("exports/*")) == []
    assert [each.stat().st_size for each in data.glob("backups/*.sqlite3")] == [8000]


def test_an_older_backup_does_not_bring_back_an_erased_child_or_their_duplicate(
    backup, office, school_class, run, tmp_path
):
    child = pupils_of(school_class)[0]
    twin = Pupil.objects.create(school=child.school, given="Twin")
    write_backup(backup)
    office.post(f"/school/pupils/{child.pk}/merge/{twin.pk}/", {"keep": child.pk})
    office.post(f"/school/pupils/{child.pk}/erase/", {"sure": "on"})
    write_backup(tmp_path / "later.zip")
    (tmp_path / "data").mkdir()
    shutil.copy(settings.DATA_DIR / "erased-pupils.txt", tmp_path / "data")
    assert json.loads(run("restore", backup, "--json").stdout)["erased"] == 2
    # A later backup includes the erasure ledger, so the ledger reaches a new machine too.
    run("restore", "later.zip", data="new")
    run("restore", backup, data="new")
    for folder in (tmp_path / "data", tmp_path / "new"):
        assert names(folder) == ["(erased)", *(f"Given00{n}" for n in range(1, 8)), "(erased)"]
        assert b"Given000" not in (folder / "oyclass.sqlite3").read_bytes()


def test_an_upgrade_backs_up_first_and_the_older_program_then_refuses_the_database(occupied, run):
    def newer(*arguments):
        env = clean_env()
        command = [
            sys.executable,
            "-m",
            "django",
            *arguments,
            "--settings=tests.backups.newer.settings",
        ]
        subprocess.run(command, env=env | {"OYCLASS_DATA_DIR": str(occupied)}, cwd=ROOT, check=True)

    newer("school", "list")
    (kept,) = occupied.glob("backups/*-before-upgrade.zip")
    assert names(occupied) == ["ORIGINAL"]
    for command in (["serve", "--port", free_port()], ["export", "csv", "--out", "x"], ["migrate"]):
        assert refused(run(*command), "written by a newer oyclass")
    assert run("restore", kept).returncode == 0
    assert names(occupied) == ["Original"]
    # The newer program brings an old backup up to date as it restores it.
    newer("restore", kept)
    assert names(occupied) == ["ORIGINAL"]
    # A restore recreates what exists only through a migration's raw SQL.
    newer("backup", occupied / "newer.zip")
    newer("restore", occupied / "newer.zip")
    assert query(occupied, "SELECT * FROM shouted") == [(1,)]
