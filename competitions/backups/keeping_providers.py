"""Reapplies later changes to a school's sign-in provider after a restore."""

from collections.abc import Mapping
from typing import Any

from competitions.backups.access_tracking import field_keys, provider_key
from competitions.roster.models import School, Staff
from competitions.staff.addresses import free_username
from competitions.staff.providers.models import Provider


def keep_provider(school: School, since: Mapping[str, Any]) -> None:
    if (key := provider_key(school)) in since:
        Provider.objects.filter(school=school).delete()
        if since[key]:
            Provider.objects.create(school=school, **since[key])
    # Some requests to join have been answered since. The rest can ask again by signing in.
    school.newcomers.all().delete()
    _keep_closed(school, since)


def _keep_closed(school: School, since: Mapping[str, Any]) -> None:
    """Recreates, closed, each account that was both made and closed after the backup.

    With no trace of it, its owner could ask to join as somebody new.
    """
    start = f"{school.uid} staff is_active "
    closed = {key.removeprefix(start) for key in since if key.startswith(start) and not since[key]}
    has_provider = Provider.objects.filter(school=school).exists()
    for username in sorted(closed - set(school.staff.values_list("username", flat=True))):
        keys = field_keys(school, Staff(username=username))
        facts = {field: since[key] for field, key in keys if key in since}
        if facts.get("identity") or (has_provider and facts.get("email")):
            lost = Staff(
                school=school, username=free_username(username), name=username[:120], **facts
            )
            # Not `save`, whose signal would record this in the ledger as changed just now.
            Staff.objects.bulk_create([lost])
