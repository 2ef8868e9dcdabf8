"""Inviting staff from a list, as people paste and save them."""

import io
import re

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from competitions.jobs.models import Job
from competitions.jobs.running import work_through
from competitions.roster.models import AuditEntry, Invitation, Staff
from competitions.staff.links import invite
from competitions.tasks import KINDS
from tests.support.school import make_class, make_staff
from tests.support.server import free_port
from tests.support.tabs import Tab

PAGE = "/school/staff/list/"
ZOE = ("Zoë Ash", "zoe@hill.example")


@pytest.fixture(autouse=True)
def _classes(teacher):
    for name in ("Oak", "Year 3/4", "3", "4", "34"):
        make_class(teacher, 0, name)


def read(response):
    return [
        (each.name, each.email, each.role, [ours.name for ours in each.classes])
        for each in response.context["invitees"]
    ]


def preview(office, text):
    return Tab(office, PAGE, office.post(PAGE, {"text": text}))


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ash, zoe@hill.example, coordinator, Oak, Year 3/4",
        "Zoë\tAsh\tZOE@hill.example\tCo-ordinator\tOak; year 3/4",
        "Zoë Ash <zoe@hill.example>, Coordinadora, Oak, Year 3/4",
        "Staff 2027\n\nRole;Surname;Forename;E-mail;Class(es)\n"
        "coordinator;Ash;Zoë;zoe@hill.example;Oak, Year 3/4",
        "Nombre,Apellidos,Correo,Rol,Clases\n"
        "Zoë,Ash,mailto:zoe@hill.example,coordinador,Oak,Year 3/4",
        "name,email,role,class\nZoë Ash,zoe@hill.example,coordinator,Oak\n"
        "Zoë Ash,zoe@hill.example,coordinator,Year 3/4",
    ],
)
def test_one_person_written_in_many_ways(office, text):
    assert read(office.post(PAGE, {"text": text})) == [(*ZOE, "coordinator", ["Oak", "Year 3/4"])]


def test_addresses_from_the_top_of_a_mail_and_classes_that_look_like_one(office):
    named = office.post(PAGE, {"text": "Zoë Ash <zoe@hill.example>; Al <al@hill.example>"})
    assert [each[:2] for each in read(named)] == [ZOE, ("Al", "al@hill.example")]
    bare = office.post(PAGE, {"text": "zoe@hill.example, al@hill.example"})
    assert [each[1] for each in read(bare)] == ["zoe@hill.example", "al@hill.example"]
    assert read(office.post(PAGE, {"text": "Al\tal@hill.example\t\t3 & 4"}))[0][3] == ["3", "4"]


def test_a_workbook_and_a_windows_file(office):
    rows = [["Name", "Work email", "Classes"], [*ZOE, 34]]
    with xlsxwriter.Workbook(book := io.BytesIO()) as workbook:
        workbook.add_worksheet("Notes").write(0, 0, "Kept by the office")
        sheet = workbook.add_worksheet("Staff")
        for number, row in enumerate(rows):
            sheet.write_row(number + 2, 1, row)
    text = "\r\n".join(";".join(map(str, row)) for row in rows).encode("cp1252")
    for name, data in (("staff.xlsx", book.getvalue()), ("staff.csv", text)):
        sent = office.post(PAGE, {"file": SimpleUploadedFile(name, data)})
        assert read(sent) == [(*ZOE, "teacher", ["34"])]
    assert "not Unicode" in sent.text


def test_each_line_that_is_left_out_has_its_reason(office, school, administrator, teacher):
    Staff.objects.filter(pk=teacher.pk).update(email="Has@hill.example")
    Staff.objects.filter(pk=make_staff(school).pk).update(email="x@hill.example", is_active=False)
    invite(Invitation(school=school, name="By Name"), administrator)
    lines = {
        "Al,": "no email address",
        "Al,al@hill": "not an email address",
        "Al,al@hill.example,Head": "“Head” is not a role",
        "Al,al@hill.example,,Elm": "no class called “Elm”",
        f"{'A' * 121},al@hill.example": "longer than 120",
        "Al,has@hill.example": "A Teacher has this address, and an account already",
        "Al,x@hill.example": "account is closed",
        "by name,al@hill.example": "this name has been invited",
        "A Teacher,al@hill.example": "this name has an account",
        "Zoë Ash,zoe@hill.example,admin": "Line 2 has this address",
    }
    text = "\n".join(["Name,Email,Role,Classes", ",".join(ZOE), *lines])
    response = office.post(PAGE, {"text": text})
    assert read(response) == [(*ZOE, "teacher", [])]
    left_out = response.context["left_out"]
    for number, (each, reason) in enumerate(zip(left_out, lines.values(), strict=True), 3):
        assert (each.where, reason in each.reason) == (str(number), True), each
    assert Invitation.objects.count() == 1


def test_with_no_mail_the_links_are_listed_and_nobody_is_invited_twice(office):
    first, second = (preview(office, "Zoë Ash, zoe@hill.example, Oak") for _tab in range(2))
    link = first.press("Invite 1 person").page.find(id="link-1")["value"]
    assert "invited already" in second.press("Invite 1 person").page.text
    assert AuditEntry.objects.filter(act="invited").count() == 1
    Client().post(link, {"name": "Zoë", "username": "zoe", "password": "three blind mice"})
    zoe = Staff.objects.get(username="zoe")
    assert (zoe.email, zoe.teachings.get().school_class.name) == (ZOE[1], "Oak")


def test_the_limit_is_500(office):
    lines = [f"t{number}@hill.example" for number in range(501)]
    assert "more than 500 lines" in preview(office, "\n".join(lines)).page.text
    preview(office, "\n".join(lines[:500])).press("Invite 500 people")
    assert Invitation.objects.count() == AuditEntry.objects.filter(act="invited").count() == 500
    assert "500 invitations are waiting" in preview(office, lines[500]).page.text
    assert office.post(PAGE, {"lines": "nonsense"}).status_code == 400


def test_a_withdrawn_invitation_is_not_mailed_and_a_failed_mail_is_shown(
    office, settings, mailoutbox, caplog
):
    settings.MAIL_URL, settings.TABLET_URL = "smtp://127.0.0.1", "http://testserver"
    preview(office, "zoe@hill.example\nal@hill.example").press("Invite 2 people")
    office.post(f"/school/invitations/{Invitation.objects.latest('pk').pk}/", {"withdraw": ""})
    work_through(KINDS)
    (mail,) = mailoutbox
    token = re.search(r"/invitation/(.+)/", mail.body)[1]
    assert (mail.to, Client().get(f"/invitation/{token}/").status_code) == ([ZOE[1]], 200)
    assert token not in str(list(Job.objects.values()))

    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    preview(office, "kim@hill.example").press("Invite 1 person")
    work_through(KINDS)
    assert [status for _each, status in office.get("/school/staff/").context["invitations"]] == [
        "done",
        "failed",
    ]
    assert "did not take a mail: Connection refused" in caplog.text
