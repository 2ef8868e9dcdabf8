"""The files that this server sends. They are built from terms, schools' names and days alone."""

from collections import defaultdict
from hashlib import sha256
from uuid import UUID

from django.utils import timezone
from msgspec.structs import replace

from competitions.contests.between import file_format
from competitions.contests.between.file_format import (
    DayTotals,
    NamedSchool,
    SchoolTotals,
    Setup,
    Terms,
    Totals,
)
from competitions.contests.between.models import ContestSchool
from competitions.contests.models import Contest, SideDay
from competitions.roster.models import School

State = ContestSchool.State


def mark_of(school: School, series: UUID) -> str:
    """A hash that identifies the school within this contest only. It survives a restore."""
    return sha256(school.uid.bytes + series.bytes).hexdigest()[:16]


def setup_file(contest: Contest) -> bytes:
    members = list(contest.schools.filter(state=State.JOINED))
    named = {each: NamedSchool(each.uid, each.name) for each in members}
    setup = Setup(
        contest=contest.sharing.series,
        terms=Terms(*(getattr(contest, name) for name in Terms.__struct_fields__)),
        host=next(named[each] for each in members if each.is_host),
        guests=[named[each] for each in members if not (each.is_host or each.is_remote)],
        invited=[named[each] for each in members if each.is_remote],
    )
    return file_format.write(setup)


def rows_of(contest: Contest) -> dict[int | None, list[DayTotals]]:
    """By side, in order of day and class."""
    rows = defaultdict(list)
    days = SideDay.objects.filter(side__contest=contest).order_by("day", "group")
    for side, *figures in days.values_list("side", *DayTotals.__struct_fields__):
        rows[side].append(DayTotals(*figures))
    return rows


def totals_file(contest: Contest) -> bytes:
    """The host's has every school's totals. Any other has just its own."""
    sharing = contest.sharing
    # The sides are read before their days, so that no totals are called final too soon.
    answered = contest.schools.filter(state__in=(State.JOINED, State.LEFT))
    members = list(answered.select_related("side", "school").order_by("pk"))
    ours = [each for each in members if each.school_id == contest.school_id]
    sender = max(ours, key=lambda each: each.is_in)
    if sharing.is_copy:
        members = [sender]
    rows = rows_of(contest)
    schools = [_totals_of(each, rows[each.side_id], sharing.series) for each in members]
    totals = Totals(
        sharing.series, contest.first_day, sender.uid, not sharing.is_copy, "open", schools
    )
    totals.is_last = contest.repeat == Contest.Repeat.NEVER
    if totals.from_host and sender.is_in and not contest.is_unfinished:
        totals.state = "closed" if contest.is_closed else "called-off"
    data = file_format.write(totals)
    if len(data) <= file_format.LARGEST_BYTES:
        return data
    # Too much to pass on, so the other servers' schools must send their files to each other.
    own = [
        SchoolTotals(each.id, each.name, "playing") if member.is_remote else each
        for member, each in zip(members, schools, strict=True)
    ]
    return file_format.write(
        replace(totals, schools=own, state="open" if contest.is_closed else totals.state)
    )


def _totals_of(member: ContestSchool, rows: list[DayTotals], series: UUID) -> SchoolTotals:
    if member.side is None:
        return SchoolTotals(member.uid, member.name, "left")
    at, mark = member.counted_at, member.mark
    if member.school:
        at, mark = timezone.now(), mark_of(member.school, series)
    return SchoolTotals(
        member.uid, member.name, "final" if member.side.final else "playing", at, mark, rows
    )
