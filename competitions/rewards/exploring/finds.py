"""The facts, words and letters that each child has found: got right, and earned a star for.

Guesses earn no stars, so they find nothing. Finds are computed from the attempts each time, so code
that corrects an attempt need not update them. Retention deletes attempts, so it first calls
`settle_finds` to save a summary in the child's `Logbook`.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Case, F, When

from competitions.matches.models import Attempt
from competitions.practice.children import SPELLED_UNSEEN
from competitions.rewards.exploring.models import Logbook
from competitions.roster.models import Pupil
from competitions.skills.items import COMPARISON, FRACTION
from games.dictation.learn import Learn
from games.mechanics.flips import FlipGame
from games.registry import GAMES

Item = tuple[str, str]
"""A subject, and one of its facts, words or letters."""

ANSWERS_A_STAR, CALLS_A_STAR = 4, 2
"""A match finds nothing unless at least one in this many of the child's answers earned stars.

A lucky guess can earn a star before guessing is detected, and most easily in a game of calls.
"""
_CALLED = {slug for slug, game in GAMES.items() if isinstance(game, FlipGame)}
_HINTED_FOR_ALL = {Learn.slug, *_CALLED}
"""Games in which a hinted answer still finds its item. Elsewhere a hint gives the answer away."""
_AT_ONCE = 50
"""How many pupils `settle_finds` reads in one batch."""


class Found(NamedTuple):
    """When an item was first found. A lower `turn` was sooner."""

    day: date
    turn: int


class Mended(NamedTuple):
    """The day of an item's first miss, and the later day on which the child got it right."""

    missed: date
    right: date


class Settled(msgspec.Struct):
    """A summary of deleted answers. For privacy it holds no wrong answers and no dates of play."""

    found: list[Item] = []
    """In the order of finding."""
    mended: list[Item] = []
    days: int = 0
    before: date = date.min
    """`days` is the number of days played before this date."""


@dataclass
class Finds:
    found: dict[Item, Found] = field(default_factory=dict)
    mended: dict[Item, Mended] = field(default_factory=dict)
    """The items that were missed, and then found on a later day."""
    days: set[date] = field(default_factory=set)
    """The days on which the child earned a star."""
    first_right: dict[Item, date] = field(default_factory=dict)
    """The day of each item's first right answer that is still stored, even with no star."""
    settled_days: int = 0
    logbook: Logbook = field(default_factory=Logbook)
    """An unsaved one if the child has none yet."""

    @property
    def days_played(self) -> int:
        return self.settled_days + len(self.days)


class _Answer(NamedTuple):
    pupil: int
    seat: int
    day: date
    pk: int
    subject: str
    item: str
    correct: bool
    stars: int
    hinted: bool
    game: str


def finds_of(pupils: Collection[int]) -> dict[int, Finds]:
    """Each pupil's finds from all their classes and years, in two queries."""
    finds = {pupil: Finds() for pupil in pupils}
    # Every comparison is stored under one item, so use the answer to tell them apart.
    item = Case(When(item=COMPARISON, then=F("answer")), default=F("item"))
    columns = (item if each == "item" else each for each in _Answer._fields)
    rows = Attempt.objects.filter(pupil__in=pupils, voided=False).order_by("pupil", "day", "pk")
    answers = map(_Answer._make, rows.values_list(*columns).iterator())
    for pupil, theirs in groupby(answers, key=lambda each: each.pupil):
        finds[pupil] = _read(list(theirs))
    # Read the logbooks last, so that answers being deleted right now show up in one or the other.
    for logbook in Logbook.objects.filter(pupil__in=pupils):
        _add_settled(finds[logbook.pupil_id], logbook)
    return finds


