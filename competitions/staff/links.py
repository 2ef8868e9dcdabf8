"""Invitations, supply passes and reset links. No link is stored in clear, so each is shown once."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.jobs.models import Job
from competitions.jobs.running import Progress
from competitions.roster.models import Act, Invitation, School, SchoolClass, Staff, Teaching, audit
from competitions.staff.mail import send
from competitions.web.tokens import hashed, new_token

INVITED_FOR = timedelta(days=14)
MOST_INVITATIONS = 500
MOST_PASSES = 20
"""At one time, for one class."""


def invite(invitation: Invitation, by: Staff | School) -> str:
    """Saves the invitation with a new token, and returns its path. Its old link stops working."""
    token = new_token()
    invitation.token_hash, invitation.expires_at = hashed(token), timezone.now() + INVITED_FOR
    invitation.made_by = by if isinstance(by, Staff) else None
    invitation.save()
    audit(by, Act.INVITED, invitation.role)
    return reverse("invitation", args=[token])


def invitation_for(token: str) -> Invitation | None:
    live = Invitation.objects.filter(expires_at__gt=timezone.now())
    return live.filter(token_hash=hashed(token)).select_related("school").first()


def end_of(last_day: date, school: School) -> datetime:
    """When a pass for that day expires."""
    return datetime.combine(last_day, time(23, 59), school.zone)


@transaction.atomic
def make_pass(ours: SchoolClass, name: str, last_day: date, by: Staff) -> tuple[Staff, str]:
    token = new_token()
    holder = Staff(
        school=ours.school,
        username=f"supply-{new_token().lower()}",
        name=name,
        role=Staff.Role.SUPPLY,
        pass_hash=hashed(token),
        expires_at=end_of(last_day, ours.school),
    )
    holder.set_unusable_password()
    holder.save()
    Teaching.objects.create(staff=holder, school_class=ours)
    audit(by, Act.PASS_MADE, last_day, staff=holder, school_class=ours)
    return holder, reverse("pass", args=[token])


def pass_holder(token: str) -> Staff | None:
    holders = Staff.objects.filter(pass_hash=hashed(token), teachings__isnull=False)
    return next((each for each in holders if each.may_sign_in), None)


@transaction.atomic
def end_pass(holder: Staff, ours: SchoolClass, by: Staff | School) -> None:
    ours.teachings.filter(staff=holder).delete()
    Staff.objects.filter(pk=holder.pk).update(expires_at=timezone.now())
    audit(by, Act.PASS_ENDED, staff=holder, school_class=ours)


def orphaned_passes(school: School) -> QuerySet[Teaching]:
    """Passes, expired or not, whose maker can no longer open their class."""
    teaches = Teaching.objects.filter(
        staff=OuterRef("actor"), school_class=OuterRef("school_class")
    )
    reaches = _administers("actor") | Q(Exists(teaches), actor__is_active=True)
    made = school.audit.filter(act=Act.PASS_MADE).exclude(reaches)
    return Teaching.objects.filter(staff__in=made.values("staff")).select_related("staff")


@transaction.atomic
def end_orphaned_links(school: School, by: Staff | None = None) -> list[str]:
    """Ends each pass and invitation whose maker could not make it today. Returns their names.

    The maker saw the link, and could otherwise use it to get back in.
    """
    names = []
    for each in orphaned_passes(school).filter(staff__expires_at__gt=timezone.now()):
        end_pass(each.staff, each.school_class, by or school)
        names.append(each.staff.name)
    for invitation in school.invitations.exclude(made_by=None).exclude(_administers("made_by")):
        invitation.delete()
        audit(by or school, Act.UNINVITED, invitation.role)
        names.append(invitation.name)
    return names


def _administers(field: str) -> Q:
    return Q(**{f"{field}__is_active": True, f"{field}__role": Staff.Role.ADMINISTRATOR})


class _ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """Also invalidates the link if the administrator who made it is no longer one."""
        made = user.school.audit.filter(act=Act.RESET_LINK, staff=user)
        orphaned = made.exclude(_administers("actor")).aggregate(last=Max("pk"))["last"]
        return f"{super()._make_hash_value(user, timestamp)}{orphaned or ''}"


def reset_path(staff: Staff) -> str:
    """A reset link, which works for a day or until its owner signs in or sets a password."""
    return reverse("reset", args=[staff.pk, _ResetTokens().make_token(staff)])


def owner_of_reset(staff_id: int, token: str) -> Staff | None:
    staff = Staff.objects.filter(pk=staff_id, is_active=True, expires_at=None).first()
    return staff if _ResetTokens().check_token(staff, token) else None


def mail_reset(job: Job, progress: Progress) -> dict[str, Any]:
    """Mails a reset link. It is a job, so that response times do not reveal who has an account.

    The link's host comes from the settings, since an attacker controls the Host header.
    """
    assert job.author is not None
    text = _(
        "Somebody asked to reset the oyclass password of %(username)s. If it was you, open this "
        "link within a day, on the school’s network:\n\n%(link)s\n\nIf not, you need do nothing."
    )
    details = {
        "username": job.author.username,
        "link": settings.TABLET_URL + reset_path(job.author),
    }
    return send(_("Reset your oyclass password"), text % details, job.author.email)


def forget_old_invitations() -> None:
    Invitation.objects.filter(expires_at__lt=timezone.now() - INVITED_FOR).delete()
