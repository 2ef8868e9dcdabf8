"""An export as a job: who may have it, and making its file."""

from typing import Any

from django.db.models import QuerySet

from competitions.exports.kinds import EXPORT_KINDS
from competitions.exports.scope import ExportScope
from competitions.jobs.files import whole_file
from competitions.jobs.models import Job
from competitions.jobs.running import Progress, queue, run, withdraw
from competitions.roster.access import classes_of
from competitions.roster.models import Act, School, SchoolClass, Staff, audit
from competitions.tournaments.models import Tournament

SMALL = 5000
"""An export of up to this many attempts is made at once, and needs no worker."""
MOST_WAITING = 5
MOST_KEPT = 50


def exportable(staff: Staff, kind: str, tournament: Tournament | None) -> QuerySet[SchoolClass]:
    """A coordinator gets a tournament's results for every class, but nobody else's answers."""
    if tournament is None:
        return classes_of(staff)
    if staff.coordinates and kind == "results":
        return tournament.classes.filter(school=tournament.school_id)
    return classes_of(staff).filter(tournaments=tournament)


def exports_of(staff: Staff) -> QuerySet[Job]:
    return staff.jobs.filter(kind=Job.Kind.EXPORT).order_by("-pk")


def may_still_have(staff: Staff, job: Job) -> bool:
    scope = ExportScope.from_stored(staff.school, job.asked)
    allowed = exportable(staff, job.asked["format"], scope.tournament)
    return set(job.asked["classes"]) <= set(allowed.values_list("pk", flat=True))


def ask_for(staff: Staff, kind: str, scope: ExportScope) -> Job:
    asked = scope.stored() | {"format": kind}
    job = Job.objects.create(kind=Job.Kind.EXPORT, school=staff.school, author=staff, asked=asked)
    log(staff, Act.EXPORTED, kind, scope)
    oldest = list(exports_of(staff).values_list("pk", flat=True)[MOST_KEPT:])
    withdraw(Job.objects.filter(pk__in=oldest))
    if scope.span.evidence().filter(school_class__in=scope.classes)[SMALL:].exists():
        queue(job)
    else:
        run(job, make_export)
    return job


def log(by: Staff | School, act: Act, kind: str, scope: ExportScope) -> None:
    count = len(scope.classes)
    detail = EXPORT_KINDS[kind].ending + ("" if count == 1 else f" × {count}")
    audit(by, act, detail, school_class=scope.classes[0] if count == 1 else None)


def make_export(job: Job, progress: Progress) -> dict[str, Any]:
    assert job.school is not None
    scope, chosen = (
        ExportScope.from_stored(job.school, job.asked),
        EXPORT_KINDS[job.asked["format"]],
    )
    with whole_file(job.path) as out:
        rows = chosen.write(out, scope, progress)
    return {"rows": rows, "bytes": job.path.stat().st_size, "warnings": [*chosen.warnings(scope)]}
