"""A restore rolls back the records, but never gives back access that was taken away."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import product

import pytest
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.test import Client
from django.utils import timezone

from competitions.backups.access_ledger import access_ledger_path, facts_since
from competitions.backups.access_tracking import catch_up
from competitions.backups.archive import write_backup
from competitions.backups.keeping_access import keep_access
from competitions.backups.restoring import restore
from competitions.reports.models import Display
from competitions.roster.models import Invitation, Pupil, School, SchoolClass, Staff
from competitions.staff.links import invite, make_pass
from competitions.tournaments.models import Feed
from tests.support.api import Script
from tests.support.office import client_for, pupils_of
from tests.support.released import restore_into_ours
from tests.support.school import make_class, make_staff

OLD, NEW = "three blind mice", "see how they run"


@pytest.fixture
def restore_ours(database_url, run, tmp_path):
    """Returns a function that runs `restore` on the test's database and returns its JSON report."""

    def into_ours(backup, with_ledger):
        (data := tmp_path / "data").mkdir()
        if with_ledger:
            shutil.copy(access_ledger_path(), data)
        if with_ledger and connection.vendor == "sqlite":
            (data / "oyclass.sqlite3").write_bytes(b"past reading" * 1000)
        elif connection.vendor == "sqlite":
            with closing(sqlite3.connect(data / "oyclass.sqlite3")) as copy:
                connection.connection.backup(copy)
        return json.loads(restore_into_ours(backup, run, database_url, tmp_path))

    return into_ours


def with_password(staff, password=OLD):
    staff.set_password(password)
    staff.save()
    return staff


def signs_in(staff, password=OLD):
    form = {"username": staff.username, "password": password}
    return Client().post("/sign-in/", form).status_code == 302


def works(link):
    return Client().get(link).status_code == 200


def test_what_was_closed_ended_or_replaced_stays_so_even_if_the_database_is_lost(
    restore_ours, office, administrator, teacher, school, school_class, tmp_path
):
    leaver, deputy = with_password(make_staff(school)), make_staff(school, "administrator")
    with_password(teacher)
    leaver.teachings.create(school_class=school_class)
    (ended, ended_link), (_, leavers_link), (_, kept_link) = (
        make_pass(school_class, "Cover", school.today(), by)
        for by in (administrator, leaver, administrator)
    )
    withdrawn, waiting = (invite(Invitation(school=school), administrator) for _ in range(2))
    Display.objects.create(school=school, link="old-hall")
    Feed.objects.create(school=school, link="old-feed")
    child = pupils_of(school_class)[0]
    gone = [ended_link, leavers_link, withdrawn, "/hall/old-hall/", "/calendar/old-feed.ics"]
    assert all(map(works, gone))
    assert signs_in(leaver)
    revoked, orphaned, script = Script(administrator), Script(deputy), Script(administrator)
    write_backup(backup := tmp_path / "backup.zip")

    office.post(f"/school/api/{revoked.token.pk}/")
    office.post(f"/school/staff/{leaver.pk}/", {"close": ""})
    office.post(f"/school/staff/{deputy.pk}/", {"role": "teacher"})
    client_for(teacher).post("/account/", {"name": "Renamed", "present": OLD, "password": NEW})
    for each in (ended, teacher):
        office.post(f"/classes/{school_class.pk}/adults/", {"remove": each.pk})
    office.post(f"/school/invitations/{Invitation.objects.earliest('pk').pk}/", {"withdraw": ""})
    office.post("/boards/", {"link": "", "on": "on", "covers": "week", "top": 5})
    office.post("/calendar/", {"link": ""})
    office.post(f"/classes/{school_class.pk}/cards/", {"replace": child.pk})
    new_card = Pupil.objects.get(pk=child.pk).card
    assert restore_ours(backup, with_ledger=True)["locked_out"] == []

    teacher.refresh_from_db()
    assert (teacher.name, teacher.teachings.count()) == ("A Teacher", 0)
    assert [signs_in(leaver), signs_in(teacher), signs_in(teacher, NEW)] == [False, False, True]
    assert Staff.objects.get(pk=deputy.pk).role == "teacher"
    assert list(filter(works, gone)) == []
    assert (works(kept_link), works(waiting)) == (True, True)
    assert [e.get("pupils").status_code for e in (revoked, orphaned, script)] == [401, 401, 200]
    assert Pupil.objects.get(pk=child.pk).card == new_card != child.card


