"""Who may open a socket, what they may send, and what they are sent."""

import json
import socket

import pytest
from django.contrib.sessions.models import Session
from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.uri import parse_uri

from competitions.lessons.joining import admit, open_lesson
from competitions.live.protocol import BURST
from competitions.matches.models import Entry
from tests.support.classroom import session_for
from tests.support.school import make_class, make_school, make_staff, pair_ids
from tests.support.server import eventually


def refusal(answer):
    return answer["message"]["key"].removeprefix("refused.")


def test_only_the_classs_staff_and_the_lessons_tablets_get_a_socket(classroom, school, teacher):
    elsewhere = open_lesson(make_class(teacher, name="Elm"), teacher)
    pupil = f"oyclass_tablet={admit(classroom.lesson)[1]}"
    outsiders = [
        f"oyclass_session={session_for(staff)}"
        for staff in (
            make_staff(school),
            make_staff(school, "coordinator"),
            make_staff(make_school("Other"), "administrator"),
        )
    ]
    tries = [
        (role, cookie) for role in ("teacher", "projector") for cookie in (*outsiders, pupil, "")
    ]
    tries += [("tablet", cookie) for cookie in ("", f"oyclass_tablet={admit(elsewhere)[1]}")]
    for role, cookie in tries:
        screen = classroom.connect(role, cookie)
        eventually(lambda screen=screen: screen.closed)
        assert [frame["type"] for frame in screen.history] == ["bye"]


def test_another_sites_page_cannot_open_a_socket(classroom):
    cookie = f"oyclass_session={classroom.session}"
    for origin in ("http://example.test", "http://127.0.0.1:1", "null", "http://[", ""):
        with pytest.raises(InvalidStatus, match=r"40[03]"):
            classroom.connect("teacher", cookie, origin=origin)


def test_each_screen_may_send_only_its_own_messages(classroom, teacher):
    first, *_, last = classroom.tablets(4)
    projector = classroom.staff_screen("projector")
    tables = classroom.play("slap-match", table_size=2)
    ours = first.in_phase("play")["match"]
    (theirs,) = set(tables) - {ours}
    end, move = classroom.teacher.control("end", ours), first.press("pass")
    entries = Entry.objects.count()
    for screen, message in [
        (first, end),
        (first, {"type": "set", "paused": True}),
        (first, {"type": "pupil", "pupil": classroom.pairs[1][0], "removed": True}),
        (projector, end),
        (projector, move),
        (classroom.teacher, move),
    ]:
        assert refusal(screen.ask(message)) == "not-allowed"
    assert refusal(first.ask({**move, "match": theirs})) == "not-your-seat"
    stranger = pair_ids(make_class(teacher, name="Elm"))[0]
    assert refusal(last.ask({"type": "names", "pupils": stranger})) == "not-in-class"
    removal = {"type": "pupil", "pupil": stranger[0], "removed": True}
    assert refusal(classroom.teacher.ask(removal)) == "not-in-class"
    assert Entry.objects.count() == entries


def test_access_is_checked_again_on_every_staff_message(classroom):
    projector = classroom.staff_screen("projector")
    projector.wait("lesson")
    Session.objects.all().delete()
    classroom.teacher.send({"type": "set", "key": "k", "locked": True})
    assert classroom.teacher.wait("bye")["reason"] == "signed-out"
    assert projector.wait("bye")["reason"] == "signed-out"
    classroom.lesson.refresh_from_db()
    assert not classroom.lesson.locked


def test_a_malformed_message_gets_an_error_and_disturbs_nobody(classroom):
    noisy, quiet = classroom.tablets(2)
    classroom.play()
    noisy.in_phase("play")
    quiet.in_phase("play")
    good = {**noisy.press("pass"), "key": "k"}
    views = sum(frame["type"] == "view" for frame in quiet.frames)
    bad = [
        "",
        "{",
        "null",
        "[]",
        "[" * 4000,
        b"\xff\x00",
        '{"type":"move"}',
        '"\\ud800"',
        "x" * 5000,
    ]
    bad += [
        json.dumps(good | change)
        for change in (
            {"type": "win"},
            {"seat": 1},
            {"key": "a\n"},
            {"match": 10**30},
            {"thought": -1},
            {"thought": float("nan")},
            {"move": {"kind": "sum", "cue": 2, "tokens": ["+"] * 40}},
            {"move": {"kind": "sum", "cue": 2, "tokens": [[1]]}},
        )
    ]
    for message in bad:
        noisy.send(message)
    errors = eventually(
        lambda: len(e := [f for f in noisy.frames if f["type"] == "refused"]) == len(bad) and e
    )
    assert {refusal(error) for error in errors} == {"malformed", "too-big"}
    assert sum(frame["type"] == "view" for frame in quiet.frames) == views
    noisy.must(noisy.answer())
    quiet.must(quiet.answer())


