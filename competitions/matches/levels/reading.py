"""Children's levels, brought up to date as they are read, so that a move has no more to do.

A stored level has a checksum of the answers behind it. If those have been voided, judged again or
given to another child, the checksum differs, and the level is worked out afresh.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

import msgspec
from django.db import transaction
from django.db.models import JSONField, Value
from django.db.models.functions import Cast
from django.utils import timezone
from msgspec.structs import replace

from competitions.matches.levels.evidence import BEGINNING, END, LevelAnswer, answers_in, checksums
from competitions.matches.levels.models import SUBJECTS, Pin, StoredLevel
from competitions.roster.models import Pupil
from games.levels.difficulty import Subject
from games.levels.model import Level

_AT_ONCE = 100
"""Pupils in one query."""


class LevelSoFar(msgspec.Struct, frozen=True):
    """A level, and which answers it has taken in."""

    level: Level | None = None
    since: datetime = BEGINNING
    until: datetime = BEGINNING
    checksum: int = 0
    """Of the answers between those two times."""

    def after(self, subject: Subject, answers: Iterable[LevelAnswer]) -> "LevelSoFar":
        level, until, checksum = self.level, self.until, self.checksum
        for each in answers:
            if level is None:
                level = Level.starting(subject, each.grade)
            else:
                level = level.after_days(_days(until, each.at))
            level = level.after(each.item, each.right, each.ms, each.setting, each.slip.split(","))
            until, checksum = each.at, checksum + each.mark
        return LevelSoFar(level, self.since, until, checksum)


def levels_of(pupils: Collection[int], subject: Subject, grade: str) -> dict[int, Level]:
    """By pupil, the levels that choose their work, with any pins applied."""
    pins = pins_of(pupils, subject)
    return {
        pupil: level.pinned(pins[pupil]) if pupil in pins else level
        for pupil, level in learned_levels(pupils, subject, grade).items()
    }


def pins_of(pupils: Collection[int], subject: Subject) -> dict[int, str]:
    """By pupil, the pinned grade of those who have one."""
    pins = Pin.objects.filter(pupil__in=pupils, subject=subject, school_class__closed_on=None)
    return dict(pins.values_list("pupil", "grade"))


def learned_levels(pupils: Collection[int], subject: Subject, grade: str) -> dict[int, Level]:
    """By pupil, their levels without pins. A child who has given no answers starts at `grade`."""
    now = timezone.now()
    return {
        pupil: each.level.after_days(_days(each.until, now))
        if each.level
        else Level.starting(subject, grade)
        for some in _batches(pupils)
        for pupil, each in _catch_up(some, subject).items()
    }


def settle(pupils: Collection[int], until: datetime) -> None:
    """Stores the levels as of `until`.

    Call before deleting older answers, so that nothing is lost.
    """
    for subject in SUBJECTS:
        for some in _batches(pupils):
            before = {pupil: each for pupil, (each, _latest) in _stored(some, subject).items()}
            stretches = {pupil: (each.until, until) for pupil, each in before.items()}
            settled = {}
            for pupil, answers in answers_in(subject, stretches).items():
                after = before[pupil].after(subject, answers)
                settled[pupil] = replace(after, since=after.until, checksum=0)
            _store(subject, "settled", settled)


def _catch_up(pupils: Collection[int], subject: Subject) -> dict[int, LevelSoFar]:
    stored = _stored(pupils, subject)
    sums = checksums(subject, {pupil: (e.since, e.until) for pupil, (_, e) in stored.items()})
    starts = {
        pupil: latest if (latest.since, latest.checksum) == (first.since, sums[pupil]) else first
        for pupil, (first, latest) in stored.items()
    }
    newer = answers_in(subject, {pupil: (each.until, END) for pupil, each in starts.items()})
    found = {pupil: each.after(subject, newer.get(pupil, ())) for pupil, each in starts.items()}
    changed = {p: found[p] for p, (_first, latest) in stored.items() if found[p] != latest}
    _store(subject, "latest", changed)
    return found


def _stored(pupils: Collection[int], subject: Subject) -> dict[int, tuple[LevelSoFar, LevelSoFar]]:
    """By pupil, the settled state and the latest."""
    found = dict.fromkeys(pupils, (LevelSoFar(), LevelSoFar()))
    for row in StoredLevel.objects.filter(pupil__in=pupils, subject=subject):
        settled, latest = (msgspec.convert(e or {}, LevelSoFar) for e in (row.settled, row.latest))
        found[row.pupil_id] = settled, latest
    return found


def _store(subject: Subject, column: str, states: Mapping[int, LevelSoFar]) -> None:
    """Saves states whole, so it does not matter which of two concurrent readers writes last."""
    if not states:
        return
    # Encoded here, since every move in the school may be waiting for the transaction.
    rows = {
        pupil: StoredLevel(pupil_id=pupil, subject=subject, **{column: _encoded(state)})
        for pupil, state in states.items()
    }
    with transaction.atomic():
        # Skip pupils who have been erased or merged since. `latest` is only a cache, so it skips
        # locked rows too.
        pupils = Pupil.objects.filter(pk__in=states, erased=False).order_by("pk")
        pupils = pupils.select_for_update(no_key=True, skip_locked=column == "latest")
        StoredLevel.objects.bulk_create(
            (rows[pk] for pk in pupils.values_list("pk", flat=True)),
            update_conflicts=True,
            unique_fields=["pupil", "subject"],
            update_fields=[column],
        )


def _encoded(state: LevelSoFar) -> Cast:
    return Cast(Value(msgspec.json.encode(state).decode()), JSONField())


def _batches(pupils: Collection[int]) -> list[list[int]]:
    ids = list(pupils)
    return [ids[at : at + _AT_ONCE] for at in range(0, len(ids), _AT_ONCE)]


def _days(earlier: datetime, later: datetime) -> int:
    return (later.date() - earlier.date()).days
