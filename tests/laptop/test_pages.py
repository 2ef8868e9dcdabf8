"""Who may use a laptop's pages, and what each does. tests/browser has the whole story."""

import json
import os
import plistlib
import sys
import time
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from competitions.backups.stored import folder, keep_backup
from competitions.laptop import autostart, password_reset, uploaded
from competitions.laptop.message_files import ORDER, OUTCOME, Order, Outcome
from competitions.lessons.joining import open_lesson
from competitions.privacy.partial_files import delete_leftovers
from competitions.roster.models import Act, School, Staff
from competitions.roster.set_up import set_up_token
from tests.laptop.conftest import RUN
from tests.support.record import attempt, record
from tests.support.school import add_pupils, make_class, make_school, make_staff, pair_ids

pytestmark = [pytest.mark.usefixtures("laptop", "db"), pytest.mark.only_on("sqlite")]

COMPUTER, RESTORE = "/school/computer/", "/school/computer/restore/"
STOP = {"do": "stop", "seen": RUN}


def browser(staff=None, **request):
    client = Client(**{"HTTP_HOST": "localhost:8123"} | request)
    if staff:
        client.force_login(staff)
    return client


def upload(client, content, **fields):
    sent = {"file": SimpleUploadedFile("backup.zip", content), **fields}
    return client.post(RESTORE, sent, follow=True)


def test_only_the_administrator_of_the_only_school_has_them(administrator, teacher):
    demo = make_staff(School.objects.create(name="Demo", is_demo=True), "administrator")

    def reaches(staff):
        client = browser(staff)
        return {client.get(COMPUTER).status_code, client.get(RESTORE).status_code}

    assert [reaches(each) for each in (administrator, teacher, demo, None)] == [
        *({200}, {404}, {404}, {302})
    ]
    assert browser(teacher).post(COMPUTER, STOP).status_code == 404
    assert COMPUTER in browser(administrator).get("/school/").text
    make_school("Another")
    assert reaches(administrator) == {404}
    assert COMPUTER not in browser(administrator).get("/school/").text
    assert browser().post("/forgotten/here/").status_code == 404
    assert ORDER.read() is None


@pytest.mark.parametrize(
    "elsewhere",
    [
        *({"REMOTE_ADDR": "192.0.2.7"}, {"HTTP_HOST": "oy.example"}),
        *({"HTTP_X_FORWARDED_FOR": "::1"}, {"HTTP_X_REAL_IP": "192.0.2.7"}),
    ],
)
def test_nothing_works_from_another_computer(elsewhere):
    set_up = f"/set-up/{set_up_token()}/restore/"
    assert browser().get(set_up).status_code == 200
    assert browser(**elsewhere).get(set_up).status_code == 404
    client = browser(make_staff(make_school(), "administrator"), **elsewhere)
    assert browser().get(set_up).status_code == 404
    assert "http://localhost:8123/school/computer/" in client.get(COMPUTER).text
    for path in (COMPUTER, f"{RESTORE}?backup=any"):
        assert client.post(path, STOP).status_code == 403
    assert client.post("/forgotten/here/").status_code == 404
    password_reset.ask()
    assert client.get(password_reset.path_asked_for()).status_code == 404
    assert ORDER.read() is None


def test_stopping_warns_of_a_lesson_even_from_a_page_that_was_opened_before_it(
    administrator, school_class, teacher
):
    client = browser(administrator)
    seen = client.get(COMPUTER).context["seen"]
    open_lesson(school_class, teacher)
    warned = client.post(COMPUTER, STOP | {"seen": seen}, follow=True)
    assert "A lesson is on" in warned.text
    assert ORDER.read() is None
    before_a_restart = warned.context["seen"].replace(RUN, "an-earlier-run")
    client.post(COMPUTER, STOP | {"seen": before_a_restart})
    assert ORDER.read() is None
    for _press in range(2):
        assert "has stopped" in client.post(COMPUTER, STOP | {"seen": warned.context["seen"]}).text
        assert ORDER.read() == Order(RUN)


@pytest.mark.django_db(transaction=True)
def test_the_preview_counts_what_would_be_lost(administrator, school_class, teacher):
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0)])
    visitors = School.objects.create(name="Visitors", host=teacher.school)
    visitors.classes.create(name="Theirs")
    path = keep_backup("nightly")
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0), attempt(1)])
    make_class(teacher, 3, "Elm")
    add_pupils(school_class, ["Late Comer"])
    client, address = browser(make_staff(teacher.school, "administrator")), f"?backup={path.stem}"
    page = client.get(RESTORE + address)
    size = school_class.enrolled().count() - 1
    assert {str(label): numbers for label, *numbers in page.context["backup"].counts} == {
        "Classes": [2, 3, 1],
        "Pupils": [size, size + 4, 4],
        "Staff": [2, 3, 1],
        "Lessons": [1, 2, 1],
        # An answer is stored for each child of a pair.
        "Answers": [2, 6, 4],
    }
    assert page.context["backup"].schools == [teacher.school.name]
    assert "Your own account is not in it" in page.text
    assert "not a backup of the school" not in page.text
    client.post(RESTORE + address, {"cancel": ""})
    assert path.exists()
    assert ORDER.read() is None
    client.post(RESTORE + address, {"seen": RUN})
    client.post(COMPUTER, STOP)
    assert ORDER.read() == Order(RUN, str(path))
    assert browser().get(f"/restored/{RUN}/").status_code == 202
    assert "interrupted" in browser().get("/restored/an-earlier-run/").text


