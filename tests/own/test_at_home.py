"""Home links: turning them on, handing them out, and opening them."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from competitions.lessons.address import qr_code
from competitions.lessons.joining import open_lesson
from competitions.office.merging import merge
from competitions.practice.learner import Learner
from competitions.practice.signing_in import COOKIE
from competitions.privacy.copy import write_copy
from competitions.privacy.erasure import erase
from competitions.roster.models import Pupil, School
from competitions.roster.moving import archive, join_class
from tests.support.office import pupils_of
from tests.support.own import HOME, SCHOOL, HomeBrowser, give_link, open_home, whose_page
from tests.support.school import add_pupils, make_class

ON = {"home_practice": "on", "networks": SCHOOL}


@pytest.fixture
def home(https, school, child, classmate):
    open_home(school, child, classmate)


def test_it_needs_https_and_an_administrator(office, signed_in, school_class, child, settings):
    slips = f"/classes/{school_class.pk}/home-links/"
    assert "needs a server with HTTPS" in office.post("/school/home/", ON).text
    assert "No links were made" in signed_in.post(slips, {"make": ""}, follow=True).text
    settings.TABLET_URL = "https://oy.example.org"
    assert (
        "An administrator can turn it on" in signed_in.post(slips, {"make": ""}, follow=True).text
    )
    assert not Pupil.objects.exclude(home_link="").exists()

    office.post("/school/home/", ON)
    signed_in.post(slips, {"make": ""})
    child.refresh_from_db()
    assert HomeBrowser().open_link(child.home_link).url == "/me/"
    settings.TABLET_URL = ""
    assert "No practice at home" in HomeBrowser().open_link(child.home_link).text
    assert child.home_link[:4] + "-" not in signed_in.get(slips).text


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("", "Give at least one"),
        ("203.0.113.7\nthe office", "“the” is not an internet address"),
        ("203.0.113.256", "is not an internet address"),
        ("203.0.113.0/33", "is not an internet address"),
        ("\n".join(f"203.0.113.{n}" for n in range(51)), "at most 50 addresses"),
    ],
)
def test_a_bad_address_is_named_and_nothing_typed_is_lost(https, office, typed, problem):
    page = office.post("/school/home/", ON | {"networks": typed}).text
    assert (problem in page, f"{typed}</textarea>" in page) == (True, True)
    assert not School.objects.get().home_practice


def test_fifty_addresses_are_kept_tidily(https, office):
    many = [f"203.0.113.{n}" for n in range(48)]
    typed = f"{', '.join(many)}\r\n ::ffff:192.0.2.9/24;2001:DB8::/32 "
    office.post("/school/home/", ON | {"networks": typed})
    assert School.objects.get().networks.split() == [*many, "192.0.2.0/24", "2001:db8::/32"]


def test_slips_are_made_once_and_each_is_its_own_childs(https, school, signed_in, school_class):
    open_home(school)
    path = f"/classes/{school_class.pk}/home-links/"
    page = signed_in.post(path, {"make": ""}, follow=True)
    codes = [each.home_link for each in pupils_of(school_class)]
    assert len(set(codes)) == 8
    assert [slip[1:] for slip in page.context["slips"]] == [
        (f"Given00{n}", qr_code(f"https://oy.example.org/home/#{code}"), code)
        for n, code in enumerate("-".join(re.findall("....", each)) for each in codes)
    ]
    add_pupils(school_class, ["Zed Newcomer"])
    page = signed_in.post(path, {"make": ""}, follow=True)
    assert [name for _, name, _, _ in page.context["slips"]] == ["Zed"]
    assert [each.home_link for each in pupils_of(school_class)][:8] == codes
    acts = list(school.audit.filter(act__startswith="home").values_list("act", "detail"))
    assert sorted(acts) == [(f"home-links-{a}", n) for a in ("made", "seen") for n in "18"]


def test_a_link_opens_however_it_is_typed_and_is_in_no_reply(home, school_class, child):
    code = child.home_link
    spaced = " ".join(re.findall("....", code.upper()))
    for typed in (code, f" {spaced} ", f"https://oy.example.org/home/#{code}"):
        phone = HomeBrowser()
        reply = phone.open_link(typed)
        page = phone.get(reply.url)
        assert page.context["learner"] == Learner(child, school_class, at_home=True)
        assert code not in f"{reply.headers} {reply.cookies} {page.text}"
        assert (reply["Cache-Control"], page["Cache-Control"]) == ("no-store", "no-store")
        assert (reply.cookies[COOKIE]["secure"], reply.cookies[COOKIE]["httponly"]) == (True, True)


@pytest.mark.parametrize("what", ["replaced", "erased", "archived", "merged", "mistyped", "empty"])
def test_a_link_that_does_not_work_says_so_kindly(
    home, signed_in, school_class, child, classmate, teacher, what
):
    code = {"mistyped": child.home_link[:-1], "empty": "#"}.get(what, child.home_link)
    {
        "replaced": lambda: signed_in.post(
            f"/classes/{school_class.pk}/home-links/", {"replace": child.pk}
        ),
        "erased": lambda: erase(child, teacher),
        "archived": lambda: archive(child, teacher),
        "merged": lambda: merge(classmate, child, teacher),
    }.get(what, list)()
    phone = HomeBrowser()
    page = phone.open_link(code)
    assert (page.status_code, whose_page(phone)) == (404, None)
    assert "ask your teacher for a new one" in page.text
    assert (f'value="{code}"' in page.text, "Given" in page.text) == (True, False)
    if what == "erased":
        assert Pupil.objects.get(pk=child.pk).home_link == ""


def test_a_link_follows_its_child_to_another_class(home, child, teacher):
    join_class(child, ash := make_class(teacher, 0, "Ash"), teacher, child.enrolments.get())
    (phone := HomeBrowser()).open_link(child.home_link)
    assert whose_page(phone) == Learner(child, ash, at_home=True)


def test_a_childs_copy_leaves_the_link_out(home, child):
    write_copy(out := BytesIO(), child)
    with ZipFile(out) as package:
        assert not any(child.home_link.encode() in package.read(n) for n in package.namelist())


def test_turning_home_off_stops_links_until_it_is_on_again(home, office, child):
    (phone := HomeBrowser()).open_link(child.home_link)
    office.post("/school/home/", {"networks": SCHOOL})
    assert whose_page(phone) is None
    assert "Your school has turned it off" in phone.open_link(child.home_link).text
    office.post("/school/home/", ON)
    assert phone.open_link(child.home_link).url == "/me/"


def test_wrong_links_are_slowed_without_locking_out_other_homes(home, child, clock):
    phones = [HomeBrowser() for _ in range(7)]
    assert [phones[0].open_link("wrong").status_code for _ in range(11)] == [404] * 10 + [429]
    assert "10 in five minutes" in phones[0].open_link(child.home_link).text
    assert phones[1].open_link(child.home_link).status_code == 302
    assert {each.open_link("x").status_code for each in phones[1:6] for _ in range(10)} == {404}
    assert "60 in five minutes" in phones[6].open_link(child.home_link).text
    assert HomeBrowser("198.51.100.21").open_link(child.home_link).status_code == 302
    clock.go(minutes=6)
    assert phones[0].open_link(child.home_link).status_code == 302


@pytest.mark.long
def test_a_right_link_is_slowed_too_for_that_child_alone(home, child, classmate, clock):
    phone, other = HomeBrowser(), HomeBrowser()
    assert [phone.open_link(child.home_link).status_code for _ in range(21)] == [302] * 20 + [429]
    assert [phone.get("/me/").status_code for _ in range(101)] == [200] * 100 + [429]
    assert "100 times in five minutes" in phone.get("/me/practise/?do=daily").text
    other.open_link(classmate.home_link)
    assert whose_page(other).pupil == classmate
    clock.go(minutes=6)
    assert whose_page(phone).pupil == child


@pytest.mark.parametrize(
    ("address", "is_school"),
    [
        *((each, True) for each in (SCHOOL, f"::ffff:{SCHOOL}", "192.168.4.20", "10.1.2.3", "::1")),
        *((each, False) for each in (HOME, "203.0.113.8", "2001:db8::1", "172.32.0.1", "")),
    ],
)
def test_outside_school_a_class_link_shows_nobody_and_a_card_is_at_home(
    home, school_class, child, address, is_school
):
    browser, link = HomeBrowser(address), give_link(school_class)
    assert ("Given001" in browser.get(link).text) == is_school
    assert browser.post(link, {"pupil": child.pk}).status_code == (302 if is_school else 403)
    browser.get(f"/card/{child.card}/")
    assert whose_page(browser).at_home != is_school


def test_a_card_that_went_home_joins_no_lesson(home, school_class, child, teacher):
    phone, lesson = HomeBrowser(), open_lesson(school_class, teacher)
    assert phone.get(f"/card/{child.card}/").url == "/me/"
    assert "lesson" not in phone.get("/me/").text
    assert phone.post("/me/lesson/", {"pupil": child.pk}).url == "/me/"
    School.objects.update(home_practice=False)
    assert "works only at school" in phone.get(f"/card/{child.card}/").text
    assert not lesson.devices.exists()


def test_a_teacher_is_told_where_the_class_link_works(https, school, signed_in, school_class):
    path, link = f"/classes/{school_class.pk}/link/", give_link(school_class)
    assert Client(REMOTE_ADDR=HOME).get(link).status_code == 200
    assert "wherever they are" in signed_in.get(path).text
    open_home(school)
    assert "notice note" not in signed_in.get(path, REMOTE_ADDR=SCHOOL).text
    assert f"where you are now ({HOME})" in signed_in.get(path, REMOTE_ADDR=HOME).text


def test_a_tablet_that_goes_home_no_longer_leads_to_the_classs_pictures(home, school_class, child):
    tablet = HomeBrowser(SCHOOL)
    tablet.get(link := give_link(school_class))
    assert tablet.get("/me/").url == link
    tablet.open_link(child.home_link)
    left = tablet.post("/me/leave/", {"pupil": child.pk}, follow=True)
    assert "Who is playing?" in left.text
