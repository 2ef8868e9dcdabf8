"""Fitting a tournament's rounds into its slots."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from heapq import merge
from typing import Any
from zoneinfo import ZoneInfo

from django.dispatch import receiver
from django.utils import timezone

from competitions.roster.models import School
from competitions.roster.signals import school_changed
from competitions.tournaments.locking import writing
from competitions.tournaments.models import Holiday, Round, Slot, Tournament
from competitions.tournaments.record import game_of
from games.lengths import minutes

CHECK_IN_MINUTES = 5
CHANGEOVER_MINUTES = 2
HORIZON = timedelta(days=3 * 366)
"""A weekly slot is not followed further than this."""
_PLAN = ("starts_at", "minutes", "room")


@dataclass(frozen=True)
class Occasion:
    starts_at: datetime
    ends_at: datetime
    slot: Slot


def occasions(
    slot: Slot, zone: ZoneInfo, holidays: Sequence[Holiday], since: date
) -> Iterator[Occasion]:
    """The slot's dates. A weekly slot skips holidays, but a one-off slot does not."""
    day = slot.day
    if slot.weekly and day < since:
        day += timedelta(weeks=(since - day).days // 7)
    while day <= since + HORIZON:
        if not (slot.weekly and any(each.covers(day) for each in holidays)):
            start = datetime.combine(day, slot.time, zone).astimezone(UTC)
            yield Occasion(start, start + timedelta(minutes=slot.minutes), slot)
        if not slot.weekly:
            return
        day += timedelta(weeks=1)


def round_minutes(tournament: Tournament, number: int, waves: int = 1) -> int:
    """An estimate from how long bots take at the usual options, plus the changeover."""
    game, options = game_of(tournament, number)
    usual = game.usual_rules(tournament.grade).as_dict()
    length = float(minutes(game, tournament.grade))
    if game.whole_class:
        rounds = [int(each["rounds"]) + int(each["final_rounds"]) for each in (options, usual)]
        length *= rounds[0] / rounds[1]
    if options["time_limit"]:
        length = min(length, options["time_limit"] + CHANGEOVER_MINUTES)
    return waves * (max(1, round(length)) + CHANGEOVER_MINUTES)


def replan(tournament: Tournament) -> None:
    """Gives each round that is still to be played the first time that is free after the last."""
    # An upsert of rows that all exist, since `bulk_update` takes a millisecond for each.
    Round.objects.bulk_create(
        _moved_rounds(tournament),
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=[*_PLAN, "closes_at", "sequence"],
    )


def _moved_rounds(tournament: Tournament) -> list[Round]:
    """The rounds whose times should change, with the new times set but not saved."""
    now, school = timezone.now(), tournament.school
    slots, holidays = list(tournament.slots.all()), list(school.holidays.all())
    waves = 1
    if tournament.kind == Tournament.Kind.PUPILS and school.tablets:
        # Children who share a tablet take turns at it.
        waves = min(3, -(-tournament.entrants.filter(withdrawn=False).count() // school.tablets))
    # By class, when its last round ends: None where that has no time yet.
    free_at: dict[int | None, datetime | None] = {}
    held: Counter[tuple[int | None, datetime | None]] = Counter()
    ahead: dict[int | None, list[Occasion]] = {}
    changed = []
    for each in tournament.rounds.all():
        track, was = each.school_class_id, [getattr(each, name) for name in (*_PLAN, "closes_at")]
        earlier = [end for key, end in free_at.items() if track in (None, key)]
        if each.status != Round.Status.DONE and not each.lobby_id:
            if track not in ahead:
                ours = [s for s in slots if s.school_class_id == track]
                ours = ours or [s for s in slots if s.school_class_id is None]
                since = school.day_of(now) - timedelta(days=1)
                every = (occasions(slot, school.zone, holidays, since) for slot in ours)
                ahead[track] = list(merge(*every, key=lambda one: one.starts_at))
            each.minutes = round_minutes(tournament, each.number, max(1, waves))
            each.starts_at, each.closes_at, each.room = None, None, ""
            if tournament.is_open and None not in earlier:
                after = max(filter(None, earlier), default=None)
                _fit(each, ahead[track], after, now, held)
        held[track, each.closes_at] += 1
        free_at[track] = each.ended_at or each.due_to_end
        if was != [getattr(each, name) for name in (*_PLAN, "closes_at")]:
            each.sequence += 1
            changed.append(each)
    return changed


@receiver(school_changed)
def replan_school(school: School, **_: Any) -> None:
    """Reschedules after a change of holidays, time zone or tablets. Call outside any
    transaction."""
    for tournament in school.tournaments.filter(status__in=("planned", "running")):
        if _moved_rounds(tournament):
            with writing(tournament):
                replan(tournament)


def last_start(starts_at: datetime, length: int, closes_at: datetime) -> datetime:
    """After this, too little of its slot is left for a round to be worth opening."""
    return closes_at - min(closes_at - starts_at, timedelta(minutes=length)) / 2


def _fit(
    planned: Round,
    ahead: list[Occasion],
    after: datetime | None,
    now: datetime,
    held: Counter[tuple[int | None, datetime | None]],
) -> None:
    for occasion in ahead:
        count, slot = held[planned.school_class_id, occasion.ends_at], occasion.slot
        start = max(occasion.starts_at, after or occasion.starts_at)
        length = planned.minutes + (0 if count else CHECK_IN_MINUTES)
        # A slot takes one round however short it is, or the tournament would never be played.
        fits = start == occasion.starts_at or start + timedelta(minutes=length) <= occasion.ends_at
        if (
            fits
            and count < (slot.most_rounds or count + 1)
            and occasion.starts_at >= (planned.not_before or occasion.starts_at)
            and now < last_start(start, length, occasion.ends_at)
        ):
            planned.starts_at, planned.minutes = start, length
            planned.closes_at, planned.room = occasion.ends_at, slot.room
            return
