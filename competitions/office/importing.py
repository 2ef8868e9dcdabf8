"""The whole school's roster, imported as a job."""

from dataclasses import replace
from typing import Any

import msgspec
from django.db import transaction

from competitions.enrolling.enrol import carry_out, take_turn
from competitions.enrolling.plan import Choices, ImportPlan
from competitions.jobs.models import Job
from competitions.jobs.running import Failed, Progress, finish, queue, run
from competitions.roster.models import Staff
from competitions.roster_files.reader import Roster
from competitions.roster_files.text import Unreadable
from competitions.saving.locks import school_lock

SMALL = 1000
"""A roster of up to this many pupils is imported at once, and needs no worker."""


def ask_for_import(staff: Staff, roster: Roster, choices: Choices) -> Job:
    """Starts the import. The job holds only the fields that will be stored, until it is done."""
    pupils = roster.pupils
    if not staff.school.keeps_national_ids:
        pupils = [replace(each, national_id="") for each in pupils]
    asked = {"roster": Roster(pupils, classes=roster.classes), "choices": choices}
    job = Job.objects.create(
        kind=Job.Kind.IMPORT, school=staff.school, author=staff, asked=msgspec.to_builtins(asked)
    )
    if len(pupils) <= SMALL:
        run(job, make_import)
    else:
        queue(job)
    return job


def make_import(job: Job, progress: Progress) -> dict[str, Any]:
    assert job.school is not None
    roster = msgspec.convert(job.asked["roster"], Roster)
    with school_lock(job.school.pk):
        try:
            # Plan outside the transaction, so that games' writes do not wait. The school's lock
            # stops the roster changing meanwhile.
            plan = ImportPlan(job.school, roster, msgspec.convert(job.asked["choices"], Choices))
            return _store(job, plan)
        except Unreadable as error:
            raise Failed(str(error)) from error


@transaction.atomic
def _store(job: Job, plan: ImportPlan) -> dict[str, Any]:
    take_turn(plan.school)
    outcome = {"read": len(plan.lines), "created": plan.created, "added": plan.added}
    made = carry_out(plan, job.author)
    outcome |= {"import": made.pk if made else 0, "classes": len(made.classes) if made else 0}
    Job.objects.filter(pk=job.pk).update(asked={})
    transaction.set_rollback(not finish(job, outcome))
    return outcome
