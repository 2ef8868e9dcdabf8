"""Which account a person gets. Only the provider's own school is ever looked at.

The first of these that fits applies: the account that they have signed in to before, even if their
address has changed; the account with their verified address; an invitation to that address; or, for
an address in a listed domain, a request to join. A closed account is always refused.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.roster.models import Act, School, Staff, Teaching, audit
from competitions.staff.addresses import accounts_with, free_username
from competitions.staff.providers.claims import Person, registration_mark
from competitions.staff.providers.models import Newcomer, Provider

MOST_NEWCOMERS = 200
NEWCOMERS_WAIT = timedelta(days=14)


class NotAdmitted(Exception):
    """The message is for the person who tried."""


def admit(provider: Provider, person: Person) -> Staff | Newcomer:
    """Call with the school's lock held."""
    school = provider.school
    with transaction.atomic():
        if known := school.staff.filter(identity__endswith=person.subject).first():
            _refuse_if_closed(known)
            return known if known.identity == person.identity else _link(known, person)
        if not person.email:
            raise NotAdmitted(unverified(provider))
        if accounts := list(accounts_with(person.email, school)):
            return _link(_the_one(accounts, provider), person)
        return _invited(school, person) or _newcomer(provider, person)


def unverified(provider: Provider) -> str:
    text = _("%(provider)s has not verified that this address is yours, so it cannot be used.")
    return text % {"provider": provider.name}


def _refuse_if_closed(staff: Staff) -> None:
    if not staff.may_sign_in:
        raise NotAdmitted(_("This account has been closed. Ask your school’s administrator."))


def _the_one(accounts: list[Staff], provider: Provider) -> Staff:
    first, *others = [each for each in accounts if each.may_sign_in] or accounts[:1]
    _refuse_if_closed(first)
    if others:
        raise NotAdmitted(_("Several accounts have this address. Ask your school’s administrator."))
    if first.identity.startswith(registration_mark(provider)):
        # Already linked to someone else. Schools do give a leaver's address to a new person.
        text = _(
            "The account with this address is linked to another %(provider)s account. Ask your "
            "school’s administrator."
        )
        raise NotAdmitted(text % {"provider": provider.name})
    return first


def _link(staff: Staff, person: Person) -> Staff:
    staff.identity = person.identity
    staff.save(update_fields=["identity"])
    staff.school.newcomers.filter(identity__endswith=person.subject).delete()
    audit(staff, Act.LINKED)
    return staff


def _invited(school: School, person: Person) -> Staff | None:
    live = school.invitations.filter(email=person.email, expires_at__gt=timezone.now())
    if (invitation := live.first()) is None:
        return None
    classes = list(invitation.classes.filter(closed_on=None))
    # Someone may have used the invitation's link concurrently.
    if not invitation.delete()[0]:
        return None
    name = person.name if invitation.name == person.email else invitation.name
    staff = _account(school, name, person.email, invitation.role)
    Teaching.objects.bulk_create(Teaching(staff=staff, school_class=each) for each in classes)
    audit(staff, Act.JOINED, staff.role)
    return _link(staff, person)


def _newcomer(provider: Provider, person: Person) -> Newcomer:
    if person.domain not in provider.domains:
        text = _("%(email)s has no account or invitation here. Ask your school’s administrator.")
        raise NotAdmitted(text % {"email": person.email})
    waiting = provider.school.newcomers
    if waiting.exclude(identity=person.identity).count() >= MOST_NEWCOMERS:
        raise NotAdmitted(_("200 people are waiting to join. Ask your school’s administrator."))
    details = {"name": person.name, "email": person.email}
    return waiting.update_or_create(identity=person.identity, defaults=details)[0]


def _account(school: School, name: str, email: str, role: str, identity: str = "") -> Staff:
    staff = Staff(school=school, name=name, email=email, role=role, identity=identity)
    staff.username = free_username(email)
    staff.set_unusable_password()
    staff.save()
    return staff


@transaction.atomic
def approve(newcomer: Newcomer, by: Staff) -> Staff | None:
    """Makes a teacher with no classes. None if they have got an account since they asked."""
    school = by.school
    newcomer.delete()
    linked = school.staff.filter(identity=newcomer.identity)
    if linked.exists() or accounts_with(newcomer.email, school).exists():
        return None
    staff = _account(school, newcomer.name, newcomer.email, Staff.Role.TEACHER, newcomer.identity)
    school.invitations.filter(email=newcomer.email).delete()
    audit(by, Act.APPROVED, staff=staff)
    return staff


def forget_old_newcomers() -> None:
    Newcomer.objects.filter(asked_at__lt=timezone.now() - NEWCOMERS_WAIT).delete()
