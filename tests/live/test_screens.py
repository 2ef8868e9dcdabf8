"""What protocol 2 sends of a lesson: only what a screen needs, and then what changed."""

import json
from dataclasses import replace

import pytest

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import (
    MOST_ON_A_TABLET,
    admit,
    open_lesson,
    planned_partners,
    set_removed,
)
from competitions.lessons.models import Lesson
from competitions.live import broadcast, snapshot
from competitions.live.broadcast import look, show_lesson
from competitions.live.protocol import Browse, WatchMatches
from competitions.live.screen import Screen
from competitions.live.snapshot_matches import Side
from competitions.roster.grouping import mark_absent
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.models.classes import LONGEST_NAME, MOST_PUPILS
from competitions.tournaments.models.tournaments import MOST_ENTRANTS
from tests.support.cup import Cup, finish_games
from tests.support.school import make_class, pair_ids, put_on_tablets, start
from tests.support.sockets import Reader


class Listener(Screen):
    """A screen with no socket, which keeps each text and the lesson that they add up to."""

    def __init__(self, role, device=None, version=2):
        super().__init__(role, device, self._hear)
        self.version, self.texts, self._reader = version, [], Reader()

    async def _hear(self, message):
        self.texts.append(message["text"])
        list(self._reader.read(json.loads(message["text"])))

    @property
    def lesson(self):
        return self._reader.lesson

    @property
    def ids(self):
        return {each["id"] for each in self.lesson["pupils"]}


def run(coroutine):
    """Runs a coroutine with no event loop, which works since nothing here waits for I/O."""
    try:
        while True:
            coroutine.send(None)
    except StopIteration as done:
        return done.value


def show(lesson, *screens):
    return run(show_lesson(lesson, screens, {each.device for each in screens}, {}))


def browse(lesson, tablet, group):
    return run(look(lesson, tablet, Browse("key", group)))


def test_changes_add_up_to_the_whole_lesson_from_check_in_to_the_champion(teacher):
    ash, elm = make_class(teacher, 4, "Ash"), make_class(teacher, 4, "Elm")
    cup = Cup(teacher, [ash, elm], format="knockout", team_format="captain")
    cup.do("open")
    lobby = Lesson.objects.get()
    first, *others = planned_partners(lobby)
    ours, spare = (device.pk for device, _ in put_on_tablets(lobby, [first, []]))
    named, picking = Listener("tablet", ours), Listener("tablet", spare)
    screens = [named, picking, Listener("teacher"), Listener("projector")]
    old_teacher = Listener("teacher", version=1)

    def check():
        lesson = snapshot.take(lobby.pk)
        fresh = [Listener(each.role, each.device) for each in screens]
        fresh[1].group = picking.group
        show(lesson, *screens, old_teacher, *fresh)
        assert [each.lesson for each in screens] == [each.lesson for each in fresh]
        assert old_teacher.lesson.items() <= screens[2].lesson.items()
        return lesson

    lesson = check()
    assert (named.ids, picking.ids) == (set(first), set())
    assert [each["name"] for each in picking.lesson["groups"]] == ["Ash", "Elm"]
    assert browse(lesson, picking, elm.pk) is None
    in_elm = set(elm.enrolled().values_list("pupil", flat=True))
    assert picking.ids == in_elm

    arriving = next(pair for pair in others if in_elm.issuperset(pair))
    cup.join(lobby, [arriving])
    check()
    assert len(named.texts) == 1
    assert {row["id"] for row in json.loads(picking.texts[-1])["rows"]["pupils"]} == {*arriving}

    SchoolClass.objects.update(picture_passwords=True)
    check()
    cup.join(lobby, [pair for pair in others if pair != arriving])
    check()
    assert named.lesson["matches"][0]["status"] == "playing"
    set_removed(lobby, first[0], True)
    mark_absent(Pupil.objects.get(pk=arriving[0]), True)
    check()
    finish_games(lobby)
    check()
    cup.on_paper()
    check()
    assert screens[3].lesson["champions"]
    for each in screens:
        assert {json.loads(text)["type"] for text in each.texts[1:]} == {"changes"}


@pytest.fixture
def small(teacher):
    """A real lobby's snapshot, with one table playing, from which to make larger ones."""
    cup = Cup(teacher, [make_class(teacher, 2, name) for name in ("Ash", "Elm")])
    cup.do("open")
    cup.join(Lesson.objects.get())
    return snapshot.take(Lesson.objects.get().pk)


def enlarged(small, classes, tablets, tables, name="Maximilian", team_format="anyone"):
    """`classes` has each class's size, `tablets` their pupils, and `tables` their sides' pupils."""
    child, game = next(iter(small.children.values())), next(iter(small.matches.values()))
    device_of = {pupil: device for device, pupils in enumerate(tablets, 1) for pupil in pupils}
    class_ids = [pk for pk, size in enumerate(classes, 1) for _ in range(size)]
    children = {
        pk: replace(child, id=pk, name=name, class_id=of, group=name, device=device_of.get(pk))
        for pk, of in enumerate(class_ids)
    }
    matches, seats = {}, {}
    for pk, table in enumerate(tables, 1):
        sides = tuple(Side(name, "🦊", "", "", tuple(pupils)) for pupils in table)
        ledger = replace(game.ledger, match_id=pk)
        matches[pk] = replace(game, ledger=ledger, table=pk, sides=sides, team_format=team_format)
        for seat, pupils in enumerate(table):
            seats |= {device_of[each]: (pk, seat) for each in pupils if each in device_of}
    on = dict(enumerate(tablets, 1))
    return replace(small, children=children, tablets=on, matches=matches, seats=seats, played_as={})