def test_a_flood_or_a_huge_frame_closes_only_its_own_socket(classroom):
    flooder, giant, quiet = classroom.tablets(3)
    classroom.play()
    flooder.in_phase("play")
    stale = flooder.press("ready")
    giant.send("x" * 70_000)

    def flood(count):
        for number in range(count):
            flooder.try_send({**stale, "key": str(number)})

    # Flood in two parts: a socket that is closed while sending may lose the last frames it was
    # sent.
    flood(2 * BURST - 10)
    eventually(lambda: "too-fast" in {refusal(f) for f in flooder.frames if f["type"] == "refused"})
    assert not flooder.closed
    flood(400)
    eventually(lambda: flooder.closed and giant.closed)
    quiet.in_phase("play")
    quiet.must(quiet.answer())


def cards_in(data):
    if isinstance(data, dict):
        own = [data["id"]] if {"id", "value"} <= data.keys() else []
        return own + cards_in(list(data.values()))
    return [card for part in data for card in cards_in(part)] if isinstance(data, list) else []


@pytest.mark.parametrize("slug", ["educator-bonus", "slap-match"])
def test_no_frame_holds_another_seats_cards_or_the_seed(classroom, slug):
    tablets = classroom.tablets(4)
    projector = classroom.staff_screen("projector")
    classroom.play(slug, judge="most-cards")
    for number in (1, 2, 3):
        for tablet in tablets:
            tablet.in_phase("play", number)
            tablet.must(tablet.answer() or tablet.press("pass"))
        classroom.teacher.wait("view", lambda frame: frame["view"]["round"] == number)  # noqa: B023
        while classroom.teacher.view["round"] == number:
            classroom.teacher.ask(classroom.teacher.control("next"))
    classroom.teacher.must(classroom.teacher.control("end"))

    def seen(screen):
        screen.in_phase("over")
        return set(cards_in(screen.history))

    views = [frame["view"] for frame in classroom.teacher.history if frame["type"] == "view"]
    targets = set(cards_in([view.get("target") for view in views]))
    assert seen(projector) <= targets
    assert seen(classroom.teacher) == targets
    hands = [seen(tablet) - targets for tablet in tablets]
    assert all(len(hand) >= 7 for hand in hands)
    assert len(set().union(*hands)) == sum(map(len, hands))
    for tablet in tablets:
        for frame in (each for each in tablet.history if each["type"] == "view"):
            assert len(set(cards_in(frame)) - targets) <= (9 if slug == "educator-bonus" else 7)
    seed = classroom.lesson.matches.get().seed
    assert seed not in json.dumps([each.history for each in classroom.sockets])


def test_childrens_screens_get_no_family_names_and_no_name_that_is_never_displayed(classroom):
    private = classroom.school_class.enrolled().first().pupil
    private.never_display = True
    private.save()
    classroom.teacher.reconnect()
    classroom.teacher.wait("lesson")
    screens = [*classroom.tablets(2), classroom.staff_screen("projector")]
    classroom.play()
    for screen in screens:
        screen.in_phase("play")
        sent = json.dumps(screen.history)
        assert private.alias in sent
        assert private.given not in sent
        assert "Family" not in sent


def test_a_screen_that_is_slow_to_answer_a_close_is_not_cut_off(classroom):
    """A TCP reset could lose the `bye` frame, which says why the socket was closed."""
    address = f"{classroom.server.url}/ws/lessons/{classroom.lesson.pk}/tablet/"
    uri = parse_uri(address.replace("http", "ws", 1))
    browser = ClientProtocol(uri, origin=classroom.server.url)
    browser.send_request(browser.connect())
    with socket.create_connection((uri.host, uri.port), 20) as line:
        line.sendall(b"".join(browser.data_to_send()))
        while not browser.close_rcvd:
            browser.receive_data(line.recv(4096))
        line.settimeout(1.5)
        with pytest.raises(TimeoutError):
            line.recv(4096)
