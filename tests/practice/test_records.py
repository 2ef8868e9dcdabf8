"""Practice, groups and set work, from their export to their erasure."""

import io
import json
from datetime import timedelta

import pytest
from django.conf import settings
from python_calamine import CalamineWorkbook

from competitions.backups.archive import write_backup
from competitions.demo.practice import add_practice
from competitions.demo.school import ensure_demo_school
from competitions.demo.spelling_lists import LISTS, set_past_list
from competitions.demo.term import WEEKS, cast_of
from competitions.enrolling.undo import undo
from competitions.matches.log import replay
from competitions.matches.models import Attempt
from competitions.office.merging import merge
from competitions.office.next_year import draft_for
from competitions.office.rollover import roll_over, undo_rollover
from competitions.office.undo_notes import what_undo_leaves
from competitions.practice.learner import Learner
from competitions.practice.models import Assignment, PracticeSession, PracticeStep
from competitions.practice.setting_work import pieces_of, set_work
from competitions.practice.stuck import who_is_stuck
from competitions.practice.work import set_check, skills_set_for
from competitions.privacy.erasure import erase
from competitions.privacy.models import RetentionSchedule
from competitions.rewards.totals import earned
from competitions.roster.groups import fill
from competitions.roster.models import GroupMember, Pupil, PupilGroup, SchoolClass
from competitions.roster.moving import join_class
from tests.backups.test_backups import query
from tests.privacy.test_retention import night
from tests.support.office import body, export, pupils_of, rows, unzipped
from tests.support.practised import answers, practised
from tests.support.school import add_pupils, make_class


@pytest.fixture
def today(school, clock):
    return school.today()


def give(ours, pupils, skills, day):
    work = Assignment(school_class=ours, skills=skills, first_day=day, last_day=day)
    set_work(work, [each.pk for each in pupils])


@pytest.fixture
def two(school_class, today):
    """They share a group and some work, and each has practised."""
    ada, ben = pupils_of(school_class)[:2]
    fill(school_class.pupil_groups.create(name=f"{ben.given} and co"), [ada.pk, ben.pk])
    give(school_class, [ada, ben], "doubles", today)
    practised(school_class, ada, today, answers("3 + 4", 3, 1), 240)
    practised(school_class, ada, today, answers("3 + 4", 2), 90, "teacher", at_home=True)
    practised(school_class, ben, today - timedelta(1), answers("3 + 4", 1), 60)
    return ada, ben


def test_the_export_has_a_row_for_each_pupils_day(two, signed_in, today):
    first, second = rows(export(signed_in, "practice"))
    assert (first["given"], first["day"]) == ("Given001", str(today - timedelta(1)))
    assert list(second.values())[3:] == [
        *("Given000", "Family000", str(today)),
        *("2", "1", "5.5", "1.5", "6", "5", "83", "2"),
    ]
    assert rows(export(signed_in, "practice", first=today)) == [second]
    book = CalamineWorkbook.from_filelike(io.BytesIO(export(signed_in, "xlsx")))
    assert book.get_sheet_by_name("Practice").to_python()[2][5:9] == [today, 2, 1, 5.5]
    attempts = rows(export(signed_in, "attempts"))
    assert [list(each.items())[-1] for each in attempts] == [("at_home", n) for n in "0000110"]


def test_the_command_exports_it_and_a_backup_brings_it_back(two, database_url, run, tmp_path):
    live = {"data": settings.DATA_DIR, "DATABASE_URL": database_url}
    assert run("export", "csv", "--table", "practice", "--out", "a.csv", **live).returncode == 0
    assert [each["answers"] for each in rows((tmp_path / "a.csv").read_bytes())] == ["1", "6"]
    write_backup(tmp_path / "backup.zip")
    assert run("restore", "backup.zip").returncode == 0
    for model, count in {
        PracticeSession: 3,
        PracticeStep: 3,
        Assignment: 2,
        PupilGroup: 1,
        GroupMember: 2,
    }.items():
        assert len(query(tmp_path / "data", f"SELECT * FROM {model._meta.db_table}")) == count
    run("export", "csv", "--table", "practice", "--out", "b.csv")
    assert (tmp_path / "b.csv").read_bytes() == (tmp_path / "a.csv").read_bytes()


def test_a_childs_copy_has_theirs_from_every_class_and_no_other_child(two, office, teacher, today):
    (ada, ben), ash = two, make_class(teacher, 0, "Ash")
    join_class(ada, ash, teacher, ada.enrolments.get())
    practised(ash, ada, today, answers("3 + 4", 1))
    files = unzipped(body(office.get(f"/school/pupils/{ada.pk}/copy/")))
    about = json.loads(files["pupil.json"])
    days = [(each["class"], each["answers"]) for each in rows(files["practice.csv"])]
    assert days == [("Oak", "6"), ("Ash", "1")]
    assert about["groups"] == [{"group": "… and co", "class": "Oak"}]
    assert [each["skills"] for each in about["set_work"]] == ["doubles"]
    assert [each["at_home"] for each in about["practice"]] == [False, True, False]
    assert ben.given.encode() not in b"".join(files.values())


def test_erasing_takes_a_childs_own_and_leaves_their_classmates(two, administrator, signed_in):
    ada, ben = two
    erase(ben, administrator)
    for model in (PracticeSession, Assignment, GroupMember):
        assert set(model.objects.values_list("pupil", flat=True)) == {ada.pk}
    assert PracticeStep.objects.count() == 2
    group = PupilGroup.objects.get()
    assert group.name == "… and co"
    assert ada.name in signed_in.get(f"/classes/{group.school_class_id}/practice/").text


