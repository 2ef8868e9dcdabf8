"""The icon on the tablets' home screens, and whom its link lets in."""

import pytest
from django.test import Client

from competitions.lessons.joining import new_lesson, open_lesson
from competitions.lessons.models import Device, Lesson
from competitions.matches.starting import end_lesson
from competitions.office.next_year import draft_for
from competitions.office.rollover import roll_over
from competitions.roster.models import School, SchoolClass
from oyclass.logs import redacted
from tests.support.office import client_for
from tests.support.own import give_link, whose_page
from tests.support.school import make_class, make_school, make_staff
from tests.support.tabs import Tab


@pytest.fixture
def icon(signed_in, school):
    Tab(signed_in, "/tablets/").press("Make the link")
    school.refresh_from_db()
    return f"/icon/{school.icon_link}/"


def offered(tablet, icon):
    return {each.bdi.text: each["href"] for each in Tab(tablet, f"{icon}now/").page("a")}


def test_one_icon_leads_to_each_open_lesson_and_lobby_this_year_and_next(
    icon, school_class, teacher, administrator
):
    tablet = Client()
    assert offered(tablet, icon) == {}
    ours, lobby = open_lesson(school_class, teacher), new_lesson(teacher, lobby_name="The Cup")
    rehearsal = open_lesson(make_class(teacher, 1, "Ash"), teacher, rehearsal=True)
    elsewhere = make_staff(make_school("Other"))
    theirs = open_lesson(make_class(elsewhere, 1, "Far"), elsewhere)
    links = offered(tablet, icon)
    assert list(links) == [school_class.name, "The Cup"]
    for lesson in (ours, lobby):
        assert tablet.get(links[lesson.name], follow=True).context["lesson_id"] == lesson.pk
        end_lesson(lesson)
    for lesson in (ours, rehearsal, theirs):
        assert tablet.get(f"{icon}lessons/{lesson.pk}/").url == icon
    end_lesson(rehearsal)
    draft = draft_for(teacher.school)
    draft.save()
    roll_over(draft.pk, administrator)
    risen = teacher.school.classes.current().first()
    open_lesson(risen, teacher)
    assert list(offered(tablet, icon)) == [risen.name]


def test_a_locked_room_stays_locked_and_has_a_way_back(icon, school_class, teacher):
    lesson, tablet = open_lesson(school_class, teacher), Client()
    Lesson.objects.update(locked=True)
    page = tablet.get(offered(tablet, icon)[lesson.name])
    assert (page.status_code, Device.objects.count()) == (403, 0)
    assert (f'href="{icon}"' in page.text, lesson.link in page.text) == (True, False)


@pytest.mark.parametrize(
    ("networks", "address", "opens"),
    [
        ("", "192.168.1.9", True),
        ("", "198.51.100.4", False),
        ("203.0.113.7", "203.0.113.7", True),
        ("203.0.113.7", "198.51.100.4", False),
    ],
)
def test_it_opens_nothing_from_outside_the_school(
    icon, school_class, teacher, child, networks, address, opens
):
    School.objects.update(networks=networks)
    SchoolClass.objects.update(on_icon=True)
    lesson, tablet = open_lesson(school_class, teacher), Client(REMOTE_ADDR=address)
    pictures = f"{icon}classes/{school_class.pk}/"
    assert school_class.name not in tablet.get(icon).text
    assert (school_class.name in tablet.get(f"{icon}now/").text) is opens
    assert (tablet.get(f"{icon}lessons/{lesson.pk}/").url == "/play/") is opens
    assert (child.given in tablet.get(pictures, follow=True).text) is opens
    assert (tablet.post(pictures, {"pupil": child.pk}).url == "/me/") is opens
    desk = client_for(teacher).get("/tablets/", REMOTE_ADDR=address)
    assert ("does not open from where you are" in desk.text) is not opens


def test_only_its_own_teacher_offers_a_classs_practice(icon, signed_in, school_class, child):
    tablet, pictures = Client(), f"{icon}classes/{school_class.pk}/"
    class_link = give_link(school_class)
    colleague = client_for(make_staff(school_class.school))
    assert colleague.post("/tablets/", {"offer": school_class.pk}).status_code == 404
    assert (offered(tablet, icon), tablet.get(pictures).url) == ({}, icon)
    Tab(signed_in, "/tablets/").press(f"Offer practice: {school_class.name}")
    assert offered(tablet, icon) == {school_class.name: pictures}
    page = tablet.post(pictures, {"pupil": child.pk}, follow=True)
    assert whose_page(tablet).pupil == child
    assert class_link.split("/")[2] not in page.text + str(tablet.cookies)
    Tab(signed_in, "/tablets/").press(f"Take it off: {school_class.name}")
    assert tablet.get("/me/").url == icon


def test_only_an_administrator_replaces_it_and_then_the_old_one_opens_nothing(
    icon, signed_in, office, school_class, teacher, child
):
    SchoolClass.objects.update(on_icon=True)
    lesson, tablet = open_lesson(school_class, teacher), Client()
    ways = ["", "manifest/", "now/", f"lessons/{lesson.pk}/", f"classes/{school_class.pk}/"]
    assert signed_in.post("/tablets/", {"make": ""}).status_code == 404
    assert [tablet.get(icon + each).status_code for each in ways] == [200, 200, 200, 302, 200]
    tablet.post(icon + ways[-1], {"pupil": child.pk})
    assert tablet.get("/me/").status_code == 200
    stale = Tab(office, "/tablets/")
    Tab(office, "/tablets/").press("Replace the link")
    new = School.objects.get().icon_link
    stale.press("Turn the link off")
    assert School.objects.get().icon_link == new != ""
    assert {tablet.get(icon + each).status_code for each in ways} == {404}
    assert tablet.get("/me/").status_code == 404
    assert 'href="/join/"' in tablet.get(icon).text
    assert new not in redacted(f"Not Found: /icon/{new}/now/")


@pytest.mark.parametrize("cookie", ["not a link!", "x" * 3000, "a\x00b"])
def test_a_damaged_cookie_is_ignored(icon, cookie):
    tablet = Client()
    tablet.cookies["oyclass_icon"] = cookie
    assert [tablet.get(each).status_code for each in ("/join/", "/check/", "/me/")] == [
        200,
        200,
        404,
    ]
