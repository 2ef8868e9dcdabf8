"""What a retention schedule deletes, and what it keeps."""

from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.jobs.models import Job
from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Credit, Entry
from competitions.privacy.models import RetentionSchedule
from competitions.roster.models import Act, Pupil
from tests.support.office import do_jobs, pupils_of
from tests.support.record import attempt, record
from tests.support.school import make_class, make_school, make_staff

SHORT = {"leavers": 12, "answers": 12, "moves": 3, "audit": 24}


def a_past(ours):
    """The first two played 400 days ago and the next two 300, and each left on that day."""
    pupils = pupils_of(ours)[::2]
    for days, two in ((400, pupils[:2]), (300, pupils[2:4])):
        at = timezone.now() - timedelta(days=days)
        match = record(ours, [[each.pk] for each in two], (1, 2), [attempt(0), attempt(1)], at=at)
        Lesson.objects.filter(pk=match.lesson_id).update(ended_at=at)
        Pupil.objects.filter(pk=two[0].pk).update(archived_on=at.date())
    return pupils


@pytest.fixture
def pupils(school_class):
    return a_past(school_class)


def night():
    Job.objects.create(kind=Job.Kind.RETENTION)
    do_jobs()
    assert not Job.objects.exclude(status="done").exists()


def test_until_a_school_chooses_only_old_moves_go(pupils):
    night()
    assert (Attempt.objects.count(), Entry.objects.count()) == (4, 0)
    assert not Pupil.objects.filter(erased=True).exists()


def test_a_schedule_says_what_it_would_delete_before_it_is_saved(pupils, office):
    assert "archived pupils, 1; answers, 2" in office.post("/privacy/", SHORT).text
    assert not RetentionSchedule.objects.exists()


def test_it_deletes_what_is_older_in_its_own_school_and_keeps_the_results(pupils, office):
    theirs = make_class(make_staff(make_school("Other")))
    a_past(theirs)
    office.post("/privacy/", SHORT | {"sure": ""})
    night()
    assert list(Pupil.objects.filter(erased=True)) == pupils[:1]
    assert [each.attempts.count() for each in pupils[:4]] == [0, 0, 1, 1]
    assert Credit.objects.filter(pupil=pupils[1]).exists()
    assert theirs.attempts.count() == 4


def test_a_hold_keeps_everything_of_that_childs(pupils, office):
    office.post(f"/school/pupils/{pupils[0].pk}/", {"held": "yes"})
    office.post("/privacy/", SHORT | {"sure": ""})
    night()
    assert [each.attempts.count() for each in pupils[:2]] == [1, 0]
    assert (Pupil.objects.filter(erased=True).count(), Entry.objects.count()) == (0, 2)


def test_a_school_that_keeps_its_moves_keeps_them_whatever_another_chose(pupils, school):
    RetentionSchedule.objects.create(school=school, moves=0)
    theirs = make_class(make_staff(make_school("Other")))
    a_past(theirs)
    night()
    assert list(Entry.objects.values_list("match__school", flat=True)) == [school.pk] * 4


def test_the_log_loses_its_old_entries_but_for_a_held_childs(school, school_class):
    held, other = pupils_of(school_class)[:2]
    Pupil.objects.filter(pk=held.pk).update(held=True)
    RetentionSchedule.objects.create(school=school, audit=24)
    for pupil, days in ((held, 740), (other, 740), (other, 720)):
        entry = school.audit.create(act=Act.MERGED, pupil=pupil, detail=str(days))
        school.audit.filter(pk=entry.pk).update(at=timezone.now() - timedelta(days=days))
    night()
    left = school.audit.filter(act=Act.MERGED).values_list("pupil", "detail")
    assert set(left) == {(held.pk, "740"), (other.pk, "720")}
