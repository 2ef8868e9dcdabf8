"""The lessons that this process is running."""

import asyncio
import logging
import time
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import F, Q
from django.dispatch import receiver

from competitions.lessons.models import Lesson
from competitions.lessons.signals import lesson_changed
from competitions.live import bus, database, desk, peers
from competitions.live.room import Room
from competitions.roster.models import SchoolClass
from competitions.roster.signals import class_changed

logger = logging.getLogger(__name__)

WATCH_SECONDS = 1

_rooms: dict[int, Room] = {}


async def room_for(lesson_id: int) -> Room:
    # A closing room is still writing its last entries, which the new one must read.
    while (room := _rooms.get(lesson_id)) and room.closing and not room.task.done():
        await asyncio.wait([room.task])
    if room is None or room.task.done():
        room = _rooms[lesson_id] = Room(lesson_id)
        room.task.add_done_callback(lambda _: _forget(room))
        _start_watching()
    return room


def _forget(room: Room) -> None:
    if _rooms.get(room.lesson_id) is room:
        del _rooms[room.lesson_id]


def nudge(lesson_id: int) -> None:
    """Makes the lesson's room read it again, in any process, once this transaction commits."""

    def tell() -> None:
        hear(lesson_id)
        desk.tell_play(lesson_id)
        bus.publish(lesson_id)

    Lesson.objects.filter(pk=lesson_id).update(revision=F("revision") + 1)
    transaction.on_commit(tell)


def hear(lesson_id: int, match_id: int = 0, seq: int = 0) -> None:
    """Tells the room that the lesson has changed, or that a match's log has reached `seq`.

    Safe to call from any thread.
    """
    if room := _rooms.get(lesson_id):
        tell = partial(room.reached, match_id, seq) if match_id else room.reread
        room.task.get_loop().call_soon_threadsafe(tell)


@cache
def _start_watching() -> asyncio.Task[None]:
    bus.listen(hear)
    return asyncio.create_task(watch())


async def watch() -> None:
    """Polls the database for what other processes have done: commands, jobs and other servers."""
    while True:
        try:
            await _look(dict(_rooms))
        except DatabaseError:
            pass
        except Exception:
            logger.exception("The open lessons could not be checked")
        await asyncio.sleep(WATCH_SECONDS)


async def _look(rooms: dict[int, Room]) -> None:
    if not rooms:
        return
    found: dict[int, peers.Peers] = {}
    if settings.REDIS_URL:
        ours = {pk: room.presence() for pk, room in rooms.items()}
        await database.write(partial(peers.announce, ours))
        open_ms = {pk: int(1000 * (time.monotonic() - room.opened)) for pk, room in rooms.items()}
        found = await database.read(partial(peers.others, open_ms))
    lessons = Lesson.objects.filter(pk__in=rooms).values_list("pk", "revision")
    for pk, revision in await database.read(lambda: list(lessons)):
        rooms[pk].hear_of(revision, found.get(pk))
    for pk, match_id, seq in (
        await database.read(partial(peers.log_ends, [*found])) if found else ()
    ):
        rooms[pk].reached(match_id, seq)


@receiver(lesson_changed)
def _nudge_lesson(lesson_id: int, **_: Any) -> None:
    nudge(lesson_id)


@receiver(class_changed)
def _nudge_open_lessons(school_class: SchoolClass, **_: Any) -> None:
    running = Lesson.objects.filter(school=school_class.school_id, ended_at=None)
    affected = running.filter(Q(school_class=school_class) | Q(school_class=None))
    for lesson_id in affected.values_list("pk", flat=True):
        nudge(lesson_id)
