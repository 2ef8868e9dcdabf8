"""What undoing the new year does to passes, invitations and the teachers who joined since."""

from datetime import date, datetime

from django.db.models import QuerySet
from django.utils import timezone

from competitions.roster.models import Act, Rollover, Staff, Teaching
from competitions.staff.links import end_of, end_orphaned_links, end_pass, orphaned_passes


def new_passes(done: Rollover) -> QuerySet[Teaching]:
    """The live passes for the new year's classes, which end when those are deleted."""
    live = Teaching.objects.filter(staff__expires_at__gt=timezone.now())
    return live.filter(school_class__in=done.record["classes"]).select_related("staff")


def hand_back_classes(done: Rollover) -> None:
    """Moves invitations, and teachers who accepted one, from the new classes back to the old.

    Call it before the new classes are deleted.
    """
    school, new = done.school, set(done.record["classes"])
    old = set(school.classes.values_list("pk", flat=True)) - new
    follows = {int(pk): was for pk, was in done.record.get("follows", {}).items() if was in old}
    for invitation in school.invitations.prefetch_related("classes"):
        had = old.intersection(done.record.get("invitations", {}).get(str(invitation.pk), []))
        since = {follows[each.pk] for each in invitation.classes.all() if each.pk in follows}
        invitation.classes.add(*had, *since)
    joined = school.audit.filter(act=Act.JOINED, at__gte=done.done_at).values("actor")
    for each in Teaching.objects.filter(staff__in=joined, school_class__in=follows):
        Teaching.objects.get_or_create(
            staff_id=each.staff_id, school_class_id=follows[each.school_class_id]
        )
    for each in new_passes(done):
        end_pass(each.staff, each.school_class, school)


def _cut_short(done: Rollover) -> dict[int, datetime]:
    """By holder's id, the original expiry of each pass that the new year ended early.

    A pass that a teacher ended has no `Teaching` row any more, and so is left out.
    """
    school = done.school
    holders = school.staff.filter(
        expires_at__lte=done.done_at, teachings__school_class__in=list(done.record["names"])
    )
    made = school.audit.filter(act=Act.PASS_MADE, staff__in=holders).values_list("staff", "detail")
    ends = {holder: end_of(date.fromisoformat(last_day), school) for holder, last_day in made}
    return {holder: at for holder, at in ends.items() if at > timezone.now()}


def lost_passes(done: Rollover) -> QuerySet[Teaching]:
    """The passes that an undo cannot revive, since their maker no longer teaches the class."""
    return orphaned_passes(done.school).filter(staff__in=list(_cut_short(done)))


def revive_passes(done: Rollover, by: Staff) -> None:
    for holder, expires_at in _cut_short(done).items():
        Staff.objects.filter(pk=holder).update(expires_at=expires_at)
    end_orphaned_links(done.school, by)
