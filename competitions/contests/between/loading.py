"""Loads another server's totals file, in one transaction."""

from dataclasses import dataclass, field
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from competitions.contests.between.checking import check_possible
from competitions.contests.between.file_format import DayTotals, SchoolTotals, Totals
from competitions.contests.between.membership import (
    add_remote,
    check_size,
    has_ended,
    hold,
    leave,
    take_out,
    windows_of,
)
from competitions.contests.between.models import ContestSchool
from competitions.contests.between.sending import mark_of, rows_of
from competitions.contests.models import Contest, Side, SideDay
from competitions.contests.running import advance, close
from competitions.roster.models import School
from competitions.roster.names import some_of
from competitions.web.errors import Cannot

State = ContestSchool.State


@dataclass
class Loaded:
    contest: Contest
    """The window that the file was for."""
    changed: bool = False
    news: list[str] = field(default_factory=list)
    """Sentences for the page."""

    def tell(self, text: str, names: list[str], changed: bool = True) -> None:
        if names:
            self.news.append(text % {"schools": some_of(names)})
            self.changed |= changed


def load_totals(totals: Totals, school: School) -> Loaded:
    with transaction.atomic():
        contest = _window_for(totals, school)
        hold(contest)
        members = {each.uid: each for each in contest.schools.select_related("side")}
        loaded = Loaded(contest)
        listed = _believed(totals, contest, members)
        from_host = totals.from_host and contest.sharing.is_copy
        if gone := _take_out_leavers(listed, members, loaded):
            return gone
        if listed[totals.sender].state != "left":
            check_possible(totals, contest)
        staying = {
            uid: each
            for uid, each in listed.items()
            if each.state != "left" and (uid not in members or members[uid].is_in)
        }
        if from_host and totals.is_last and contest.repeat != Contest.Repeat.NEVER:
            _stop_repeating(loaded)
        is_result = from_host and totals.state == "closed"
        if from_host and totals.state == "called-off":
            _call_off(loaded)
        elif contest.is_unfinished:
            _add_newcomers(staying, members, totals, loaded)
            (_take_result if is_result else _take_newer)(staying, members, loaded)
        elif is_result and contest.is_closed and _differs(staying, members, contest):
            text = _(
                "The host closed this contest with other totals than it was closed with here, so "
                "its result may differ. The result here stays as it is."
            )
            loaded.news.append(text)
        elif not loaded.changed:
            loaded.news.append(_("This contest is over, so the file changed nothing."))
        if not loaded.changed:
            transaction.set_rollback(True)
    advance(contest)
    if not loaded.news:
        loaded.news.append(_("You have these totals already, so nothing has changed."))
    return loaded


def give_up_waiting(contest: Contest) -> None:
    """Closes the contest with the totals so far. The host's next file carries that result."""
    advance(contest)
    if not contest.is_open:
        return
    if not has_ended(contest) or contest.sides.filter(final=False).exclude(school=None).exists():
        raise Cannot(_("The contest has not ended yet."))
    close(contest)


def _window_for(totals: Totals, school: School) -> Contest:
    windows = windows_of(totals.contest, school)
    latest = windows.first()
    if latest is None:
        raise Cannot(
            _(
                "Those totals are for another contest, which is not set up here. To join it, "
                "load the host’s set-up file first."
            )
        )
    if not latest.sides.filter(school=school).exists():
        raise Cannot(_("Your school has left that contest."))
    if window := windows.filter(first_day=totals.first_day).first():
        return window
    # A school that leaves does so from every window.
    if any(each.id == totals.sender and each.state == "left" for each in totals.schools):
        return latest
    text = _("Those totals are for the days from %(day)s, which this server has no contest for.")
    raise Cannot(text % {"day": date_format(totals.first_day)})


def _believed(
    totals: Totals, contest: Contest, members: dict[UUID, ContestSchool]
) -> dict[UUID, SchoolTotals]:
    """The totals to trust: the sender's own, and other schools' only if the sender is the host."""
    listed = {each.id: each for each in totals.schools}
    sender, known = listed.get(totals.sender), members.get(totals.sender)
    if sender is None or len(listed) < len(totals.schools):
        raise Cannot(
            _("That file is damaged, or has been edited. Ask the school to send it again.")
        )
    twice = _(
        "Two schools have each joined as %(school)s. The host can take that name off the list, "
        "and invite both again."
    )
    if known and known.school:
        if sender.mark in ("", mark_of(known.school, totals.contest)):
            raise Cannot(_("That is your own school’s file. Send it to the other schools."))
        raise Cannot(twice % {"school": known.name})
    if known and known.mark and sender.mark not in ("", known.mark):
        raise Cannot(twice % {"school": known.name})
    if known and not known.is_in and sender.state != "left":
        raise Cannot(_("%(schools)s has left this contest.") % {"schools": known.name})
    if not (totals.from_host and contest.sharing.is_copy):
        if known is None:
            text = _("%(school)s is not on this contest’s list. Load the host’s latest file first.")
            raise Cannot(text % {"school": sender.name})
        return {sender.id: sender}
    if totals.first_day == contest.first_day:
        return listed
    return {uid: each for uid, each in listed.items() if each.state == "left"}


