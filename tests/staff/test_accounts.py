"""Invitations, roles, passes, passwords and the audit log."""

import re
from datetime import date, timedelta

import pytest
from django.test import Client

from competitions.roster.models import Act, Invitation, Staff, audit
from tests.support.office import client_for, do_jobs
from tests.support.record import record
from tests.support.school import make_class, make_school, make_staff, pair_ids

ACCOUNT = {"name": "Ms Oak", "username": "Oak@School.example", "password": "three blind mice"}


def link_on(page):
    return page.context["link"].removeprefix("http://testserver")


def signs_in(username, password):
    return (
        Client().post("/sign-in/", {"username": username, "password": password}).status_code == 302
    )


def test_an_invitation_makes_one_account_with_its_role_and_classes(office, school_class):
    asked = {"name": "Ms Oak", "role": "coordinator", "classes": [school_class.pk]}
    link = link_on(office.post("/school/staff/", asked))
    assert link.split("/")[2] not in str(Invitation.objects.values().get())
    guest = Client()
    assert "too common" in guest.post(link, ACCOUNT | {"password": "password"}).text
    assert "Oak" in guest.post(link, ACCOUNT, follow=True).text
    made = school_class.teachings.latest("pk").staff
    assert (made.role, made.email) == ("coordinator", "oak@school.example")
    assert Client().post(link, ACCOUNT | {"username": "second"}).status_code == 404


def test_an_invitation_expires_and_can_be_renewed_or_withdrawn(office, clock, administrator):
    old = link_on(office.post("/school/staff/", {"name": "Ms Oak", "role": "teacher"}))
    clock.go(days=14, seconds=1)
    assert Client().get(old).status_code == 404
    office, address = (
        client_for(administrator),
        f"/school/invitations/{Invitation.objects.get().pk}/",
    )
    new = link_on(office.post(address))
    assert [Client().get(each).status_code for each in (old, new)] == [404, 200]
    office.post(address, {"withdraw": ""})
    assert Client().get(new).status_code == 404


def test_sending_the_form_again_leaves_one_link_that_works(office, signed_in, school_class):
    links = [
        link_on(office.post("/school/staff/", {"name": "Al", "role": "teacher"})) for _ in "12"
    ]
    links += [link_on(ask_for_pass(signed_in, school_class, 1)) for _ in "12"]
    assert [Client().get(each).status_code for each in links] == [404, 200, 404, 200]


def test_nobody_is_invited_as_supply_or_to_another_schools_class(office, school_class):
    theirs = make_class(make_staff(make_school("Other")), 2)
    for asked in ({"role": "supply"}, {"role": "teacher", "classes": [theirs.pk]}):
        assert "valid choice" in office.post("/school/staff/", {"name": "X"} | asked).text
    assert not Invitation.objects.exists()


def test_a_closed_account_is_signed_out_at_once(office, signed_in, teacher):
    for change, status in (("close", 302), ("open", 200)):
        office.post(f"/school/staff/{teacher.pk}/", {change: ""})
        assert signed_in.get("/exports/").status_code == status


def test_an_administrator_cannot_demote_or_close_themselves(office, administrator):
    for asked in ({"role": "teacher"}, {"close": ""}):
        office.post(f"/school/staff/{administrator.pk}/", asked)
    assert Staff.objects.filter(pk=administrator.pk, role="administrator", is_active=True).exists()


def test_a_teacher_adds_and_removes_a_co_teacher_of_their_own_school(
    signed_in, school_class, teacher
):
    colleague, outsider = make_staff(teacher.school), make_staff(make_school("Other"))
    page, report = (f"/classes/{school_class.pk}/{each}/" for each in ("adults", "arithmetic"))
    for staff in (colleague, outsider):
        signed_in.post(page, {"add": staff.pk})
    assert [client_for(s).get(report).status_code for s in (colleague, outsider)] == [200, 404]
    for staff in (colleague, teacher):
        signed_in.post(page, {"remove": staff.pk})
    assert [each.staff for each in school_class.teachings.all()] == [teacher]


def ask_for_pass(client, school_class, days):
    day = school_class.school.today() + timedelta(days=days)
    return client.post(
        f"/classes/{school_class.pk}/adults/", {"pass": "", "name": "Mr Cover", "last_day": day}
    )


