"""The commands, downloads and frames that came after version 1, whose code cannot import this."""

import io
from collections.abc import Iterator
from contextlib import closing
from unittest.mock import patch

from django.conf import settings

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import admit
from competitions.lessons.models import Lesson
from competitions.live import differences, frames, snapshot
from competitions.management.commands.estimate import InputAnswer
from competitions.practice.activities import Activity
from competitions.practice.learner import Learner
from competitions.roster.models import Staff
from competitions.words.models import SpellingList
from tests.released.messages import shape
from tests.released.outputs import contents, figures, printed
from tests.released.promises import keys_of
from tests.support.classroom import Classroom
from tests.support.office import body, client_for, pupils_of
from tests.support.practising import PracticeSocket, begun
from tests.support.school import make_class

COMMANDS = {
    "paper": "paper tables-check",
    "token create": "token create Nightly",
    "token list": "token list",
    "token revoke": "token revoke Nightly",
}
ANSWER = b'{"pupil": "a", "item": "7 * 8", "right": true}'


def declared() -> Iterator[str]:
    return shape(InputAnswer, "estimate -: ", is_read=True)


def outputs() -> Iterator[str]:
    """Call it with the release's school in the database."""
    for name, line in COMMANDS.items():
        yield from keys_of(printed(line), f"{name} --json: ")
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(ANSWER))):
        yield from keys_of(printed("estimate -"), "estimate --json: ")

    head = Staff.objects.get(role=Staff.Role.ADMINISTRATOR)
    office, school = client_for(head), head.school
    oak = school.classes.get(name="Oak").pk
    downloads = {
        f"class download: {table}.csv": f"/classes/{oak}/{table}.csv?period=all"
        for table in ("levels", "practice", "stars")
    }
    season = f"/seasons/{school.seasons.earliest('pk').pk}/download/"
    downloads |= {f"season.{kind}": f"{season}?as={kind}" for kind in ("csv", "xlsx")}
    downloads["contest.csv"] = f"/contests/{school.contests.earliest('pk').pk}/download/"
    for name, address in downloads.items():
        yield from contents(name, body(office.get(address)))
    yield from figures(office, "tables check", f"/classes/{oak}/tables/?period=all")
    for words in SpellingList.objects.filter(school_class=oak):
        yield from figures(office, "mark sheet", f"/lists/{words.pk}/marks/?period=all")


def socket_frames(room: Classroom) -> Iterator[str]:
    """Call it after `champions_frame`, whose lobby stands in for a hall."""
    teacher = room.lesson.teacher
    hall = frames.Frames(snapshot.take(Lesson.objects.latest("pk").pk))
    yield from keys_of(hall.hall_projector["hall"], "protocol 2, to a hall's projector: hall")
    yield from keys_of(hall.classes, "protocol 2, to a hall's teacher: classes")
    ours = make_class(teacher, 4, "Yew")
    yield from _practice(room.server, Learner(pupils_of(ours)[0], ours))
    with closing(Classroom(room.server, ours, teacher)) as second:
        yield from _protocol_2(second)


def _practice(server, learner: Learner) -> Iterator[str]:
    session = begun(learner, Activity("fact-check", ("2 + 3",)))
    with closing(PracticeSocket(server, learner, session.do)) as socket:
        socket.begin()
        yield from _keys("to a child's practice", socket.wait("lesson"))
        socket.must(socket.move(kind="name", word="5"))
        socket.until(lambda: socket.practice["end"])
        yield from _keys("to a child's practice", socket.wait("lesson"))


def _protocol_2(room: Classroom) -> Iterator[str]:
    """Records only frames that it waits for, since those in between differ from run to run."""
    staff = f"{settings.SESSION_COOKIE_NAME}={room.session}"
    screens = {role: room.connect(role, staff, version=2) for role in ("projector", "teacher")}
    tablet = screens["tablet"] = room.connect(
        "tablet", f"{TABLET_COOKIE}={admit(room.lesson)[1]}", version=2
    )
    yield from _keys("protocol 2, to a tablet", tablet.wait("lesson"))
    tablet.must({"type": "names", "pupils": room.pairs[0]})
    room.tablet(room.pairs[1])
    (match,) = room.play("slap-match", practice=True)
    tablet.in_phase("play")
    tablet.must({"type": "example", "match": match})
    example = tablet.wait("example")
    tablet.must({"type": "move", "match": match, "move": example["move"]})
    screens["projector"].wait("lesson", lambda frame: frame["show"] and frame["show"]["runners"])
    for role, screen in screens.items():
        screen.wait("view")
        whole = screen.wait("lesson", lambda frame: frame["playing"])
        yield from _keys(f"protocol 2, to a {role}", whole)
    # What is inside these depends on the deal or on timing, and other lines cover it.
    envelopes = [
        example | {"move": {}},
        {"type": "view", "acks": _first(tablet, "acks")["acks"]},
        _first(tablet, "rows") | {"set": {}, "rows": {}},
        _first(screens["teacher"], "views") | {"views": []},
        *differences.parts(b"{}"),
    ]
    for frame in envelopes:
        yield from _keys("protocol 2", frame)


def _first(screen, key: str) -> dict:
    return next(frame for frame in list(screen.history) if key in frame)


def _keys(to: str, frame: dict) -> Iterator[str]:
    return keys_of(frame, f"{to}: <type={frame['type']}>")
