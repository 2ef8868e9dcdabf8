"""Keeps an open contest's stored days up to date. It counts first, and then writes briefly."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from competitions.contests.counting import count_day, linked_classes
from competitions.contests.models import Contest, Recount, Side, SideDay
from competitions.contests.scoring import Day
from competitions.contests.sides import classes_in, drop_unplayed, follow_roster
from competitions.matches.models import Attempt

SETTLED_AFTER = timedelta(days=180)
"""An older day keeps its stored totals, since retention may have deleted its answers."""

Stale = dict[tuple[int, date], set[int] | None]
"""By school and day, the classes to count again, or None for all of them."""


@dataclass
class Count:
    """What a refresh has found, ready to store."""

    latest: int
    """The highest attempt id when the count began."""
    notes: list[int]
    """The ids of the `Recount` rows that it has dealt with."""
    gone: list[Side]
    """The sides whose class, team or house no longer exists."""
    new: list[SideDay] = field(default_factory=list)
    outdated: list[int] = field(default_factory=list)


def latest_attempt() -> int:
    return Attempt.objects.aggregate(latest=Max("pk"))["latest"] or 0


def is_behind(contest: Contest, latest: int) -> bool:
    return contest.is_open and (contest.counted_to is None or contest.checked_to < latest)


def count_again(contest: Contest) -> None:
    """Call after changing its terms or its schools. The next refresh counts every day."""
    Contest.objects.filter(pk=contest.pk).update(counted_to=None, revision=F("revision") + 1)


def refresh(contest: Contest) -> None:
    """Recounts the stale days. The result is dropped if another process stored a count
    meanwhile."""
    contest.refresh_from_db()
    if not (is_behind(contest, latest_attempt()) or contest.recounts.exists()):
        return
    found = count(contest, everything=contest.counted_to is None)
    with transaction.atomic():
        same = Contest.objects.filter(pk=contest.pk, revision=contest.revision)
        if same.filter(status=Contest.Status.OPEN).update(
            revision=F("revision") + 1,
            counted_to=found.latest,
            checked_to=found.latest if contest.counted_to is None else contest.counted_to,
            counted_at=timezone.now(),
        ):
            store(contest, found)


def count(contest: Contest, everything: bool) -> Count:
    latest, notes = latest_attempt(), list(contest.recounts.all())
    gone = follow_roster(contest) if everything or notes else []
    found = Count(latest, [each.pk for each in notes], gone)
    sides: dict[int, list[Side]] = defaultdict(list)
    for side in contest.sides.select_related("school"):
        if side.school_id and not side.final:
            sides[side.school_id].append(side)
    stale = _every_day(contest, sides) if everything else _with_new_answers(contest, latest)
    stale |= {(each.school, each.day): None for each in notes}
    for (school, day), classes in stale.items():
        if school in sides and contest.first_day <= day <= contest.last_day:
            _compare(contest, sides[school], day, classes, found)
    return found


def store(contest: Contest, found: Count) -> None:
    """Call in a transaction that has updated the contest's row, and so holds its lock."""
    SideDay.objects.filter(pk__in=found.outdated, side__final=False).delete()
    if found.new:
        still_in = set(contest.sides.filter(final=False).values_list("pk", flat=True))
        SideDay.objects.bulk_create(
            (each for each in found.new if each.side_id in still_in),
            update_conflicts=True,
            unique_fields=["side", "day", "group"],
            update_fields=Day._fields[2:],
        )
    Recount.objects.filter(pk__in=found.notes).delete()
    drop_unplayed(found.gone)


def _every_day(contest: Contest, sides: dict[int, list[Side]]) -> Stale:
    """Every day that has answers or stored totals."""
    stale: Stale = {}
    for pk, theirs in sides.items():
        assert theirs[0].school is not None
        answers = Attempt.objects.filter(
            school_class__in=classes_in(contest, theirs[0].school).values("pk"),
            day__range=(contest.first_day, contest.last_day),
            stars__gt=0,
        )
        stored = SideDay.objects.filter(side__contest=contest, side__school=pk)
        for (day,) in answers.values_list("day").union(stored.values_list("day")):
            stale[pk, day] = None
    return stale


def _with_new_answers(contest: Contest, latest: int) -> Stale:
    """Two refreshes look at each id, since PostgreSQL may commit a lower id after a higher one."""
    new = Attempt.objects.filter(pk__gt=contest.checked_to, pk__lte=latest)
    stale = defaultdict(set)
    # With no other filter, the database reads just these rows, and no index of all the rest.
    for school, day, ours in set(new.values_list("school_class__school", "day", "school_class")):
        stale[school, day].add(ours)
    return dict(stale)


def _compare(
    contest: Contest, sides: list[Side], day: date, classes: set[int] | None, found: Count
) -> None:
    """Counts one school's day, and notes the rows that differ from those stored."""
    stored = SideDay.objects.filter(side__contest=contest, side__school=sides[0].school, day=day)
    if classes:
        classes = linked_classes(classes, day)
        stored = stored.filter(group__in=classes)
    before = {(each.side_id, each.group): each for each in stored}
    if before and day < contest.school.today() - SETTLED_AFTER:
        return
    for side, days in count_day(contest, sides, day, classes).items():
        for figures in days:
            was = before.pop((side, figures.group), None)
            if was is None or was.figures != figures:
                found.new.append(SideDay(side_id=side, **figures._asdict()))
    found.outdated += [each.pk for each in before.values()]
