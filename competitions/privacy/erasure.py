"""Erasing a child for good. Those who played with them keep their results.

It deletes their names, ids, supports, card, home link, classes, teams, groups, set work, practice,
absences, comments, answers, levels and board points, the move logs of their games, and the work
that their seats were set. A seat's times stay only if a partner shared it. Their own practice is
stopped at once, but a seat in an open lesson makes the erasure wait.
"""

from collections.abc import Sequence
from contextlib import suppress
from uuid import UUID

from django.db import DatabaseError, connection, transaction
from django.db.models import OuterRef, Q, Subquery
from django.utils.translation import gettext as _

from competitions.enrolling.undo import forget
from competitions.jobs.models import Job
from competitions.jobs.running import withdraw
from competitions.lessons.models import Lesson
from competitions.matches.ending import end_each, playing_without_a_lesson
from competitions.matches.levels.stored_work import forget_work_of
from competitions.matches.models import Attempt, Credit, Entry, Match
from competitions.matches.signals import correcting
from competitions.matches.starting import end_lesson
from competitions.practice.ending import blank_logs, end_practice
from competitions.privacy.ledger import erased_ids, write_down
from competitions.privacy.mentions import mentions_of, take_out_of_scripts
from competitions.privacy.partial_files import delete_leftovers
from competitions.rewards.banking import erase_stars
from competitions.rewards.exploring.models import Logbook
from competitions.rewards.outfits import erase_wardrobe
from competitions.roster.models import Act, Pupil, RecordRequest, School, Separation, Staff, audit
from competitions.roster.models.classes import ERASED_NAME
from competitions.roster.moving import take_out
from competitions.saving.locks import school_lock
from competitions.web.errors import Cannot

_AT_ONCE = 500


def lessons_with(pupil: Pupil) -> list[Lesson]:
    """The open lessons in which the pupil has a seat, whose match logs are still needed."""
    seated = Lesson.objects.filter(ended_at=None, matches__seats__sittings__pupil=pupil)
    return list(seated.distinct())


def objection_to_erasing(pupil: Pupil) -> str:
    if pupil.held:
        return _("There is a hold on this record. Lift it first.")
    if lessons_with(pupil):
        return _("This child has played in a lesson that is still open. End it first.")
    if playing_without_a_lesson(pupil).exists():
        return _("This child is in the middle of a game. Try again in two hours or so.")
    return ""


def erase(pupil: Pupil, by: Staff | School, nicknames: Sequence[str] = ()) -> None:
    with school_lock(pupil.school_id), transaction.atomic():
        pupil = Pupil.objects.select_for_update().get(pk=pupil.pk)
        if objection := objection_to_erasing(pupil):
            raise Cannot(objection)
        # Write the ledger first, so that after a crash `honour_ledger` finishes the erasure.
        write_down([pupil.uid, *map(UUID, pupil.merged_uids)])
        _empty(pupil, by, nicknames)
    flush_journal()
    delete_leftovers()


def honour_ledger() -> int:
    """Erases anyone in the ledger whom an older copy of the database has brought back.

    It also deletes killed processes' partial files, since those may hold their names.
    """
    ids, count = list(erased_ids()), 0
    for at in range(0, len(ids), _AT_ONCE):
        for pupil in Pupil.objects.filter(uid__in=ids[at : at + _AT_ONCE], erased=False):
            with school_lock(pupil.school_id), transaction.atomic():
                for lesson in lessons_with(pupil):
                    end_lesson(lesson)
                end_each(playing_without_a_lesson(pupil))
                _empty(pupil, pupil.school)
            count += 1
    if count:
        flush_journal()
    delete_leftovers()
    return count


def _empty(pupil: Pupil, by: Staff | School, nicknames: Sequence[str] = ()) -> None:
    """Deletes the pupil's data. A blank row stays, because seats and brackets refer to it."""
    if pupil.erased:
        return
    cut_short = end_practice(pupil)
    take_out_of_scripts(pupil, nicknames)
    for mention in list(mentions_of(pupil, nicknames)):
        found = mention.rows.model.objects.filter(pk__in=mention.rows.values("pk"))
        found.update(**{mention.field: mention.stored or mention.without})
    forget(pupil)
    forget_work_of(pupil)
    _hand_on_to_partners(pupil)
    correcting.send(Attempt, attempts=pupil.attempts.all())
    erase_stars(pupil)
    Logbook.objects.filter(pupil=pupil).delete()
    erase_wardrobe(pupil)
    blank_logs(cut_short)
    matches = Match.objects.filter(seats__sittings__pupil=pupil).exclude(pk__in=cut_short)
    Entry.objects.filter(match__in=matches).delete()
    for enrolment in pupil.enrolments.filter(left_on=None):
        take_out(enrolment)
    for rows in (
        *(pupil.attempts, pupil.credits, pupil.comments, pupil.absences, pupil.paper_scores),
        *(pupil.attendances, pupil.memberships, pupil.enrolments),
        *(pupil.levels, pupil.pins, pupil.chosen_skills),
        *(pupil.practice_sessions, pupil.assignments, pupil.group_places),
    ):
        rows.all().delete()
    Separation.of(pupil).delete()
    RecordRequest.objects.filter(Q(record=pupil) | Q(newcomer=pupil)).delete()
    blank = {"given": ERASED_NAME, "erased": True, "never_display": True}
    Pupil(
        pupil.pk, pupil.uid, school=pupil.school, archived_on=pupil.school.today(), **blank
    ).save()
    withdraw(pupil.school.jobs.filter(kind__in=(Job.Kind.EXPORT, Job.Kind.IMPORT)))
    # The child may have asked to join the staff, under any name. Adults ask again by signing in.
    pupil.school.newcomers.all().delete()
    audit(by, Act.ERASED, pupil=pupil)


def _hand_on_to_partners(pupil: Pupil) -> None:
    """Shared answers and team results count through one child. Moves that role to a partner."""
    partners = Attempt.objects.filter(seat=OuterRef("seat"), seq=OuterRef("seq"), lead=False)
    partners = partners.filter(answer=OuterRef("answer")).exclude(pupil=pupil).order_by("pk")
    led = pupil.attempts.filter(lead=True, shared=True)
    heirs = led.annotate(heir=Subquery(partners.values("pk")[:1])).values("heir")
    Attempt.objects.filter(pk__in=heirs).update(lead=True)
    for credit in pupil.credits.exclude(team=None):
        others = Credit.objects.filter(result=credit.result_id).exclude(pk=credit.pk)
        Credit.objects.filter(pk__in=others.values("pk")[:1]).update(team=credit.team_id)


def flush_journal() -> None:
    """Truncates SQLite's write-ahead log, whose old pages still hold the erased names.

    A long read in another process prevents this, so the periodic `tidy` task retries it.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor, suppress(DatabaseError):
            (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            # A checkpoint blocks writers while it waits, so give it a short timeout.
            cursor.execute("PRAGMA busy_timeout=200")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute(f"PRAGMA busy_timeout={int(patience)}")
