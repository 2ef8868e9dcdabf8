"""Reapplies later changes of access after a restore, which must roll back only records.

Each change of access that is later than the backup is made again:

- What was ended stays ended: a teacher's class, a pass, an invitation, a guest link, an API token,
  and a school's part in a contest.
- What was changed stays changed: accounts, roles, passwords, email addresses, the sign-in provider,
  pupils' cards and picture passwords, every kind of link, and the settings for practice at home.
- What was made since is lost with the other records: accounts, passes, invitations, guest links,
  API tokens, and classes given to a teacher.
"""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from competitions.backups.access_tracking import (
    contest_key,
    contest_links_key,
    field_keys,
    guest_links_key,
    invitations_key,
    revoked_token_key,
    teaching_key,
)
from competitions.backups.keeping_providers import keep_provider
from competitions.contests.between.membership import leave
from competitions.contests.between.models import ContestSchool
from competitions.contests.models import Contest
from competitions.reports.models import Display
from competitions.roster.models import School, Staff, Teaching
from competitions.staff.links import end_orphaned_links
from competitions.tournaments.models import Feed, Visit


@transaction.atomic
def keep_access(since: Mapping[str, Any]) -> None:
    """Makes the restored data agree with these facts, which are later than the backup."""
    for school in School.objects.all():
        links = (*Display.objects.filter(school=school), *Feed.objects.filter(school=school))
        people = (*school.staff.all(), *school.pupils.filter(erased=False))
        for row in (school, *school.classes.all(), *people, *links):
            if later := {name: since[key] for name, key in field_keys(school, row) if key in since}:
                # Not `save`, whose signal would record these in the ledger as changed just now.
                type(row)._base_manager.filter(pk=row.pk).update(**later)
        for each in Teaching.objects.filter(staff__school=school).select_related("staff"):
            if since.get(teaching_key(school, each.staff.username, each.school_class_id)) is False:
                each.delete()
        if (waiting := since.get(invitations_key(school))) is not None:
            school.invitations.exclude(token_hash__in=waiting).delete()
        if (working := since.get(guest_links_key(school))) is not None:
            visits = Visit.objects.filter(tournament__school=school)
            visits.exclude(token_hash__in=working).update(token_hash="")
        for token in school.api_tokens.filter(revoked_at=None):
            if revoked_at := since.get(revoked_token_key(school, token.token_hash)):
                school.api_tokens.filter(pk=token.pk).update(revoked_at=revoked_at)
        keep_provider(school, since)
        end_orphaned_links(school)
        _keep_out_of_contests(school, since)


def _keep_out_of_contests(school: School, since: Mapping[str, Any]) -> None:
    """A school that has left a contest shares nothing again, and a withdrawn link stays so."""
    if (waiting := since.get(contest_links_key(school))) is not None:
        links = ContestSchool.objects.filter(contest__school=school).exclude(token_hash="")
        links.exclude(token_hash__in=waiting).delete()
    shared = Contest.objects.filter(sides__school=school, sharing__isnull=False)
    for series in set(shared.values_list("sharing__series", flat=True)):
        if since.get(contest_key(school, series)) is False:
            leave(shared.filter(sharing__series=series)[0], school)


def locked_out() -> list[School]:
    """Schools with staff but no active administrator, as when theirs joined after the backup."""
    administrators = Staff.objects.filter(role=Staff.Role.ADMINISTRATOR, is_active=True)
    staffed = School.objects.filter(is_demo=False, staff__isnull=False).distinct()
    return list(staffed.exclude(pk__in=administrators.values("school")).order_by("name"))
