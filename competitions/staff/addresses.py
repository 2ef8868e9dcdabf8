"""Email addresses, as staff are matched by them."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competitions.roster.models import School, Staff


def clean_address(text: str) -> str:
    """In lower case, or empty if it is none. Letters outside ASCII could pass for others."""
    try:
        validate_email(text)
    except ValidationError:
        return ""
    return text.lower() if text.isascii() and len(text) <= 254 else ""


def accounts_with(email: str, school: School) -> QuerySet[Staff]:
    """Closed ones too. A username does not count: it stays when its address goes to another."""
    return school.staff.filter(email__iexact=email)


def is_spoken_for(email: str, school: School) -> bool:
    """Whoever took such an address would have its owner signed in to the wrong account."""
    everyone = (school.staff, school.invitations, school.newcomers)
    return any(each.filter(email__iexact=email).exists() for each in everyone)


def why_not_to_invite(holder: Staff) -> str:
    """It names them, since the address may have passed to somebody new, or been mistyped."""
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
