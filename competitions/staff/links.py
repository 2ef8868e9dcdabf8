"""Links that let an adult in. None is stored as it is, so each can be shown only once."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.jobs.models import Job
from competitions.jobs.running import Progress
from competitions.roster.models import Act, Invitation, School, SchoolClass, Staff, Teaching, audit
from competitions.roster.tokens import hashed, new_token

INVITED_FOR = timedelta(days=14)
MOST_INVITATIONS = 500
MOST_PASSES = 20
"""At one time, for one class."""


def invite(invitation: Invitation, by: Staff | School) -> str:
    """Saves it, and returns its path. Any earlier link to it stops working."""
    token = new_token()
    invitation.token_hash, invitation.expires_at = hashed(token), timezone.now() + INVITED_FOR
    invitation.save()
    audit(by, Act.INVITED, invitation.role)
    return reverse("invitation", args=[token])


def invitation_for(token: str) -> Invitation | None:
    live = Invitation.objects.filter(expires_at__gt=timezone.now())
    return live.filter(token_hash=hashed(token)).select_related("school").first()


@transaction.atomic
def make_pass(ours: SchoolClass, name: str, last_day: date, by: Staff) -> tuple[Staff, str]:
    token = new_token()
    holder = Staff(
        school=ours.school,
        username=f"supply-{new_token().lower()}",
        name=name,
        role=Staff.Role.SUPPLY,
        pass_hash=hashed(token),
        expires_at=datetime.combine(last_day, time(23, 59), ours.school.zone),
    )
    holder.set_unusable_password()
    holder.save()
    Teaching.objects.create(staff=holder, school_class=ours)
    audit(by, Act.PASS_MADE, last_day, staff=holder, school_class=ours)
    return holder, reverse("pass", args=[token])


def pass_holder(token: str) -> Staff | None:
    holders = Staff.objects.filter(pass_hash=hashed(token), teachings__isnull=False)
    return next((each for each in holders if each.may_sign_in), None)


def reset_path(staff: Staff) -> str:
    """It works for a day, and dies when its owner signs in or sets a password."""
    return reverse("reset", args=[staff.pk, default_token_generator.make_token(staff)])


def owner_of_reset(staff_id: int, token: str) -> Staff | None:
    staff = Staff.objects.filter(pk=staff_id, is_active=True, expires_at=None).first()
    return staff if default_token_generator.check_token(staff, token) else None


def mail_reset(job: Job, progress: Progress) -> dict[str, Any]:
    """A job, so that the time a page takes does not tell who has an account.

    The address comes from the settings, since a stranger chooses their request's host name.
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
    send_mail(_("Reset your oyclass password"), text % details, None, [job.author.email])
    return {}


def forget_old_invitations() -> None:
    Invitation.objects.filter(expires_at__lt=timezone.now() - INVITED_FOR).delete()
