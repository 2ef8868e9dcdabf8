"""Two tablets in WebKit, the engine of every iPad's browser.

Starting them and a server costs more than any one step, so the steps are parts of one test.
"""

import re
import time

import pytest
from django.conf import settings

from competitions.matches.models import Attempt, Match
from competitions.practice.activities import Activity
from competitions.practice.learner import Learner
from games.inputs import Press
from tests.support.needs import need
from tests.support.office import pupils_of
from tests.support.own import give_link
from tests.support.practising import begun
from tests.webkit.browser import find_webkit, virtual_screen, webkit
from tests.webkit.moves import OY, entries_of, make, right_move, tap_out
from tests.webkit.proxy import WatchingProxy
from tests.webkit.tablet import SIDEWAYS, UPRIGHT, Tablet

# Each class in static/js/tablet/inputs/, with a game that uses it and the action that it answers.
INPUTS = {
    "Input": ("slap-match", "sum"),
    "SumInput": ("slap-match", "sum"),
    "Draft": ("slap-match", "sum"),
    "Pad": ("high-five", "sum"),
    "SwapInput": ("number-line", "swap"),
    "CallInput": ("tots", "call"),
    "PickInput": ("number-panic", "pick"),
    "LayInput": ("manic", "lay"),
    "WordInput": ("slapspell", "word"),
    "OneCardInput": ("yo-yo", "letter"),
    "LayLetterInput": ("yo-yo", "letter"),
    "AddLetterInput": ("surprise", "add"),
    "PlaceInput": ("donkey-oaty", "place"),
    "NameInput": ("donkey-oaty", "name"),
}
WIDTH = "return document.querySelector(arguments[0]).clientWidth"
FAULTS = """
  setTimeout(() => { throw new Error("thrown"); });
  setTimeout(() => console.error("logged"));
  document.body.setAttribute("style", "color: red");
  document.querySelector("oy-tablet").connection.ask({ tooBig: 1n });
"""


@pytest.fixture
def proxy(server):
    with WatchingProxy(server.port) as watching:
        yield watching
    assert watching.errors == []


@pytest.fixture
def tablets():
    """Two tablets: one landscape, and one portrait with animations on."""
    need(find_webkit(), "the WebKit tests need Debian's webkit2gtk-driver and xvfb")
    with virtual_screen() as display, webkit(display) as one, webkit(display, moving=True) as other:
        yield Tablet(one, SIDEWAYS), Tablet(other, UPRIGHT)


def test_every_input_is_on_the_list_of_those_that_are_played():
    files = (settings.STATICFILES_DIRS[0] / "js/tablet/inputs").rglob("*.js")
    source = "\n".join(each.read_text() for each in files)
    assert set(re.findall(r"\bclass (\w+)(?: extends [\w.]+)? \{", source)) == set(INPUTS)


def test_two_tablets_join_play_every_input_reconnect_and_practise(tablets, proxy, classroom):
    for tablet, pair in zip(tablets, classroom.pairs, strict=False):
        join(tablet, proxy, classroom, pair)
    errors_are_noticed(tablets[0], proxy)
    for slug in dict.fromkeys(game for game, _ in INPUTS.values()):
        play(classroom, tablets, slug, {kind for game, kind in INPUTS.values() if game == slug})
        assert proxy.errors == [], slug
    race_through_faults(classroom, proxy, *tablets)
    practise(classroom, proxy, tablets[0])
    use_the_teachers_pages(classroom, proxy, tablets[1])


def join(tablet, proxy, classroom, pair):
    tablet.driver.get(f"{proxy.url}/join/{classroom.lesson.link}/")
    for pupil in pupils_of(classroom.school_class):
        if pupil.pk in pair:
            tablet.tap(".names button", pupil.given)
    tablet.tap("button", "That’s us!")
    tablet.wait_for("h1", "You’re in!")


def errors_are_noticed(tablet, proxy):
    """Otherwise an empty list of errors would prove nothing."""
    assert proxy.errors == []
    tablet.run(FAULTS)
    tablet.until(lambda: len(proxy.errors) == 4, "four errors")
    for sign in ("thrown", "logged", "style-src", "BigInt"):
        assert any(sign in each for each in proxy.errors), proxy.errors
    proxy.errors.clear()


def in_step(tablet, classroom, match):
    """The tablet's table, once it has caught up with the teacher's."""
    cue = classroom.teacher.wait("view", match=match)["view"]["cue"]

    def caught_up():
        table = tablet.table()
        live = table and table["match"] == match and not table["hold"]
        return live and table["view"]["cue"] >= cue and table

    return tablet.until(caught_up, f"cue {cue} of match {match}")


def move_on(classroom, match, control="next"):
    offers = classroom.teacher.wait("view", match=match)["view"].get("offers", ())
    if any(offer["name"] == control for offer in offers):
        classroom.teacher.ask(classroom.teacher.control(control, match))


def end(classroom, match):
    move_on(classroom, match, "end")
    classroom.teacher.wait("lesson", lambda frame: not frame["playing"])


def take_a_turn(tablet, table, wanted):
    """Returns the kind of action that the server took a move for, or None if it made none."""
    view = table["view"]
    offered = [each.get("name", each["kind"]) for each in view.get("actions", ())]
    if view["phase"] != "play" or not offered:
        return None
    if "swap" in wanted and "swap" in offered:
        hand = next(zone["cards"] for zone in view["zones"] if zone["name"] == "hand")
        move = Press(view["cue"], "swap", hand[0]["id"])
    else:
        move = right_move(table)
    # The game treats a tap in the first half second as meant for the previous cards.
    time.sleep(0.6 if move else 0)
    if not (move and make(tablet, table, move)):
        return None
    if isinstance(move, Press) and move.button != "oy":
        return move.button
    return next(each["kind"] for each in view["actions"] if each["kind"] != "press")