def test_after_a_restore_anyone_with_an_account_is_offered_the_sign_in():
    OUTCOME.write(Outcome(RUN, problem="damaged"))
    assert "no school here yet" in browser().get(f"/restored/{RUN}/").text
    make_staff(School.objects.create(name="Demo", is_demo=True), "administrator")
    assert "no school here yet" not in browser().get(f"/restored/{RUN}/").text


@pytest.mark.parametrize(
    ("manifest", "why"), [("{", "is damaged"), (json.dumps({"format": 2}), "A newer oyclass")]
)
def test_a_bad_file_says_why_and_is_not_kept(administrator, tmp_path, manifest, why):
    with ZipFile(tmp_path / "bad.zip", "w") as package:
        package.writestr("manifest.json", manifest)
    page = upload(browser(administrator), (tmp_path / "bad.zip").read_bytes())
    assert why in page.text
    assert list(folder().iterdir()) == []
    assert ORDER.read() is None


def test_pieces_are_joined_in_order_up_to_the_limit(administrator, monkeypatch):
    monkeypatch.setattr(uploaded, "LARGEST_BYTES", 6)
    client = browser(administrator)
    name = upload(client, b"abc", offset=0).json()["name"]
    upload(client, b"def", name=name, offset=3)
    assert "did not arrive" in upload(client, b"def", name=name, offset=3).json()["problem"]
    assert (folder() / f"{name}.zip").read_bytes() == b"abcdef"
    assert "more than 2 GB" in upload(client, b"g", name=name, offset=6).json()["problem"]
    assert list(folder().iterdir()) == []
    (nightly := folder() / "20260101-020000-nightly.zip").write_bytes(b"")
    assert upload(client, b"a", name=nightly.stem, offset=0).status_code == 400
    assert "no longer here" in client.get(RESTORE, {"backup": "../oyclass"}).text


def test_an_upload_that_was_left_goes_after_an_hour(administrator):
    client = browser(administrator)
    old, new = (folder() / f"{upload(client, b'a', offset=0).json()['name']}.zip" for _ in "ab")
    (nightly := folder() / "20260101-020000-nightly.zip").touch()
    for path in (old, nightly):
        os.utime(path, (0, time.time() - 3601))
    delete_leftovers()
    assert set(folder().iterdir()) == {new, nightly}


def test_the_way_in_works_once_for_ten_minutes_and_is_logged(administrator, teacher, monkeypatch):
    client = browser()
    assert password_reset.path_asked_for() is None
    asked = client.post("/forgotten/here/", follow=True)
    path = password_reset.path_asked_for()
    assert path.split("/")[3] not in asked.text
    assert client.get("/reset/here/guessé/").status_code == 404
    assert client.post(path, {"staff": teacher.pk}).status_code == 200
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda now=time.time: now() + 601)
        assert client.get(path).status_code == 404
    reset = client.post(path, {"staff": administrator.pk}, follow=True)
    assert reset.context["username"] == administrator.username
    assert administrator.school.audit.get(act=Act.RESET_LINK).staff == administrator
    assert client.post(path, {"staff": administrator.pk}).status_code == 404


def test_a_school_with_no_administrator_gets_an_invitation(teacher):
    password_reset.ask()
    page = browser().post(password_reset.path_asked_for(), follow=True)
    assert page.context["invitation"].role == Staff.Role.ADMINISTRATOR


def test_starting_at_sign_in_is_turned_on_follows_a_move_and_is_turned_off(
    administrator, tmp_path, monkeypatch
):
    client = browser(administrator)

    def press(do):
        return client.post(COMPUTER, {"do": do}, follow=True)

    autostart.follow_this_copy()
    assert autostart.state() == "off"
    (tmp_path / ".config").touch()
    assert "would not allow that" in press("on").text
    (tmp_path / ".config").unlink()
    assert [press("on").context["autostart"] for _twice in range(2)] == ["on", "on"]
    monkeypatch.setattr(sys, "executable", "/Zoë’s 100% $new/python")
    assert "has been moved" in client.get(COMPUTER).text
    autostart.follow_this_copy()
    (entry,) = tmp_path.glob(".config/autostart/*.desktop")
    assert r'Exec="/Zoë’s 100%% \\$new/python" "-P" "-m"' in entry.read_text()
    assert [press("off").context["autostart"] for _twice in range(2)] == ["off", "off"]
    assert not entry.exists()


def test_a_mac_gets_an_agent_that_is_not_kept_alive(tmp_path, monkeypatch):
    monkeypatch.setattr(autostart, "sys", SimpleNamespace(**vars(sys) | {"platform": "darwin"}))
    autostart.turn_on()
    (path,) = tmp_path.glob("Library/LaunchAgents/*.plist")
    command = [sys.executable, "-P", "-m", "oyclass.unattended", str(settings.DATA_DIR)]
    assert plistlib.loads(path.read_bytes()) == {
        "Label": path.stem,
        "ProgramArguments": [*command, "--port", "8123"],
        "RunAtLoad": True,
        "ProcessType": "Interactive",
    }


def test_a_big_install_has_none_of_them(administrator, settings):
    settings.LAPTOP_RUN = ""
    password_reset.ask()
    client = browser(administrator)
    for path in (
        COMPUTER,
        RESTORE,
        "/restored/any/",
        "/forgotten/here/",
        password_reset.path_asked_for(),
    ):
        assert {client.get(path).status_code, client.post(path, STOP).status_code} == {404}, path
    assert "oyclass restore FILE" in client.get("/school/backups/").text
    assert "oyclass changepassword" in browser().get("/forgotten/").text
