"""Making and revoking tokens."""

import secrets
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.api.models import ApiToken, Scope
from competitions.roster.models import Act, School, Staff, audit
from competitions.web.errors import Cannot
from competitions.web.tokens import hashed

MOST_TOKENS = 50
"""In one school, not counting revoked ones."""
PREFIX = "oyclass_"
"""Starts every token, so that a person or a secret scanner can recognise one."""


@transaction.atomic
def make_token(by: Staff | School, name: str, scopes: Collection[str]) -> tuple[ApiToken, str]:
    """Call with the school's lock held. The secret that it returns is stored nowhere."""
    maker, school = (by, by.school) if isinstance(by, Staff) else (None, by)
    names = school.api_tokens.filter(revoked_at=None).values_list("name", flat=True)
    if name.casefold() in map(str.casefold, names):
        text = _("There is already a token called %(name)s. Revoke it, or choose another name.")
        raise Cannot(text % {"name": name})
    if len(names) >= MOST_TOKENS:
        raise Cannot(_("A school may have 50 tokens. Revoke one first."))
    secret = PREFIX + secrets.token_urlsafe(32)
    token = school.api_tokens.create(
        name=name,
        token_hash=hashed(secret),
        scopes=[each for each in Scope.values if each in scopes],
        made_by=maker,
    )
    audit(by, Act.TOKEN_MADE, f"#{token.pk}")
    return token, secret


@transaction.atomic
def revoke(token: ApiToken, by: Staff | School) -> None:
    if ApiToken.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit(by, Act.TOKEN_REVOKED, f"#{token.pk}")
    token.refresh_from_db()
