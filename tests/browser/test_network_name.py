"""Chromium is told that `oy-found.local` is this computer, and that no other such name exists."""

from playwright.sync_api import expect

from competitions.network.naming import change_name
from competitions.network.state import State, write_state
from tests.support.browser import inspect, link, pick_names
from tests.support.office import pupils_of
from tests.support.wifi import BadWifi


def announce(label):
    change_name(label, is_on=True)
    write_state(State(label, 0, status="announced", addresses=("127.0.0.1",)))


def test_tablets_show_whether_the_name_works_and_a_lesson_goes_on_either_way(
    classroom, screens, staff_page, request
):
    wifi = BadWifi(classroom.server.port, source="127.0.0.9")
    request.addfinalizer(wifi.close)
    request.addfinalizer(lambda: write_state(None))
    by_name = wifi.url.replace("127.0.0.1", "oy-found.local")
    first, second = pupils_of(classroom.school_class)[:2]
    announce("oy-lost")
    cards = staff_page(f"/classes/{classroom.school_class.pk}/cards/")
    notice = cards.locator(".notice")
    expect(notice).to_contain_text("No tablet has tried the name oy-lost.local")
    inspect(cards, "name-untried")

    tablet = screens.open()
    tablet.goto(f"{wifi.url}/check/")
    finding = tablet.locator("#name-finding")
    expect(finding).to_contain_text(f"On this tablet use {wifi.url.removeprefix('http://')}/join")
    expect(tablet.get_by_role("heading", name="Yes, it is ready.")).to_be_visible()
    inspect(tablet, "name-not-found")
    cards.reload()
    expect(notice).to_contain_text("This page uses the number")

    announce("oy-found")
    tablet.reload()
    expect(finding).to_have_text("✓ It finds the server by its name, oy-found.local.")
    link(cards, "Check the tablets")
    expect(notice).to_contain_text("has worked on 1 tablet")
    inspect(cards, "name-address")

    # One child scans the board's code and their partner scans a card. They count as one tablet.
    tablet.goto(f"{wifi.url}/join/{classroom.lesson.link}/")
    pick_names(tablet, [first.given])
    expect(tablet.get_by_role("heading", name="You’re in!")).to_be_visible()
    tablet.goto(f"{by_name}/card/{second.card}/")
    assert tablet.url == f"{wifi.url}/play/"
    assert classroom.lesson.devices.get().attendances.count() == 2

    # Forms and sockets both work at the `.local` name.
    other = screens.open()
    other.goto(f"{by_name}/join/")
    other.locator("input[name=code]").fill(classroom.lesson.code)
    other.evaluate("document.querySelector('input[name=code]')?.form.requestSubmit()")
    expect(other.get_by_role("button", name="That’s")).to_be_visible()
    assert other.url == f"{by_name}/play/"
    # Chromium logs this warning for every plain HTTP page, except on loopback.
    screens.errors[:] = [each for each in screens.errors if "origin was untrustworthy" not in each]
