"""One table's trouble stays at that table."""

import asyncio
import json
import random
import sys

import pytest
from django.conf import settings
from websockets.sync.client import connect

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import admit
from competitions.live.screen import MOST_UNREAD, Screen
from competitions.matches.models import Match
from tests.benchmarks.audit import replays
from tests.support.classroom import Classroom, game_form
from tests.support.school import make_class
from tests.support.server import Server, eventually


def test_a_bug_in_one_game_closes_its_own_table_and_no_other(database_url, school_class, teacher):
    command = [sys.executable, "-m", "tests.support.hobbled"]
    env = {"DATABASE_URL": database_url, "BROKEN_GAME": "slap-match"}
    with Server(settings.DATA_DIR, env=env, command=command) as server:
        ours = Classroom(server, school_class, teacher)
        theirs = Classroom(server, make_class(teacher, name="Elm"), teacher)
        (unlucky, *others), (elsewhere, _) = ours.tablets(4), theirs.tablets(2)
        tables = ours.play("slap-match", table_size=2)
        theirs.play()
        broken = unlucky.in_phase("play")["match"]
        assert unlucky.ask(unlucky.press("pass"))["message"]["key"] == "refused.over"

        elsewhere.in_phase("play")
        elsewhere.must(elsewhere.answer())
        (whole,) = set(tables) - {broken}
        ours.teacher.must(ours.teacher.control("end", whole))
        next(each for each in others if each.latest("view", match=whole)).in_phase("over")
        unlucky.wait("lesson", lambda frame: not frame["playing"])
        statuses = dict(Match.objects.filter(pk__in=tables).values_list("pk", "status"))
        assert statuses == {broken: "interrupted", whole: "finished"}
        ours.play()
        unlucky.in_phase("play")
        unlucky.must(unlucky.answer())
        assert not any(each.closed for each in (*ours.sockets, *theirs.sockets))
        ours.close()
        theirs.close()
    assert server.output.count("Traceback") == 1


def test_a_match_that_ends_while_its_table_is_being_laid_is_seen_to_have_ended(
    database_url, school_class, teacher
):
    command = [sys.executable, "-m", "tests.support.hobbled"]
    env = {"DATABASE_URL": database_url, "ENDED_ELSEWHERE": "1"}
    with Server(settings.DATA_DIR, env=env, command=command) as server:
        ours = Classroom(server, school_class, teacher)
        tablet, _ = ours.tablets(2)
        ours.http("POST", f"/lessons/{ours.lesson.pk}/", game_form("slap-match"))
        tablet.in_phase("over")
        tablet.wait("lesson", lambda frame: frame["matches"] and not frame["playing"])
        ours.close()


def test_a_tablet_that_never_reads_holds_up_nobody_at_its_table(classroom):
    first, second = classroom.tablets(2)
    url, cookie = classroom.server.url, f"{TABLET_COOKIE}={admit(classroom.lesson)[1]}"
    address = f"{url.replace('http', 'ws')}/ws/lessons/{classroom.lesson.pk}/tablet/"
    options = {"origin": url, "proxy": None, "max_queue": 1, "close_timeout": 0}
    with connect(address, additional_headers={"Cookie": cookie}, **options) as deaf:
        deaf.send(json.dumps({"type": "names", "key": "k", "pupils": classroom.pairs[2]}))
        eventually(lambda: classroom.lesson.attendances.exclude(device=None).count() == 6)
        classroom.play("slap-match", hand=12, judge="most-cards")
        assert len(first.in_phase("play")["view"]["seats"]) == 3
        for _ in range(30):
            classroom.teacher.must(classroom.teacher.control("extend-round"))
        for tablet in (first, second):
            tablet.in_phase("play")
            tablet.must(tablet.answer())


