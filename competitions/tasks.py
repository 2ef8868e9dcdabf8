"""Celery's tasks. Each is safe to run twice, and a lesson runs without any of them."""

import logging

from django.contrib.sessions.backends.db import SessionStore

from competitions.api.calls import forget_old_calls
from competitions.backups.access_tracking import catch_up
from competitions.backups.stored import make_backup, night_work_is_due
from competitions.contests import running as contests
from competitions.demo.term import play_next_week
from competitions.enrolling.undo import forget_old_imports
from competitions.exports.making import make_export
from competitions.jobs.memory import give_back_memory
from competitions.jobs.models import Job
from competitions.jobs.pulse import note_pulse
from competitions.jobs.running import Work, expire_jobs, queue, run_in_background, start_what_waits
from competitions.jobs.sending import celery_app, send
from competitions.matches.ending import end_each, forgotten_matches
from competitions.matches.starting import end_lesson, forgotten_lessons
from competitions.office.importing import make_import
from competitions.privacy.erasure import flush_journal, honour_ledger
from competitions.privacy.retention import apply_schedules
from competitions.roster.models import School
from competitions.saving.receipts import drop_old_receipts
from competitions.staff.links import end_orphaned_links, forget_old_invitations
from competitions.staff.lists.inviting import make_mail
from competitions.staff.providers.admitting import forget_old_newcomers
from competitions.throttle import forget_old_guesses
from competitions.tournaments.drawing import finish_draw, keep_drawing, make_draw
from competitions.tournaments.models import Round
from competitions.tournaments.running import advance, needing_attention
from competitions.tournaments.visitors.clearing import clear_old_visits

logger = logging.getLogger(__name__)
app = celery_app()

KINDS: dict[str, Work] = {
    Job.Kind.IMPORT: make_import,
    Job.Kind.EXPORT: make_export,
    Job.Kind.MAIL: make_mail,
    Job.Kind.BACKUP: make_backup,
    Job.Kind.RETENTION: apply_schedules,
    Job.Kind.DRAW: make_draw,
}


@app.task
def import_job(job_id: int) -> None:
    _do_big(job_id, Job.Kind.IMPORT)


@app.task
def export_job(job_id: int) -> None:
    _do_big(job_id, Job.Kind.EXPORT)


@app.task
def mail_job(job_id: int) -> None:
    _do(job_id, Job.Kind.MAIL)


@app.task
def draw_job(job_id: int) -> None:
    _do_big(job_id, Job.Kind.DRAW)


@app.task
def retention_job(job_id: int) -> None:
    _do_big(job_id, Job.Kind.RETENTION)


@app.task
def backup_job(job_id: int) -> None:
    """Waits for any earlier retention job, so as not to keep what that deletes.

    The sweep resends it.
    """
    before = Job.objects.filter(kind=Job.Kind.RETENTION, status__in=Job.UNFINISHED, pk__lt=job_id)
    if not before.exists():
        _do_big(job_id, Job.Kind.BACKUP)


def _do(job_id: int, kind: Job.Kind) -> bool:
    """Runs the job, unless it is no longer waiting: a message may come twice, or late."""
    job = Job.objects.filter(pk=job_id, kind=kind, status=Job.Status.WAITING).first()
    if job:
        run_in_background(job, KINDS[kind])
    return job is not None


def _do_big(job_id: int, kind: Job.Kind) -> None:
    if _do(job_id, kind):
        give_back_memory()


@app.task
def tidy() -> None:
    """Ends what nobody ended, drops what has expired, and sets off the night's work."""
    for lesson in forgotten_lessons():
        end_lesson(lesson)
    end_each(forgotten_matches())
    forget_old_guesses()
    forget_old_invitations()
    forget_old_newcomers()
    for school in School.objects.all():
        # Version 1 did not revoke these links.
        end_orphaned_links(school)
    forget_old_imports()
    clear_old_visits()
    drop_old_receipts()
    forget_old_calls()
    expire_jobs()
    SessionStore.clear_expired()
    honour_ledger()
    flush_journal()
    if night_work_is_due():
        for kind in (Job.Kind.RETENTION, Job.Kind.BACKUP):
            queue(Job.objects.create(kind=kind))
    catch_up()
    if School.objects.filter(is_demo=True, demo_weeks_left__gt=0).exists():
        # Each week sends the next, so a killed worker would leave the demo unfinished.
        send("fill_demo")


@app.task
def run_jobs() -> None:
    """Shows that the worker is alive, and sends again the jobs that were lost or cut short."""
    note_pulse()
    start_what_waits()


@app.task
def run_tournaments(with_draws: bool = True) -> None:
    """Makes the draws that are waiting, opens lobbies on time, and starts rounds.

    The beat leaves the draws to their own jobs, so that no other tournament waits for a search.
    """
    drawing = Round.objects.filter(status=Round.Status.DRAWING)
    for tournament in needing_attention():
        try:
            with tournament.school.locale():
                for planned in drawing.filter(tournament=tournament):
                    if with_draws:
                        finish_draw(planned.pk)
                    else:
                        keep_drawing(planned)
                advance(tournament)
        except Exception:
            logger.exception("Tournament %s could not go on; it will be tried again", tournament.pk)


@app.task
def run_contests() -> None:
    """Opens and closes contests on time, and counts new answers into their boards."""
    contests.run_contests()


@app.task
def fill_demo() -> None:
    """A week at a time, so that the other jobs get their turns between."""
    if play_next_week():
        fill_demo.delay()