def test_no_frame_to_a_tablet_passes_16_kb_at_every_limit_at_once(small):
    # Letters of four bytes, and those that JSON must escape. A namesake adds a family name.
    name = ('𠮷"\\𠮷' * LONGEST_NAME)[: 2 * LONGEST_NAME + 1]
    classes = [MOST_PUPILS] + [1] * (MOST_ENTRANTS - 1)
    house = range(MOST_PUPILS, sum(classes))
    ours = list(house[:MOST_ON_A_TABLET])
    bonus = [house, *([each] for each in range(29))]
    lesson = enlarged(small, classes, [ours], [bonus], name, team_format="captain")
    tablet = Listener("tablet", 1)
    show(lesson, tablet)
    browse(lesson, tablet, 1)
    assert max(len(text.encode()) for text in tablet.texts) <= 16_000
    assert [each["name"] for each in tablet.lesson["pupils"]] == [name] * sum(classes)
    assert len(tablet.lesson["groups"]) == MOST_ENTRANTS


def test_each_screen_in_a_hall_gets_only_its_share(small, monkeypatch):
    pairs = [[n, n + 1] for n in range(0, 1020, 2)]
    lesson = enlarged(small, [30] * 34, pairs, [pairs[n : n + 2] for n in range(0, 510, 2)])
    tablets = [Listener("tablet", device) for device in lesson.tablets]
    organiser, projector, old = Listener("teacher"), Listener("projector"), Listener("tablet", 1, 1)
    screens = [*tablets, organiser, projector, old]
    run(look(lesson, organiser, WatchMatches("key", (7, 9, 9999))))
    audiences = show(lesson, *screens)
    browse(lesson, tablets[0], 34)

    assert max(len(text) for each in (*tablets, projector) for text in each.texts) < 4500
    assert (len(old.ids), len(organiser.ids), projector.ids) == (1020, 1020, set())
    assert projector.lesson["hall"]["classes"][0] == {"name": "Maximilian", "here": 30, "all": 30}
    staff = [(pk, s) for pk, theirs in audiences.items() for s, _ in theirs if not s.device]
    assert staff == [(7, organiser), (9, organiser)]

    # A table ends. Only its own tablets and the staff hear of it.
    told = {each: len(each.texts) for each in screens}
    ended = {255: replace(lesson.matches[255], status="finished")}
    lesson = replace(lesson, matches=lesson.matches | ended)
    show(lesson, *screens)
    assert [e for e in screens if len(e.texts) > told[e]] == [*tablets[-2:], organiser, projector]
    assert (projector.lesson["hall"]["playing"], len(organiser.texts[-1]) < 500) == (254, True)

    # When another tablet connects, no frame is built for the other tablets.
    built, build = [], broadcast._frame
    monkeypatch.setattr(broadcast, "_frame", lambda *args: built.append(args[1]) or build(*args))
    late = Listener("tablet", 9999)
    show(lesson, *screens, late)
    assert built == [late]


def test_moves_get_a_turn_between_screens_but_not_after_a_change_of_seat(small, monkeypatch):
    monkeypatch.setattr(broadcast, "TURN_SECONDS", -1)
    tablets = [Listener("tablet", device) for device in (1, 2, 3)]
    show(enlarged(small, [3], [[0], [1], [2]], [[[0], [1], [2]]]), *tablets)
    swapped = replace(enlarged(small, [3], [[0], [1], [2]], [[[1], [0], [2]]]), paused=True)
    steps = show_lesson(swapped, tablets, (), {}).__await__()
    assert [[len(each.texts) for each in tablets] for _turn in steps] == [[1, 1, 2]]
    assert [each.lesson["seat"] for each in tablets] == [1, 0, 2]


def test_a_screen_can_look_at_and_control_only_what_is_its_own(classroom, teacher):
    elsewhere = make_class(teacher, 4, "Elm")
    next_door = open_lesson(elsewhere, teacher)
    put_on_tablets(next_door, pair_ids(elsewhere))
    start(next_door, "slap-match")
    theirs = next_door.matches.get()
    old, *_ = classroom.tablets(2)
    tablet = classroom.connect("tablet", f"{TABLET_COOKIE}={admit(classroom.lesson)[1]}", version=2)
    assert len(tablet.wait("lesson")["pupils"]) == classroom.school_class.enrolled().count()
    tablet.must({"type": "names", "pupils": classroom.pairs[2]})
    assert {each["id"] for each in tablet.latest("lesson")["pupils"]} == {*classroom.pairs[2]}
    (match,) = classroom.start("slap-match")

    own_class = {"type": "browse", "group": classroom.school_class.pk}
    end = {"type": "controls", "matches": [match], "name": "end"}
    for screen, request, why in (
        (tablet, {"type": "browse", "group": elsewhere.pk}, "not-in-class"),
        (tablet, {"type": "watch", "matches": [match]}, "not-allowed"),
        (tablet, end, "not-allowed"),
        (old, own_class, "not-allowed"),
        (classroom.teacher, own_class, "not-allowed"),
        (classroom.teacher, end | {"matches": [theirs.pk]}, "not-your-seat"),
    ):
        assert screen.ask(request)["message"]["key"] == f"refused.{why}"
    tablet.must(own_class)
    assert sum(each["taken"] for each in tablet.latest("lesson")["pupils"]) == 4
    classroom.teacher.send(end | {"key": "long", "matches": list(range(201))})
    classroom.teacher.wait("refused", lambda frame: frame["message"]["key"] == "refused.malformed")
    classroom.teacher.must(end)
    tablet.in_phase("over")
    assert next_door.matches.get().status == "playing"
