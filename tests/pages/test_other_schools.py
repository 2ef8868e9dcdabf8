"""What another school can reach in a contest: when invited, once in it, and after leaving."""

import re

import pytest

from competitions.contests.between.membership import invite_by_file
from competitions.contests.running import close
from competitions.lessons.joining import open_lesson
from competitions.reports.models import Display
from competitions.roster.models import Staff
from tests.pages.test_access import CONTEST, admitted, drawn_cup, under
from tests.support.between import Party
from tests.support.classroom import Classroom
from tests.support.contest import earn
from tests.support.office import client_for, export, pupils_of, unzipped
from tests.support.own import browser_of
from tests.support.routes import ROUTES, addresses
from tests.support.school import make_staff

OF_A_CONTEST = [each for each in ROUTES if each.startswith(CONTEST)]
OPEN_TO_GUESTS = under(CONTEST, ". schools/ why/<int:side_id>/ certificates/ download/")


def paths_of(contest):
    """Yields each contest route's paths: one for each side, and with a class of the host's."""
    for route in OF_A_CONTEST:
        for side in contest.sides.all() if "side_id" in route else [None]:
            values = {"contest_id": contest.pk, "side_id": side and side.pk}
            values["class_id"] = contest.school.classes.first().pk
            yield route, "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route).format(**values)


def reached(staff, contest):
    client = client_for(staff)
    cookies = {name: each.value for name, each in client.cookies.items()}
    return {
        (method, route)
        for route, path in paths_of(contest)
        for method in ("get", "post")
        if admitted(client, cookies, method, path)
    }


def test_a_guest_only_reads_and_only_while_it_is_in(db):
    hill, lake = Party("Hill School"), Party("Lake School")
    contest, teacher = hill.hosts(), make_staff(lake.school)
    invite_by_file(contest, ["Far School"], hill.head)
    link = hill.link_for("Lake")
    assert reached(lake.head, contest) == reached(teacher, contest) == set()
    lake.accepts(link)
    reading = {("get", route) for route in OPEN_TO_GUESTS}
    assert reached(lake.head, contest) == reached(teacher, contest) == reading
    far = contest.schools.get(name="Far School").pk
    actions = [{"invite": "", "names": "X", "where": "link"}, {"remove": far}, {"give-up": ""}]
    path = hill.page().path
    for client, refused in (
        (lake.client, actions),
        (client_for(teacher), [*actions, {"leave": ""}]),
        (client_for(make_staff(hill.school)), [*actions, {"leave": ""}]),
        (client_for(make_staff(hill.school, "coordinator")), [{"leave": ""}]),
    ):
        assert {client.post(path, each).status_code for each in refused} == {404}
    assert "not set up here" in lake.loads(hill.file()).notices
    lake.page().press("Yes, leave")
    assert reached(lake.head, contest) == reached(teacher, contest) == set()


def everything_seen_by(party, every_page):
    """Its staff's pages, its exports, its hall display and a child's page."""
    lesson, link = open_lesson(party.oak, party.head), f"hall-{party.school.pk}"
    Display.objects.create(school=party.school, link=link)
    contest, paths = party.contest, ["/contests/", "/calendar/", "/calendar.ics", "/school/log/"]
    if every_page:
        own = addresses(lesson, drawn_cup(party.oak), party.head)
        paths += [path for route, path in own.items() if route not in OF_A_CONTEST]
    paths += [path + query for _route, path in paths_of(contest) for query in ("", "?part")]
    for start in (f"/hall/{link}/", f"/lessons/{lesson.pk}/board/"):
        paths += [f"{start}?turn={turn}" for turn in range(4)]
    seen = [party.client.get(path) for path in paths]
    seen.append(browser_of(pupils_of(party.oak)[0], party.oak).get("/me/"))
    files = [export(party.client, "contests"), *unzipped(export(party.client, "xlsx")).values()]
    files += [each.content for each in seen if not each.streaming]
    return [each.decode(errors="replace") for each in files]


@pytest.mark.long
def test_no_name_crosses_in_any_page_export_file_or_frame(database_url, request):
    hill, lake, far = Party("Hill School"), Party("Lake School"), Party("Moor School")
    secret = {hill: "Xhill", lake: "Xlake", far: "Xfar"}
    for party, word in secret.items():
        party.school.pupils.update(given=word, family=word, source_id=word)
        party.school.classes.update(name=word)
        Staff.objects.filter(pk=party.head.pk).update(name=word, username=word)
        earn(party.oak, 100)
    hill.hosts(classes=[hill.oak])
    link = hill.link_for("Lake")
    hill.link_for("Xhill’s old school")
    crossing = [lake.client.get(link).text]
    lake.accepts(link)
    hill.invites("Moor School")
    far.joins(hill.file("set-up"))
    hill.loads(far.file())
    far.loads(hill.file())
    crossing += [each.decode() for each in (hill.file("set-up"), hill.file(), far.file())]
    assert not re.search("Xhill|Xlake|Xfar", str(crossing))

    contests = {party: party.contest for party in secret}
    seen = {party: everything_seen_by(party, every_page=party is lake) for party in secret}
    room = Classroom(request.getfixturevalue("server"), lake.oak, lake.head)
    sockets = [room.teacher, room.staff_screen("projector"), room.tablet()]
    seen[lake] += [str(each.wait("lesson")) + str(each.frames) for each in sockets]
    room.close()
    for party, contest in contests.items():
        close(contest)
        for ours in (party.oak, hill.oak):
            paths = [f"{path}?class={ours.pk}" for _route, path in paths_of(contest)]
            seen[party] += [party.client.get(path).text for path in paths]
    for party, texts in seen.items():
        assert set(re.findall("Xhill|Xlake|Xfar", str(texts))) == {secret[party]}
        other = "Lake School" if party is hill else "Hill School"
        assert sum(other in each for each in texts) >= 6, "the contest was hardly shown"