def play(classroom, tablets, slug, wanted):
    """The tablets play each other until these actions are answered. A deal may allow no move."""
    match = None
    for _turn in range(100):
        if not match or Match.objects.get(pk=match).ended_at:
            (match,) = classroom.play(slug, time_limit=0)
        tables = ((tablet, in_step(tablet, classroom, match)) for tablet in tablets)
        answered = next(filter(None, (take_a_turn(*each, wanted) for each in tables)), None)
        wanted = wanted - {answered}
        if not wanted:
            return end(classroom, match)
        if not answered:
            move_on(classroom, match)
    return pytest.fail(f"{slug} never took {wanted}")


def next_race(classroom, match, tablets):
    """Each tablet's table and right move, in the next round in which all of them have one."""
    for _round in range(100):
        tables = [in_step(tablet, classroom, match) for tablet in tablets]
        if all(table["view"]["phase"] == "play" for table in tables):
            moves = [right_move(table) for table in tables]
            if all(move and not isinstance(move, Press) for move in moves):
                return zip(tables, moves, strict=True)
        move_on(classroom, match)
    return pytest.fail("no round had two answers")


def race_through_faults(classroom, proxy, first, second):
    (match,) = classroom.play("educator-bonus", movement="walk", time_limit=0)
    (_, quicker), (table, slower) = next_race(classroom, match, (first, second))
    hands = [tablet.text(".hand") for tablet in (first, second)]

    first.driver.refresh()
    first.wait_for(".hand oy-card")
    assert first.text(".hand") == hands[0]

    # A move that is made with the socket cut counts once, when the socket is back.
    proxy.cut_sockets()
    first.wait_for("body", "Reconnecting…")
    tap_out(first, quicker)
    first.wait_for(".feedback", "Checking…")
    assert entries_of(match, quicker) == []
    proxy.lets_sockets_through.set()
    first.wait_for("h1", "Your answer is in")
    assert len(entries_of(match, quicker)) == 1

    second.until(lambda: not second.shows("body", "Reconnecting…"), "the socket")
    classroom.server.kill()
    second.wait_for("body", "Reconnecting…")
    classroom.server.start()
    classroom.teacher.reconnect()
    second.until(lambda: not second.shows("body", "Reconnecting…"), "the server")
    classroom.teacher.in_phase("play", match=match)
    in_step(second, classroom, match)
    assert second.text(".hand") == hands[1]
    assert make(second, table, slower)
    first.wait_for(".top-line .score", "1 point")
    end(classroom, match)
    assert classroom.http("POST", f"/lessons/{classroom.lesson.pk}/end/").status_code == 302


def practise(classroom, proxy, tablet):
    """From the class's link to a child's own page, through a day's practice, and into a game."""
    ours = classroom.school_class
    child, answers = pupils_of(ours)[-1], {"2 + 3": "5", "9 + 4": "13"}
    session = begun(Learner(child, ours), Activity("fact-check", tuple(answers)))
    tablet.driver.get(proxy.url + give_link(ours))
    tablet.tap("button", child.given)
    tablet.wait_for(".glimpse .island")
    assert 0 < tablet.run(WIDTH, ".glimpse .island") < SIDEWAYS[0] / 3
    tablet.tap(".own-go")
    tablet.tap("oy-tablet button.primary")
    for question, answer in answers.items():
        tablet.wait_for(".question", f"{question} = ?")
        for digit in answer:
            tablet.tap(".check-keys button", digit)
        tablet.tap(OY)
    tablet.wait_for("oy-tablet", "You got 2 right")
    tablet.tap("oy-tablet a.primary")
    tablet.wait_for(".own-go", "Today’s practice is done")
    session.refresh_from_db()
    assert session.finished_at
    assert list(Attempt.objects.filter(pupil=child).values_list("correct", flat=True)) == [True] * 2

    # The games that a child can choose from change each day, so this one is chosen for them.
    begun(Learner(child, ours), Activity("slap-match", seconds=600))
    tablet.tap(".own-go")
    tablet.tap("oy-tablet button.primary")

    def scores():
        table = tablet.table()
        return table and not table["hold"] and take_a_turn(tablet, table, {"sum"}) == "sum"

    tablet.until(scores, "a sum against the bot")


def use_the_teachers_pages(classroom, proxy, tablet):
    """WebKit keeps pages for its Back button, and draws today's date in a field that is empty."""
    driver, ours = tablet.driver, classroom.school_class
    driver.add_cookie({"name": settings.SESSION_COOKIE_NAME, "value": classroom.session})
    driver.get(f"{proxy.url}/tournaments/new/")
    tablet.wait_for("[type=date].blank")
    driver.find_element("css selector", "[type=date]").send_keys("01022030")
    driver.find_element("name", "name").send_keys("Spring Cup")
    tablet.until(lambda: not tablet.shows("[type=date].blank"), "the date to show")

    driver.get(f"{proxy.url}/classes/{ours.pk}/pupils/")
    tablet.run("history.back()")
    tablet.wait_for("h1", "New tournament")
    assert driver.find_element("name", "name").get_property("value") == "Spring Cup"

    driver.get(f"{proxy.url}/classes/{ours.pk}/pupils/")
    tablet.wait_for("main", "Family000")
    tablet.tap("button", "Sign out")
    tablet.wait_for("button", "Sign in")
    tablet.run("history.back()")
    tablet.until(lambda: "/pupils/" in driver.current_url.partition("?")[2], "the sign-in page")
    assert not tablet.shows("body", "Family000")
