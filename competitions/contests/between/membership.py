"""Inviting schools, their answers, leaving, and carrying them into the next window."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.contests.between.models import MOST_SCHOOLS, ContestSchool, Sharing
from competitions.contests.models import Contest, Side
from competitions.contests.refreshing import count_again
from competitions.contests.running import advance, repeated
from competitions.contests.sides import SCHOOL_EMOJI, school_side
from competitions.roster.models import Act, School, Staff, audit
from competitions.web.errors import Cannot
from competitions.web.tokens import hashed, new_token

State = ContestSchool.State


def hold(contest: Contest) -> None:
    """Locks the contest's row until the transaction ends. The usual per-school lock is not enough,
    since several schools can change one contest."""
    Contest.objects.filter(pk=contest.pk).update(revision=F("revision") + 1)
    contest.refresh_from_db()


def windows_of(series: UUID, school: School | int) -> QuerySet[Contest]:
    """This school's windows of a contest, the latest first."""
    return Contest.objects.filter(sharing__series=series, school=school)


def _windows_with(contest: Contest) -> QuerySet[Contest]:
    """All windows of this contest, whichever of this server's schools hosted each."""
    series = contest.sharing.series
    if contest.sharing.is_copy:
        return windows_of(series, contest.school_id)
    return Contest.objects.filter(sharing__series=series, sharing__is_copy=False)


def has_ended(contest: Contest) -> bool:
    """Whether it has ended for its own school. It may still be waiting for others' totals."""
    return not contest.is_unfinished or timezone.now() >= contest.ends_at(contest.school)


def add_remote(contest: Contest, name: str, **fields: Any) -> ContestSchool:
    member = ContestSchool(contest=contest, name=name, **fields)
    member.side = Side.objects.create(
        contest=contest, uid=member.uid, name=name, emoji=SCHOOL_EMOJI
    )
    member.save()
    return member


@transaction.atomic
def invite_by_link(contest: Contest, name: str, by: Staff) -> str:
    """Returns the link's token. Inviting by link means that schools are never listed to each
    other."""
    _make_room(contest, [name], by)
    token = new_token()
    contest.schools.create(name=name, state=State.INVITED, token_hash=hashed(token))
    return token


@transaction.atomic
def invite_by_file(contest: Contest, names: Sequence[str], by: Staff) -> None:
    _make_room(contest, names, by)
    Sharing.objects.filter(contest=contest).update(by_files=True)
    for name in names:
        add_remote(contest, name)


def _make_room(contest: Contest, names: Sequence[str], by: Staff) -> None:
    hold(contest)
    if has_ended(contest) or contest.school_id != by.school_id:
        raise Cannot(_("This contest has ended, so no school can join it."))
    if Sharing.objects.get_or_create(contest=contest)[1]:
        side = contest.sides.get(school=contest.school)
        contest.schools.create(name=side.name, is_host=True, school=contest.school, side=side)
    present = contest.schools.filter(state__in=ContestSchool.ACTIVE)
    taken = [each.name.casefold() for each in present]
    for name in names:
        if name.casefold() in taken:
            text = _("“%(name)s” is on the list already. Add its town if two share a name.")
            raise Cannot(text % {"name": name})
        taken.append(name.casefold())
    check_size(len(taken))
    audit(by, Act.CONTEST_INVITED, len(names))


def check_size(schools: int) -> None:
    if schools > MOST_SCHOOLS:
        raise Cannot(_("A contest can have at most %(most)s schools.") % {"most": MOST_SCHOOLS})


def invitation_for(token: str) -> ContestSchool | None:
    waiting = ContestSchool.objects.filter(state=State.INVITED, token_hash=hashed(token))
    found = waiting.select_related("contest__school").first()
    return None if found is None or has_ended(found.contest) else found


def withdraw(invitation: ContestSchool, by: Staff) -> None:
    with transaction.atomic():
        if not ContestSchool.objects.filter(pk=invitation.pk, state=State.INVITED).delete()[0]:
            raise Cannot(_("That invitation has been answered or withdrawn."))
        audit(by, Act.CONTEST_UNINVITED)


