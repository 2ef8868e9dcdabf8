"""Making a list's invitations, and mailing them."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.jobs.models import Job
from competitions.jobs.running import Failed, Progress, queue
from competitions.roster.models import Act, AuditEntry, Invitation, School, Staff, audit
from competitions.staff.links import INVITED_FOR, invitation_for, mail_reset
from competitions.staff.lists.planning import Invitee
from competitions.staff.mail import send
from competitions.staff.stored_secrets import sealed, unsealed
from competitions.web.tokens import hashed, new_token


@transaction.atomic
def invite_all(invitees: list[Invitee], by: Staff) -> list[str]:
    """Makes the invitations and returns their paths. With a mail server, it also mails them."""
    # `plan` leaves out anyone with a live invitation, so only expired ones are deleted here.
    by.school.invitations.filter(email__in=[each.email for each in invitees]).delete()
    paths = []
    for each in invitees:
        token = new_token()
        invitation = by.school.invitations.create(
            name=each.name,
            email=each.email,
            role=each.role,
            token_hash=hashed(token),
            expires_at=timezone.now() + INVITED_FOR,
            made_by=by,
        )
        invitation.classes.add(*each.classes)
        paths.append(reverse("invitation", args=[token]))
        if settings.MAIL_URL:
            asked = {"invitation": invitation.token_hash, "token": sealed(token)}
            queue(Job.objects.create(kind=Job.Kind.MAIL, school=by.school, author=by, asked=asked))
    # Each `save` makes the access ledger reread the school, so only the last entry uses it.
    AuditEntry.objects.bulk_create(
        AuditEntry(school=by.school, actor=by, act=Act.INVITED, detail=each.role)
        for each in invitees[:-1]
    )
    audit(by, Act.INVITED, invitees[-1].role)
    return paths


def make_mail(job: Job, progress: Progress) -> dict[str, Any]:
    if "invitation" not in job.asked:
        return mail_reset(job, progress)
    if (token := unsealed(job.asked["token"])) is None:
        raise Failed(_("The mail could not be sent"))
    if (invitation := invitation_for(token)) is None:
        # The invitation was withdrawn or replaced while this job was queued.
        return {}
    text = _(
        "You are invited to oyclass at %(school)s. To make your account, open this link within "
        "14 days, on the school’s network:\n\n%(link)s\n\nIt is for you alone: do not pass it on."
    )
    details = {
        "school": invitation.school.name,
        "link": settings.TABLET_URL + reverse("invitation", args=[token]),
    }
    subject = _("Your invitation to oyclass at %(school)s") % details
    return send(subject, text % details, invitation.email)


def with_their_mail(school: School) -> list[tuple[Invitation, str]]:
    """Each invitation, and the status of any job that has mailed its present link."""
    jobs = school.jobs.filter(kind=Job.Kind.MAIL).values_list("asked", "status")
    statuses = {asked.get("invitation"): status for asked, status in jobs}
    return [(each, statuses.get(each.token_hash, "")) for each in school.invitations.order_by("pk")]