@pytest.mark.parametrize("reads", [True, False])
def test_a_screen_that_talks_but_does_not_read_is_dropped_before_it_fills_the_memory(reads):
    sent = []

    async def send(message):
        sent.append(message)

    async def fill():
        screen = Screen("tablet", 1, send)
        await screen.send({"padding": "x" * (MOST_UNREAD // 2)})
        await screen.beat()
        ping = json.loads(sent[-1]["text"])["id"]
        screen.answered(ping if reads else ping + 1)
        await screen.send({"padding": "x" * (MOST_UNREAD // 2)})
        await screen.beat()
        return screen.open

    assert asyncio.run(fill()) == reads


ODD = [None, True, -1, 0, 1, 2**31, 2**53, 10**30, 0.5, "", "\0", "é", "x" * 50, "+", [], {}, [[]]]


def mangled(data, chance):
    """A copy of the data with one part changed, dropped or repeated."""
    if not isinstance(data, dict | list) or not data or chance.random() < 0.1:
        return chance.choice(ODD)
    data, roll = data.copy(), chance.random()
    place = chance.choice(list(data)) if isinstance(data, dict) else chance.randrange(len(data))
    if roll < 0.1:
        del data[place]
    elif roll < 0.2 and isinstance(data, list):
        data.append(data[place])
    else:
        data[place] = mangled(data[place], chance)
    return data


def requests(frame, pupils, chance):
    """One valid request of each kind, with real ids."""
    match, cue = frame["match"], frame["view"]["cue"]
    ids = [card["id"] for zone in frame["view"].get("zones", []) for card in zone.get("cards", [])]
    a, b, c = chance.choices(ids or [0], k=3)
    moves = [
        {"kind": "sum", "tokens": [a, b, chance.choice("+-*/^r")], "equals": c, "named": [3]},
        {"kind": "sum", "tokens": [a, b, "+"], "cover": [c], "total": "3/4"},
        {"kind": "pick", "cards": [a, b, c]},
        {"kind": "lay", "card": a, "on": b, "tops": [c]},
        {"kind": "word", "cards": [a, b, c], "letters": "e"},
        {"kind": "name", "word": "cat", "card": a},
        {"kind": "place", "card": a, "square": b},
        {"kind": "press", "button": chance.choice(["oy", "pass", "hint", "swap"]), "card": a},
    ]
    return [
        *({"type": "move", "match": match, "move": m | {"cue": cue}, "thought": 9} for m in moves),
        {"type": "names", "pupils": list(pupils), "passwords": {str(pupils[0]): "12"}},
        {"type": "practise", "game": "slap-match", "bot": "easy"},
        {"type": "check", "pupil": pupils[0]},
        {"type": "meant", "match": match, "seq": 1, "word": "cat"},
        {"type": "control", "match": match, "name": "extend-round", "cue": cue},
        {"type": "word", "match": match, "word": "cat", "accept": True},
        {"type": "set", "standings": True, "bots": ["easy"], "check_open": "fact-check"},
        {"type": "pupil", "pupil": pupils[0], "absent": False},
    ]


@pytest.mark.parametrize("slug", ["slap-match", "number-panic", "word-line", "donkey-oaty"])
def test_every_fuzzed_message_is_answered_and_the_log_still_replays(classroom, slug):
    chance, screens = random.Random(slug), [*classroom.tablets(2), classroom.teacher]
    (match,) = classroom.play(slug)
    frames = [each.in_phase("play") for each in screens]
    for burst in range(10):
        for screen, frame, pupils in zip(screens, frames, classroom.pairs, strict=False):
            # Reconnect for a fresh rate-limit allowance, which these 30 requests stay within.
            screen.reconnect()
            screen.wait("lesson")
            for _ in range(30):
                # Moves come first, because the other requests can take a tablet from its seat.
                kinds = requests(frame, pupils, chance)[: 8 if burst < 6 else None]
                message = chance.choice(kinds) | {"key": f"k{chance.randrange(10**9)}"}
                message = mangled(message, chance) if chance.random() < 0.7 else message
                screen.send(json.dumps(message))
            eventually(
                lambda s=screen: sum(f["type"] in ("ack", "refused") for f in s.frames) == 30
            )
    classroom.teacher.reconnect()
    classroom.teacher.ask({"type": "control", "match": match, "name": "end"})
    refusals = [f for each in screens for f in each.history if f["type"] == "refused"]
    reasons = {each["message"]["key"].removeprefix("refused.") for each in refusals}
    assert reasons - {"malformed", "not-allowed", "too-fast", "not-your-seat", "not-in-class"}
    assert replays(Match.objects.get(pk=match))