def test_merging_keeps_both_records_practice_and_doubles_nothing(two, administrator, today):
    ada, ben = two
    ours = ada.enrolments.get().school_class
    fill(ours.pupil_groups.create(name="Reds"), [ben.pk])
    give(ours, [ben], "teens", today)
    merge(ada, ben, administrator)
    assert ada.practice_sessions.count() == PracticeSession.objects.count() == 3
    assert ada.group_places.count() == GroupMember.objects.count() == 2
    assert sorted(Assignment.objects.values_list("pupil", "skills")) == [
        (ada.pk, "doubles"),
        (ada.pk, "teens"),
    ]


def test_retention_deletes_old_practice_and_work_except_under_a_hold(two, school_class, today):
    (ada, ben), old = two, today - timedelta(400)
    give(school_class, [ada, ben], "teens", old)
    taken, _other = (set_check(school_class, s, old, old) for s in ("fact-check", "word-check"))
    practised(school_class, ada, old, answers("3 + 4", 1))
    practised(school_class, ben, old, answers("3 + 4", 1), assignment=taken)
    Pupil.objects.filter(pk=ben.pk).update(held=True)
    RetentionSchedule.objects.create(school=school_class.school, answers=12)
    night()
    assert [each.pupil for each in PracticeSession.objects.filter(day=old)] == [ben]
    kept = Assignment.objects.filter(last_day=old).values_list("pupil", "check_slug")
    assert set(kept) == {(ben.pk, ""), (None, "fact-check")}
    assert (PracticeStep.objects.count(), Assignment.objects.count()) == (4, 4)


def test_the_new_year_starts_afresh_and_undoing_it_brings_all_back(two, administrator, today):
    (ada, _ben), old = two, SchoolClass.objects.get()
    SchoolClass.objects.update(daily_minutes=25)
    draft = draft_for(administrator.school)
    draft.save()
    assert roll_over(draft.pk, administrator)
    new = SchoolClass.objects.current().get()
    assert (new.daily_minutes, skills_set_for(Learner(ada, new))) == (25, "")
    assert (new.pupil_groups.count(), old.practice_sessions.count()) == (0, 3)
    new.pupil_groups.create(name="Reds")
    draft.refresh_from_db()
    assert "groups and set work of these classes are deleted" in what_undo_leaves(draft)[0]
    assert undo_rollover(draft.pk, administrator)
    assert skills_set_for(Learner(ada, old)) == "doubles"
    assert len(PupilGroup.objects.get().pupil_ids()) == 2


def test_undoing_an_import_keeps_only_a_child_who_has_practised(school_class, teacher, today):
    new = add_pupils(school_class, ["Ida Ash", "Jo Elm", "Kit Fir"])
    made = school_class.school.imports.create(
        author=teacher,
        pupils=[each.pk for each in new],
        enrolments=[each.enrolments.get().pk for each in new],
    )
    ida, jo, _kit = new
    join_class(jo, make_class(teacher, 0, "Ash"), teacher)
    fill(school_class.pupil_groups.create(name="Reds"), [each.pk for each in new])
    give(school_class, new, "doubles", today)
    practised(school_class, ida, today, answers("3 + 4", 1))
    assert undo(made, teacher) == 2
    for model in (PracticeSession, Assignment, GroupMember):
        assert [each.pupil for each in model.objects.all()] == [ida]
    assert pieces_of(school_class, pupils_of(school_class), today, today) == []


def test_a_class_is_deleted_with_its_groups_and_work_unless_it_has_practised(
    two, school_class, signed_in, teacher, today
):
    ash = make_class(teacher, 2, "Ash")
    group = ash.pupil_groups.create(name="Reds")
    fill(group, [each.pk for each in pupils_of(ash)])
    set_check(ash, "fact-check", today, today, group)
    for each in (ash, school_class):
        signed_in.post(f"/classes/{each.pk}/pupils/", {"delete": ""})
    assert list(SchoolClass.objects.all()) == [school_class]
    assert [m.objects.count() for m in (PupilGroup, Assignment, PracticeSession)] == [1, 2, 3]


def test_the_demo_has_real_practice_and_one_child_stuck_and_makes_it_once(db, clock):
    clock.now = clock.now.replace(hour=15)
    ensure_demo_school("a password")
    ours = SchoolClass.objects.get(grade="4")
    cast = dict(list(cast_of(ours, WEEKS - 1).items())[:4])
    set_past_list(ours, 0, clock.now - timedelta(weeks=1))
    add_practice(ours, cast, weeks_ago=0)
    assert earned(cast)[next(iter(cast))] > 100, "stuck for four days, and earning all the same"
    spelled = Attempt.objects.filter(subject="spelling").values_list("item", flat=True)
    assert spelled
    assert set(spelled) <= set(LISTS[0].split())
    made = Attempt.objects.count()
    add_practice(ours, cast, weeks_ago=0)
    assert Attempt.objects.count() == made
    assert (PupilGroup.objects.count(), Assignment.objects.count()) == (2, 3)
    (stuck,) = who_is_stuck(ours, cast.keys(), ours.school.today())
    assert (stuck.pupil, stuck.skill) == (min(cast), "times-7")
    assert set(Attempt.objects.values_list("at_home", flat=True)) == {True, False}
    for step in PracticeSession.objects.first().steps.all():
        replayed = replay(step.match)
        assert replayed.game.outcome(replayed.state)