def _take_out_leavers(
    listed: dict[UUID, SchoolTotals], members: dict[UUID, ContestSchool], loaded: Loaded
) -> Loaded | None:
    """Removes the schools that have left. If ours is one, returns the load's final outcome."""
    contest, names = loaded.contest, []
    for uid, each in listed.items():
        if each.state != "left":
            continue
        member = members.get(uid)
        if member is None:
            # It joined and left between two files. Record that, in case the earlier file is loaded
            # afterwards.
            take_out(contest, uid)
            contest.schools.create(uid=uid, name=each.name, state=State.LEFT)
            loaded.changed = True
        elif member.is_in and member.school:
            text = _("The host has taken your school out of this contest.")
            return Loaded(leave(contest, contest.school) or contest, True, [text])
        elif member.is_in:
            take_out(contest, uid)
            member.state = State.LEFT
            names.append(member.name)
    loaded.tell(_("Left the contest, with all their totals: %(schools)s."), names)
    return None


def _call_off(loaded: Loaded) -> None:
    contest = loaded.contest
    since = windows_of(contest.sharing.series, contest.school_id).filter(
        first_day__gte=contest.first_day, status__in=Contest.UNFINISHED
    )
    stopped = since.update(status=Contest.Status.CANCELLED, closed_at=timezone.now())
    loaded.changed |= bool(stopped)
    loaded.news.append(_("The host has called this contest off."))


def _stop_repeating(loaded: Loaded) -> None:
    contest = loaded.contest
    windows = windows_of(contest.sharing.series, contest.school_id)
    windows.filter(pk=contest.pk).update(repeat=Contest.Repeat.NEVER)
    later = windows.filter(first_day__gt=contest.first_day, status__in=Contest.UNFINISHED)
    later.update(status=Contest.Status.CANCELLED, closed_at=timezone.now())
    loaded.changed = True
    loaded.news.append(_("It will not repeat again."))


def _add_newcomers(
    staying: dict[UUID, SchoolTotals],
    members: dict[UUID, ContestSchool],
    totals: Totals,
    loaded: Loaded,
) -> None:
    """Adds schools invited after the set-up file was made, and notes a change of host."""
    contest = loaded.contest
    new = [each for uid, each in staying.items() if uid not in members]
    check_size(len(new) + sum(each.is_in for each in members.values()))
    for each in new:
        members[each.id] = add_remote(contest, each.name, uid=each.id)
    loaded.tell(_("Joined the contest: %(schools)s."), [each.name for each in new])
    if totals.from_host and totals.sender in staying and contest.sharing.is_copy:
        contest.schools.filter(uid=totals.sender).update(is_host=True)


def _take_newer(
    staying: dict[UUID, SchoolTotals], members: dict[UUID, ContestSchool], loaded: Loaded
) -> None:
    newer, older = [], []
    for uid, each in staying.items():
        member = members[uid]
        if not (member.is_remote and member.side and each.counted_at):
            continue
        # Final totals come after any others, whatever a wrong clock says.
        theirs, ours = (
            (each.state == "final", each.counted_at),
            (member.side.final, member.counted_at),
        )
        if member.counted_at is None or theirs > ours:
            _store(member, each, final=each.state == "final")
            newer.append(member.name)
        elif theirs < ours:
            older.append(member.name)
    loaded.tell(_("Loaded the totals of %(schools)s."), newer)
    loaded.tell(_("Kept the newer totals that you have for %(schools)s."), older, changed=False)


def _take_result(
    staying: dict[UUID, SchoolTotals], members: dict[UUID, ContestSchool], loaded: Loaded
) -> None:
    """Replaces every school's totals, even our own, with those that the host closed with."""
    contest = loaded.contest
    differs = _differs(staying, members, contest, only_known=True)
    for uid, member in members.items():
        if member.is_in:
            _store(member, staying.get(uid) or SchoolTotals(uid, member.name, "final"), final=True)
    Contest.objects.filter(pk=contest.pk, status=Contest.Status.PLANNED).update(
        status=Contest.Status.OPEN, opened_at=timezone.now()
    )
    loaded.changed = True
    loaded.news.append(_("The host has closed this contest, and its result stands here too."))
    if differs:
        loaded.news.append(_("It did not wait for all the totals that you had."))


def _differs(
    staying: dict[UUID, SchoolTotals],
    members: dict[UUID, ContestSchool],
    contest: Contest,
    only_known: bool = False,
) -> bool:
    """Whether the file's days differ from ours for any school. With `only_known`, it compares only
    schools whose final totals we already have."""
    rows = rows_of(contest)
    return any(
        _in_order(staying[uid].days if uid in staying else []) != rows[member.side_id]
        for uid, member in members.items()
        if member.is_in and member.side and (member.side.final or not only_known)
    )


def _in_order(rows: list[DayTotals]) -> list[DayTotals]:
    return sorted(rows, key=lambda row: (row.day, row.group))


def _store(member: ContestSchool, totals: SchoolTotals, final: bool) -> None:
    assert member.side
    member.side.days.all().delete()
    SideDay.objects.bulk_create(SideDay(side=member.side, **asdict(row)) for row in totals.days)
    Side.objects.filter(pk=member.side.pk).update(final=final)
    if member.is_remote:
        member.counted_at, member.mark = totals.counted_at, totals.mark
        member.save(update_fields=["counted_at", "mark"])