def test_with_no_ledger_the_database_says_who_left_and_a_school_with_no_head_is_named(
    restore_ours, administrator, school, tmp_path
):
    """Version 1 kept no ledger."""
    with_password(administrator)
    write_backup(backup := tmp_path / "backup.zip")
    new_head = client_for(make_staff(school, "administrator"))
    new_head.post(f"/school/staff/{administrator.pk}/", {"close": ""})
    assert restore_ours(backup, with_ledger=False)["locked_out"] == ["Hill School"]
    assert not signs_in(administrator)


def test_using_an_older_copy_for_a_while_does_not_outrank_a_newer_backup(transactional_db, teacher):
    """On a new machine, somebody restores Monday's backup by mistake, and then Friday's."""
    monday, friday = timezone.now(), timezone.now()
    access_ledger_path().unlink()
    catch_up(as_of=monday)
    assert signs_in(with_password(teacher, NEW), NEW)
    catch_up()
    Staff.objects.update(is_active=False, password="Friday's")
    keep_access(facts_since(friday))
    teacher.refresh_from_db()
    assert (teacher.is_active, teacher.check_password(NEW)) == (False, True)


def test_a_damaged_ledger_stops_a_restore_and_not_the_closing_of_an_account(
    transactional_db, office, teacher, tmp_path, caplog
):
    write_backup(backup := tmp_path / "backup.zip")
    access_ledger_path().write_bytes(b"scribble" * 1000)
    assert office.post(f"/school/staff/{teacher.pk}/", {"close": ""}).status_code == 302
    assert "file is not a database" in caplog.text
    with pytest.raises(CommandError, match=r"access-ledger.* move it away"):
        restore(backup)
    assert not Staff.objects.get(pk=teacher.pk).is_active


def test_an_old_password_is_not_left_in_the_ledger(transactional_db, teacher):
    old, new = (with_password(teacher, each).password.encode() for each in (OLD, NEW))
    held = access_ledger_path().read_bytes()
    assert (old in held, new in held) == (False, True)
    assert (settings.DATA_DIR / "access-ledger.sqlite3").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("with_ledger", [True, False])
def test_replaced_links_for_a_class_and_for_home_stay_replaced(
    restore_ours, office, school, school_class, teacher, tmp_path, settings, with_ledger
):
    settings.TABLET_URL = "https://oy.example.org"
    ended, late = make_class(teacher, 1, "Ash"), make_class(teacher, 1, "Elm")
    office.post("/school/home/", {"home_practice": "on", "networks": "203.0.113.0/24"})
    for each, page in product((school_class, ended), ("link", "home-links")):
        office.post(f"/classes/{each.pk}/{page}/", {"make": ""})

    office.post("/tablets/", {"make": ""})
    office.post("/tablets/", {"offer": late.pk})

    def secrets():
        links = [*SchoolClass.objects.order_by("pk").values_list("link", "on_icon")]
        links.append(School.objects.get().icon_link)
        return [*links, *Pupil.objects.order_by("pk").values_list("home_link", flat=True)]

    before = secrets()
    write_backup(backup := tmp_path / "backup.zip")
    child = pupils_of(school_class)[0]
    office.post(f"/classes/{school_class.pk}/home-links/", {"replace": child.pk})
    office.post(f"/classes/{school_class.pk}/link/", {"make": ""})
    office.post(f"/classes/{ended.pk}/link/", {"end": ""})
    office.post(f"/classes/{late.pk}/home-links/", {"make": ""})
    office.post("/school/home/", {"networks": "203.0.113.7"})
    office.post("/tablets/", {"make": ""})
    office.post("/tablets/", {"withdraw": late.pk})
    after = secrets()
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 6
    restore_ours(backup, with_ledger)
    assert secrets() == after
    school.refresh_from_db()
    assert (school.home_practice, school.networks) == (False, "203.0.113.7")