def _read(answers: list[_Answer]) -> Finds:
    """The finds in one child's answers, which must be given oldest first."""
    given = Counter(each.seat for each in answers)
    earning = Counter(each.seat for each in answers if each.correct and each.stars)
    finds, missed, missed_unseen = Finds(), dict[Item, date](), set[Item]()
    for _pupil, seat, day, pk, subject, text, correct, stars, hinted, game in answers:
        item, unseen = (subject, text), game in SPELLED_UNSEEN
        if not correct:
            missed.setdefault(item, day)
            if unseen:
                missed_unseen.add(item)
            continue
        finds.first_right.setdefault(item, day)
        most = CALLS_A_STAR if game in _CALLED else ANSWERS_A_STAR
        if not stars or given[seat] > most * earning[seat]:
            continue
        finds.days.add(day)
        if text in ("", FRACTION) or (hinted and game not in _HINTED_FOR_ALL):
            continue
        if item not in finds.found:
            finds.found[item] = Found(day, pk)
        # A word that was missed from memory is not mended by copying it in a game.
        if missed.get(item, day) < day and (unseen or item not in missed_unseen):
            finds.mended.setdefault(item, Mended(missed[item], day))
    return finds


def _add_settled(finds: Finds, logbook: Logbook) -> None:
    settled = msgspec.convert(logbook.settled, Settled)
    finds.found |= {item: Found(date.min, turn) for turn, item in enumerate(settled.found)}
    finds.mended |= dict.fromkeys(settled.mended, Mended(date.min, date.min))
    finds.days = {day for day in finds.days if day >= settled.before}
    finds.settled_days, finds.logbook = settled.days, logbook


def settle_finds(pupils: Collection[int], before: date) -> None:
    """Call before deleting their answers from before that day. A second call changes nothing."""
    old = Attempt.objects.filter(pupil__in=pupils, day__lt=before)
    ids = list(old.values_list("pupil", flat=True).distinct())
    for at in range(0, len(ids), _AT_ONCE):
        for pupil, finds in finds_of(ids[at : at + _AT_ONCE]).items():
            in_order = sorted(finds.found, key=finds.found.__getitem__)
            settled = Settled(
                [item for item in in_order if finds.found[item].day < before],
                sorted(item for item, each in finds.mended.items() if each.missed < before),
                finds.settled_days + sum(day < before for day in finds.days),
                max(before, msgspec.convert(finds.logbook.settled, Settled).before),
            )
            write_logbook(pupil, settled=msgspec.to_builtins(settled))


@transaction.atomic
def write_logbook(pupil: int, **columns: object) -> None:
    """Updates or creates the pupil's logbook, unless they have just been erased or merged."""
    if Pupil.objects.select_for_update(no_key=True).filter(pk=pupil, erased=False).values("pk"):
        Logbook.objects.update_or_create(pupil_id=pupil, defaults=columns)


def copy_of_map(pupil: Pupil, hidden: Collection[str]) -> dict[str, object]:
    """The map's data for a child's copy of their record, without the blocked words in `hidden`."""
    finds = finds_of([pupil.pk])[pupil.pk]
    lists = finds.logbook.whole_lists.values()
    return {
        "found": sorted(item for _subject, item in finds.found if item not in hidden),
        "missed_and_later_right": sorted(item for _s, item in finds.mended if item not in hidden),
        "days_of_play": finds.days_played,
        "whole_lists": [[word for word in words if word not in hidden] for words in lists],
        "badges_shown": finds.logbook.celebrated,
    }


def merge_logbooks(kept: Pupil, other: Pupil) -> None:
    for theirs in Logbook.objects.filter(pupil=other):
        ours, _new = Logbook.objects.get_or_create(pupil=kept)
        one, two = (msgspec.convert(each.settled, Settled) for each in (ours, theirs))
        both = Settled(
            list(dict.fromkeys(one.found + two.found)),
            sorted({*one.mended, *two.mended}),
            one.days + two.days,
            max(one.before, two.before),
        )
        ours.settled = msgspec.to_builtins(both)
        ours.whole_lists |= theirs.whole_lists
        ours.celebrated = sorted({*ours.celebrated, *theirs.celebrated})
        ours.save()
