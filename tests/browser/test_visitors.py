"""A visiting school, from making its link to its certificates."""

import re

from django.conf import settings
from playwright.sync_api import expect

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import admit
from competitions.roster.models import SchoolClass
from tests.browser.test_tournament import link, win
from tests.support.browser import LAPTOP, PHONE, button, inspect, pick_names, said
from tests.support.child import Child
from tests.support.classroom import session_for
from tests.support.cup import Cup
from tests.support.school import add_pupils, make_staff, pair_ids
from tests.support.server import eventually
from tests.support.sockets import Socket

HOSTS = ["Adaeze Quill", "Benji Wren", "Chloé Marsh", "Devi Heron"]


def test_a_visiting_teacher_enters_a_pair_that_plays_and_gets_certificates(server, school, screens):
    ours = SchoolClass.objects.create(school=school, name="Ash")
    add_pupils(ours, HOSTS)
    organiser = make_staff(school, "coordinator")
    cup = Cup(organiser, [ours], format="mixer", round_count=2, aliases="")
    games = cup.row.games
    games[0]["options"]["practice"] = False
    school.tournaments.update(games=games)
    session = session_for(organiser)
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": server.url}
    page = screens.open(LAPTOP, [cookie])
    page.goto(server.url + cup.url)
    link(page, "Visitors").tap()
    page.get_by_label("Their school’s name").fill("Riverside")
    button(page, "Make the link").tap()
    path = re.search("/guest/.*", page.get_by_label("Link", exact=True).input_value())[0]

    phone = screens.open(PHONE)
    phone.goto(server.url + path)
    for offered in phone.locator("[name=pictures]:checked").element_handles():
        offered.uncheck()
    for picture in ("Violin", "Tent"):
        phone.get_by_label(picture).check()
    button(phone, "Enter").tap()
    expect(phone.get_by_role("link", name="Change Violin & Tent")).to_be_visible()
    inspect(phone, "guest-entered")
    link(phone, "Print who is who").tap()
    expect(phone.locator(".who-is-who .line")).to_have_count(2)
    inspect(phone, "guest-who-is-who")
    link(page, "Done").tap()
    expect(page.get_by_text("1 side entered")).to_be_visible()
    inspect(page, "tournament-visitors")

    cup.do("open")
    lesson = cup.round.lobby.lesson
    staff = Socket(server, lesson.pk, "teacher", f"{cookie['name']}={session}")
    tablet, heard = screens.open(), []
    tablet.on("websocket", lambda socket: socket.on("framereceived", lambda f: heard.append(f)))
    tablet.goto(f"{server.url}/join/{lesson.link}/")
    button(tablet, "Ash").tap()
    expect(tablet.locator(".names .name")).to_have_count(4)
    inspect(tablet, "guest-tablet-hosts")
    button(tablet, "Riverside").tap()
    pick_names(tablet, ["Violin", "Tent"])
    expect(said(tablet, "Round 1 starts soon")).to_be_visible()
    expect(button(tablet, "Best of")).to_have_count(0)
    others = []
    for pair in pair_ids(ours):
        others.append(Socket(server, lesson.pk, "tablet", f"{TABLET_COOKIE}={admit(lesson)[1]}"))
        others[-1].must({"type": "names", "pupils": pair})
    expect(tablet.get_by_role("list", name="How to play")).to_be_visible()
    win(Child(tablet), staff)
    staff.must(staff.control("end"))
    expect(tablet.get_by_role("heading", name="You won!")).to_be_visible()
    inspect(tablet, "guest-tablet-result")

    # The second round is played with real cards, and the visitors win that too.
    eventually(lambda: cup.round.number == 2)

    def drawn():
        """The server is moving the round on too, so a press may be turned away as stale."""
        cup.do("draw")
        return cup.fixtures(round__number=2)

    (table,) = eventually(drawn)
    cup.post(f"rounds/{table.round_id}/results/", **cup.result(table, [3, 1, 2]))
    expect(said(tablet, "You have won the tournament")).to_be_visible()
    for each in (staff, *others):
        each.close()
    phone.goto(server.url + path)
    expect(phone.locator(".visiting-places").first).to_contain_text("Violin & Tent")
    inspect(phone, "guest-standings")
    heard.append(phone.content())
    link(phone, "Certificates").tap()
    expect(phone.get_by_role("heading", name="Champion!")).to_have_count(2)
    expect(phone.locator(".certificate .blank")).to_have_count(2)
    inspect(phone, "guest-certificates")
    everything = "".join(each if isinstance(each, str) else each.decode() for each in heard)
    assert '"Ash"' in everything
    assert [word for name in HOSTS for word in name.split() if word in everything] == []
