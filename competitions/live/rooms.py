"""The lessons that this process is running."""

import asyncio
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from competitions.lessons.models import Lesson
from competitions.lessons.signals import lesson_changed
from competitions.live.room import Room
from competitions.roster.models import SchoolClass
from competitions.roster.signals import class_changed

_rooms: dict[int, Room] = {}


async def room_for(lesson_id: int) -> Room:
    # A closing room is still writing its last entries, which the new one must read.
    while (room := _rooms.get(lesson_id)) and room.closed and not room.task.done():
        await asyncio.wait([room.task])
    if room is None or room.task.done():
        room = _rooms[lesson_id] = Room(lesson_id)
        room.task.add_done_callback(lambda _: _forget(room))
    return room


def _forget(room: Room) -> None:
    if _rooms.get(room.lesson_id) is room:
        del _rooms[room.lesson_id]


def nudge(lesson_id: int) -> None:
    """From any thread: have the lesson read the database again, once the change is committed."""

    def tell() -> None:
        if room := _rooms.get(lesson_id):
            room.task.get_loop().call_soon_threadsafe(room.reread)

    transaction.on_commit(tell)


@receiver(lesson_changed)
def _nudge_lesson(lesson_id: int, **_: Any) -> None:
    nudge(lesson_id)


@receiver(class_changed)
def _nudge_open_lessons(school_class: SchoolClass, **_: Any) -> None:
    running = Lesson.objects.filter(school=school_class.school_id, ended_at=None)
    affected = running.filter(Q(school_class=school_class) | Q(school_class=None))
    for lesson_id in affected.values_list("pk", flat=True):
        nudge(lesson_id)
