"""Validating email addresses, and matching staff by them."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competitions.roster.models import School, Staff


def clean_address(text: str) -> str:
    """The address in lower case, or "" if invalid. Non-ASCII is refused, to stop look-alikes."""
    try:
        validate_email(text)
    except ValidationError:
        return ""
    return text.lower() if text.isascii() and len(text) <= 254 else ""


def accounts_with(email: str, school: School) -> QuerySet[Staff]:
    """Open and closed accounts with this email. Not by username, which may be an old address."""
    return school.staff.filter(email__iexact=email)


def is_spoken_for(email: str, school: School) -> bool:
    """Whether the address is in use. Taking it would sign its owner in to the wrong account."""
    everyone = (school.staff, school.invitations, school.newcomers)
    return any(each.filter(email__iexact=email).exists() for each in everyone)


def why_not_to_invite(holder: Staff) -> str:
    """The refusal names the holder, since the address may have been reassigned or mistyped."""
    if holder.is_active:
        text = _("%(name)s has this address, and an account already.")
    else:
        text = _(
            "%(name)s has this address. Their account is closed: reopen it, or remove the "
            "address from it."
        )
    return text % {"name": holder.name}


def free_username(email: str) -> str:
    """All schools share one list of usernames, and one person may work at two of them."""
    name, number = email[:140], 1
    while Staff.objects.filter(username=name).exists():
        number += 1
        name = f"{email[:140]}-{number}"
    return name
