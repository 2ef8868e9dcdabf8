"""Keeping the access ledger up to date with who can get in.

Primary keys are reused after a restore, so a fact's key names an adult by username.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Max, Model
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from competitions.backups.access_ledger import write_facts
from competitions.backups.versions import APP
from competitions.reports.models import Display
from competitions.roster.models import Act, AuditEntry, Staff
from competitions.tournaments.models import Feed

Models = Mapping[str, type[Model]]
"""Models by lower-case name. Before an upgrade, they are an older version's historical models."""

_FIELDS = {
    "staff": ("is_active", "role", "password", "email", "identity"),
    "pupil": ("card", "picture_password", "home_link"),
    "schoolclass": ("link", "on_icon"),
    "school": ("home_practice", "networks", "icon_link"),
    "display": ("link", "on"),
    "feed": ("link",),
}
_PROVIDER = ("kind", "name", "issuer", "client_id", "sealed_secret", "domains")
_TAKEN_OFF = (Act.TEACHER_REMOVED, Act.PASS_ENDED)
_CLASS_LINKS = (Act.CLASS_LINK_MADE, Act.CLASS_LINK_ENDED, Act.PUT_ON_ICON, Act.TAKEN_OFF_ICON)
_ICON_LINKS = (Act.ICON_LINK_MADE, Act.ICON_LINK_ENDED)
_GUEST_LINKS = (Act.GUEST_LINK_MADE, Act.GUEST_LINK_ENDED)
_CONTESTS = (Act.CONTEST_JOINED, Act.CONTEST_LEFT)
_NOTED = (
    *(*_CONTESTS, Act.CONTEST_INVITED, Act.CONTEST_UNINVITED),
    *_GUEST_LINKS,
    Act.TOKEN_REVOKED,
    Act.PROVIDER_CHANGED,
    *_ICON_LINKS,
    *(*_TAKEN_OFF, Act.TEACHER_ADDED, Act.INVITED, Act.UNINVITED, Act.JOINED, Act.CARD_REPLACED),
    *(*_CLASS_LINKS, Act.HOME_CHANGED, Act.HOME_LINKS_MADE, Act.HOME_LINK_REPLACED),
)
"""Audit actions that change access without saving a `Staff`, `Display` or `Feed` row."""
_LONG_AGO = datetime.fromtimestamp(0, UTC)


def field_keys(school: Any, row: Any) -> Iterator[tuple[str, str]]:
    """Each field of the row that grants access, with its ledger key. Each is dated separately."""
    kind = row._meta.model_name
    which = getattr(row, "username", None) or getattr(row, "uid", "")
    if kind == "schoolclass":
        which = row.pk
    # An older version's models lack some of the fields.
    fields = (field for field in _FIELDS[kind] if hasattr(type(row), field))
    return ((field, f"{school.uid} {kind} {field} {which}") for field in fields)


def provider_key(school: Any) -> str:
    return f"{school.uid} provider"


def teaching_key(school: Any, username: str, class_id: int) -> str:
    return f"{school.uid} teaching {class_id} {username}"


def invitations_key(school: Any) -> str:
    return f"{school.uid} invitations"


def contest_key(school: Any, series: object) -> str:
    return f"{school.uid} in contest {series}"


def contest_links_key(school: Any) -> str:
    return f"{school.uid} contest invitations"


def guest_links_key(school: Any) -> str:
    return f"{school.uid} guest links"


def revoked_token_key(school: Any, token_hash: str) -> str:
    return f"{school.uid} revoked API token {token_hash}"


def _access_to(school: Any, models: Models) -> dict[str, Any]:
    def rows(name: str, **which: Any) -> Any:
        return models[name]._base_manager.filter(**which or {"school": school.pk})

    def facts(of: Iterable[Any], *only: str) -> dict[str, Any]:
        keys = ((row, field, key) for row in of for field, key in field_keys(school, row))
        return {key: getattr(row, field) for row, field, key in keys if field in only or not only}

    found = facts((*rows("staff"), *rows("display"), *rows("feed")))
    # Skip cards never replaced and links never made: they are the same in every backup.
    replaced = rows("auditentry").filter(act=Act.CARD_REPLACED).values("pupil")
    found |= facts(rows("pupil", pk__in=replaced, erased=False), "card", "picture_password")
    if hasattr(models["pupil"], "home_link"):
        linked = rows("auditentry").filter(act__in=_CLASS_LINKS).values("school_class")
        found |= facts(rows("schoolclass", pk__in=linked))
        found |= facts(rows("pupil").exclude(home_link="").only("uid", "home_link"), "home_link")
        if rows("auditentry").filter(act__in=(Act.HOME_CHANGED, *_ICON_LINKS)).exists():
            found |= facts(rows("school", pk=school.pk))
    # Deleting a class takes nobody off it, so a restore gives it back with its teachers.
    taken_off = rows("auditentry").filter(act__in=_TAKEN_OFF, school_class__isnull=False)
    for teaches, pairs in ((False, taken_off), (True, rows("teaching", staff__school=school.pk))):
        for username, class_id in pairs.values_list("staff__username", "school_class"):
            found[teaching_key(school, username, class_id)] = teaches
    if "contestschool" in models:
        deeds = rows("auditentry").filter(act__in=_CONTESTS).order_by("pk")
        for series, act in deeds.values_list("detail", "act"):
            found[contest_key(school, series)] = act == Act.CONTEST_JOINED
        links = rows("contestschool", contest__school=school.pk).exclude(token_hash="")
        found[contest_links_key(school)] = sorted(links.values_list("token_hash", flat=True))
    if rows("auditentry").filter(act__in=_GUEST_LINKS).exists():
        visits = rows("visit", tournament__school=school.pk)
        found[guest_links_key(school)] = sorted(visits.values_list("token_hash", flat=True))
    if "apitoken" in models:
        for each in rows("apitoken").exclude(revoked_at=None):
            found[revoked_token_key(school, each.token_hash)] = each.revoked_at.isoformat()
    if rows("auditentry").filter(act=Act.PROVIDER_CHANGED).exists():
        found[provider_key(school)] = rows("provider").values(*_PROVIDER).first()
    waiting = rows("invitation").values_list("token_hash", flat=True)
    return found | {invitations_key(school): sorted(waiting)}


def _present_models() -> Models:
    return {str(each._meta.model_name): each for each in apps.get_app_config(APP).get_models()}


def catch_up(models: Models | None = None, as_of: datetime | None = None) -> None:
    """Records changes that the ledger missed: version 1's, or those of a process that crashed.

    This database may be an older copy, so its facts are dated by its last audit entry.
    """
    models = models or _present_models()
    deeds = models["auditentry"]._base_manager.exclude(act=Act.RESTORED)
    for school in models["school"]._base_manager.all():
        at = as_of or deeds.filter(school=school.pk).aggregate(last=Max("at"))["last"]
        write_facts(partial(_access_to, school, models), at or _LONG_AGO)


@receiver(post_save, sender=Staff)
@receiver(post_save, sender=Display)
@receiver(post_save, sender=Feed)
@receiver(post_save, sender=AuditEntry)
def _note_once_committed(instance: Any, update_fields: Any, **_details: Any) -> None:
    is_a_sign_in = update_fields == {"last_login"}
    if is_a_sign_in or (isinstance(instance, AuditEntry) and instance.act not in _NOTED):
        return

    def note() -> None:
        read = partial(_access_to, instance.school, _present_models())
        write_facts(read, timezone.now(), is_latest=True)

    # A failure here must not stop an account being closed. It is logged, and `catch_up` repairs it.
    transaction.on_commit(note, robust=True)
