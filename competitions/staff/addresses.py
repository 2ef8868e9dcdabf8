"""Email addresses, as staff are matched by them."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Q, QuerySet

from competitions.roster.models import School, Staff


def clean_address(text: str) -> str:
    """In lower case, or empty if it is none. Letters outside ASCII could pass for others."""
    try:
        validate_email(text)
    except ValidationError:
        return ""
    return text.lower() if text.isascii() and len(text) <= 254 else ""


def accounts_with(email: str, school: School) -> QuerySet[Staff]:
    """Closed ones too."""
    return school.staff.filter(Q(email__iexact=email) | Q(username=email))


def free_username(email: str) -> str:
    """All schools share one list of usernames, and one person may work at two of them."""
    name, number = email[:140], 1
    while Staff.objects.filter(username=name).exists():
        number += 1
        name = f"{email[:140]}-{number}"
    return name
