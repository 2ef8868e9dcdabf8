"""Sharing a lesson between servers: who is connected to the others, and their match clocks.

The proxy sends a lesson's screens to one process, but nothing depends on that. If they are split,
each process plays every table from the shared log, and writes a `Presence` row each second.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

import msgspec
from django.db.models import Max, Q
from django.db.models.functions import Now

from competitions.lessons.models import Presence
from competitions.live.bus import PROCESS
from competitions.matches.models import Entry

FRESH_FOR = timedelta(seconds=5)
FORGOTTEN_AFTER = timedelta(hours=1)


@dataclass
class Peers:
    devices: set[int] = field(default_factory=set)
    clocks: dict[int, int] = field(default_factory=dict)
    """By match id, the time of each clock that is running."""


def announce(ours: Mapping[int, Peers]) -> None:
    lessons = msgspec.to_builtins(ours, str_keys=True)
    if not Presence.objects.filter(pk=PROCESS).update(at=Now(), lessons=lessons):
        Presence.objects.filter(at__lt=Now() - FORGOTTEN_AFTER).delete()
        Presence.objects.create(pk=PROCESS, at=Now(), lessons=lessons)


def others(open_ms: Mapping[int, int]) -> dict[int, Peers]:
    """By lesson, what other processes have announced, with their clocks advanced to now.

    `open_ms` has the age of each of our rooms. A presence row older than the room is ignored, since
    its process may have died.
    """
    found: dict[int, Peers] = {}
    rows = Presence.objects.exclude(pk=PROCESS).filter(at__gt=Now() - FRESH_FOR)
    for at, now, lessons in rows.annotate(now=Now()).values_list("at", "now", "lessons"):
        age = max(0, int((now - at).total_seconds() * 1000))
        for lesson, theirs in msgspec.convert(lessons, dict[int, Peers], str_keys=True).items():
            if age < open_ms.get(lesson, 0):
                peers = found.setdefault(lesson, Peers())
                peers.devices |= theirs.devices
                for match, ms in theirs.clocks.items():
                    peers.clocks[match] = max(ms + min(age, 1000), peers.clocks.get(match, 0))
    return found


def log_ends(lessons: list[int]) -> list[tuple[int, int, int]]:
    """(lesson id, match id, last `seq`) for each match that is running or has just ended."""
    recent = Q(match__ended_at=None) | Q(match__ended_at__gt=Now() - timedelta(minutes=1))
    entries = Entry.objects.filter(recent, match__lesson__in=lessons)
    return list(entries.values_list("match__lesson", "match").annotate(Max("seq")))
