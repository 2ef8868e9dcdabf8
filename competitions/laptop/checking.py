"""What a backup holds, and what restoring it would lose."""

import errno
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import msgspec
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _

from competitions.backups.archive import Damaged, Manifest, checked, damaged, rows_of
from competitions.backups.versions import TooNew
from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt
from competitions.privacy.ledger import erased_ids
from competitions.roster.models import Pupil, School, SchoolClass, Staff

PROBLEMS = {
    "damaged": _("That file is damaged, or is not an oyclass backup. Choose another."),
    "newer": _("A newer oyclass made that backup. Start the newest version, and try again."),
    "full": _("This computer’s disk is full. Make some room, and try again."),
    "other": _("That backup could not be restored. Restart the computer, and try again."),
}


def problem_of(error: BaseException) -> str:
    if isinstance(error, Damaged | TooNew):
        return "damaged" if isinstance(error, Damaged) else "newer"
    sqlite = getattr(error.__cause__, "sqlite_errorname", "")
    full = getattr(error, "errno", 0) == errno.ENOSPC or sqlite == "SQLITE_FULL"
    return "full" if full else "other"


@dataclass(frozen=True)
class Preview:
    made_at: datetime
    """In the time zone of the backup's school, since an empty install has none."""
    schools: list[str]
    from_elsewhere: bool
    """None of its schools is here, so this computer knows of no erasure since it was made."""
    counts: list[tuple[object, int, int, int]]
    """Rows of a label, and how many are in the backup, are here now, and would be lost."""
    usernames: set[str]
    """The usernames of the backup's staff, in schools that are also here."""


def preview(path: Path) -> Preview:
    with checked(path) as (package, manifest):
        try:
            return _compare(package, manifest)
        except (LookupError, TypeError, ValueError, msgspec.DecodeError, zlib.error):
            raise damaged(path) from None


def _compare(package: ZipFile, manifest: Manifest) -> Preview:
    def rows(table: str) -> Iterator[dict[str, Any]]:
        columns = manifest.tables[table].columns
        return (dict(zip(columns, row, strict=True)) for row in rows_of(package, table))

    schools = list(rows("school"))
    # `_base_manager` includes visiting schools, whose classes and pupils are counted too.
    shared = {str(uid): pk for uid, pk in School._base_manager.values_list("uid", "pk")}
    theirs = {each["id"] for each in schools if each["uid"] in shared}
    ours = [shared[each["uid"]] for each in schools if each["uid"] in shared]
    erased = set(map(str, erased_ids()))
    pupils = {each["uid"] for each in rows("pupil") if not each["erased"]} - erased
    pupils_now = set(map(str, Pupil.objects.filter(erased=False).values_list("uid", flat=True)))
    usernames = {each["username"] for each in rows("staff") if each["school_id"] in theirs}
    classes = [each["id"] for each in rows("schoolclass") if each["school_id"] in theirs]
    then = localtime(manifest.made_at, ZoneInfo(schools[0]["time_zone"]) if schools else None)

    def count(label: object, table: str, now: Any, **kept: object) -> tuple[object, int, int, int]:
        here = now.count()
        return label, manifest.tables[table].rows, here, here - now.filter(**kept).count()

    counts = [
        count(_("Classes"), "schoolclass", SchoolClass.objects, pk__in=classes, school__in=ours),
        (_("Pupils"), len(pupils), len(pupils_now), len(pupils_now - pupils)),
        count(_("Staff"), "staff", Staff.objects, username__in=usernames),
        count(_("Lessons"), "lesson", Lesson.objects, started_at__lte=then, school__in=ours),
        count(_("Answers"), "attempt", Attempt.objects, at__lte=then, pupil__school__in=ours),
    ]
    names = [each["name"] for each in schools if not each.get("host_id")]
    return Preview(then, names, not ours, counts, usernames)