def test_a_pass_runs_a_lesson_shows_no_link_to_a_report_and_expires(signed_in, school_class, clock):
    earlier = record(school_class, pair_ids(school_class)[:2], (1, 2)).lesson_id
    clock.go(hours=1)
    link, cover = link_on(ask_for_pass(signed_in, school_class, 1)), Client()
    assert "oyclass_session" not in cover.get(link).cookies
    pages = [cover.post(link, follow=True), cover.get("/")]
    lesson = cover.post(f"/classes/{school_class.pk}/lessons/").url
    pages += [cover.get(lesson + "?game=slapspell"), cover.post(lesson + "end/", follow=True)]
    links = {href for page in pages for href in re.findall(r'<a [^>]*href="(/[^"]*)"', page.text)}
    assert {cover.get(each, follow=True).status_code for each in links} == {200}
    assert cover.get(f"/lessons/{earlier}/board/").status_code == 404
    clock.go(days=2)
    assert cover.get(f"/classes/{school_class.pk}/").url.startswith("/sign-in/")
    assert cover.post(link).status_code == 404


def test_a_pass_can_be_ended_and_lasts_at_most_90_days(signed_in, school_class):
    for days in (-1, 91):
        assert "90 days" in ask_for_pass(signed_in, school_class, days).text
    link, cover = link_on(ask_for_pass(signed_in, school_class, 90)), Client()
    cover.post(link)
    signed_in.post(f"/classes/{school_class.pk}/adults/", {"remove": Staff.objects.latest("pk").pk})
    assert (cover.get(f"/classes/{school_class.pk}/").status_code, cover.get(link).status_code) == (
        302,
        404,
    )


def test_without_mail_an_administrators_link_resets_a_password_once(office, signed_in, teacher):
    assert "Ask your school’s administrator" in Client().get("/forgotten/").text
    link = link_on(office.post(f"/school/staff/{teacher.pk}/", {"reset": ""}))
    assert Client().post(link, {"password": "three blind mice"}).url == "/"
    assert Client().post(link, {"password": "four blind mice"}).status_code == 404
    assert signs_in(teacher.username, "three blind mice")
    assert signed_in.get("/exports/").status_code == 302


def test_with_mail_the_link_goes_to_the_accounts_address_and_names_the_real_server(
    teacher, settings, mailoutbox
):
    settings.MAIL_URL, settings.TABLET_URL = "smtp://mail.example", "http://oy.school.example"
    Staff.objects.update(email="oak@school.example")
    answers = [
        Client().post("/forgotten/", {"username": who}, HTTP_HOST="evil.example").url
        for who in (teacher.username, "nobody")
    ]
    do_jobs()
    (mail,) = mailoutbox
    (path,) = re.findall(r"http://oy.school.example(\S+)", mail.body)
    assert (answers, mail.to) == (["/sign-in/"] * 2, ["oak@school.example"])
    assert Client().post(path, {"password": "three blind mice"}).url == "/"
    codes = [Client().post("/forgotten/", {"username": "nobody"}).status_code for _ in range(2)]
    assert codes == [302, 429]


@pytest.mark.parametrize(("present", "changed"), [("old secret words", True), ("guess", False)])
def test_changing_ones_account_takes_the_present_password(teacher, present, changed):
    teacher.set_password("old secret words")
    teacher.save()
    client = client_for(teacher)
    client.post("/account/", {"name": "Ms Ash", "password": "three blind mice", "present": present})
    assert signs_in(teacher.username, "three blind mice") == changed
    assert (Staff.objects.get().name == "Ms Ash") == changed
    assert client.get("/account/").status_code == 200


def test_the_log_says_who_did_what_and_can_be_narrowed(office, teacher, administrator):
    office.post(f"/school/staff/{teacher.pk}/", {"role": "coordinator"})
    office.post(f"/school/staff/{teacher.pk}/", {"close": ""})
    lines = office.get("/school/log/?act=role-changed").context["page"]
    assert [(e.actor, e.staff, e.detail) for e in lines] == [
        (administrator, teacher, "coordinator")
    ]
    assert len(office.get("/school/log/?actor=x&pupil=-1&page=99").context["page"]) == 2


def test_the_log_words_roles_days_and_times_for_its_reader(office, administrator):
    administrator.school.time_zone = "Australia/Sydney"
    administrator.school.save()
    audit(administrator, Act.INVITED, "coordinator")
    audit(administrator, Act.PASS_MADE, date(2027, 3, 1))
    audit(administrator, Act.RESTORED, "2027-06-30T23:05:00+00:00")
    page = office.get("/school/log/").text
    assert "(Coordinator)" in page
    assert "(March 1, 2027)" in page
    assert "(July 1, 2027, 9:05 a.m.)" in page