def answer(invitation: ContestSchool, by: Staff, accepts: bool) -> None:
    """The host learns which school had the link only if it accepts."""
    contest, school = invitation.contest, by.school
    with transaction.atomic():
        hold(contest)
        waiting = ContestSchool.objects.filter(pk=invitation.pk, state=State.INVITED)
        if has_ended(contest) or not waiting.exists():
            raise Cannot(_("That invitation has been answered or withdrawn."))
        if contest.sides.filter(school=school).exists():
            raise Cannot(_("Your school is in this contest already."))
        if not accepts:
            waiting.update(state=State.DECLINED, token_hash="")
            audit(by, Act.CONTEST_DECLINED)
            return
        side = school_side(contest, school)
        side.save()
        waiting.update(
            state=State.JOINED, token_hash="", name=school.name, school=school, side=side
        )
        count_again(contest)
        audit(by, Act.CONTEST_JOINED, contest.sharing.series)
    advance(contest)


@transaction.atomic
def leave(contest: Contest, school: School, by: Staff | None = None) -> Contest | None:
    """Takes the school out of every window. If it was the host, a school on its server takes over.

    If other servers must be told, returns one empty, cancelled window to make the last file from.
    """
    hold(contest)
    series = contest.sharing.series
    member = contest.schools.filter(school=school, state=State.JOINED).first()
    if member is None:
        return None
    windows = list(_windows_with(contest).filter(school=school))
    take_out(contest, member.uid)
    audit(by or school, Act.CONTEST_LEFT, series)
    kept = None
    for window in windows:
        window.schools.filter(state__in=(State.INVITED, State.DECLINED)).delete()
        staying = window.schools.filter(state=State.JOINED).exclude(school=None)
        if heir := staying.order_by("pk").first():
            _hand_over(window, heir)
        elif window == windows[0] and window.sharing.by_files:
            kept = _empty(window)
        else:
            window.delete()
    return kept


def take_out(contest: Contest, uid: UUID) -> None:
    """Deletes a school's days from every window.

    A closed window keeps the school's name, score and place, since certificates may be printed.
    """
    windows = _windows_with(contest)
    members = ContestSchool.objects.filter(contest__in=windows, uid=uid, state=State.JOINED)
    for member in members.select_related("contest"):
        hold(member.contest)
        if member.side and member.contest.is_closed:
            member.side.days.all().delete()
            Side.objects.filter(pk=member.side.pk).update(school=None)
        elif member.side:
            member.side.delete()
        members.filter(pk=member.pk).update(state=State.LEFT, side=None, counted_at=None)
        count_again(member.contest)


def _hand_over(window: Contest, heir: ContestSchool) -> None:
    window.classes.clear()
    Contest.objects.filter(pk=window.pk).update(
        school=heir.school_id, organiser=None, whole_school=True
    )
    window.schools.update(is_host=False)
    window.schools.filter(pk=heir.pk).update(is_host=True)


def _empty(window: Contest) -> Contest:
    window.sides.all().delete()
    window.schools.filter(state=State.JOINED).delete()
    Contest.objects.filter(pk=window.pk).update(
        status=Contest.Status.CANCELLED, closed_at=timezone.now()
    )
    return window


@receiver(repeated)
def _carry_on(contest: Contest, **_details: Any) -> None:
    """Copies the schools into the next window, and moves unanswered invitations to it."""
    sharing = Sharing.objects.filter(contest=contest.previous_id).first()
    if sharing is None:
        return
    sharing.pk, sharing.contest = None, contest
    sharing.save()
    before = ContestSchool.objects.filter(contest=contest.previous_id)
    before.filter(state=State.INVITED).update(contest=contest)
    sides = {side.school_id: side for side in contest.sides.all()}
    for each in before.exclude(state=State.DECLINED):
        same = {"uid": each.uid, "is_host": each.is_host, "mark": each.mark}
        if each.is_remote:
            add_remote(contest, each.name, **same)
        else:
            side = sides[each.school_id] if each.is_in else None
            contest.schools.create(
                name=each.name, state=each.state, school=each.school, side=side, **same
            )
