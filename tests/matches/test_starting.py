"""Starting and ending a match prepare first, and hold the write lock only to recheck and write."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection

from competitions.lessons.joining import open_lesson, put_on_tablet, tablet_groups
from competitions.lessons.models import Lesson
from competitions.matches import ending
from competitions.matches.checks import start_check, stop_abandoned_checks
from competitions.matches.log import LogContext, Logged, append, replay
from competitions.matches.models import Match
from competitions.matches.practice import leave_practice, practices, start_practice
from competitions.matches.starting import end_lesson
from games.game import Refused
from games.inputs import Tick
from tests.support.school import make_class, pair_ids, put_on_tablets, start


@contextmanager
def statements():
    """Records each SQL statement as (in a transaction that the product opened, verb, table)."""
    seen, depth = [], len(connection.atomic_blocks)

    def note(execute, sql, *rest):
        if table := re.search(r"competitions_(\w+)", sql):
            seen.append((len(connection.atomic_blocks) > depth, sql.split()[0], table[1]))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield seen


def test_a_race_starts_with_the_same_queries_for_any_number_of_seats(teacher):
    found = []
    for size in (4, 60):
        lesson = open_lesson(ours := make_class(teacher, size, f"Of {size}"), teacher)
        put_on_tablets(lesson, pair_ids(ours))
        with statements() as seen:
            start(lesson, "educator-bonus", field="level")
        found.append(seen)
    assert found[0] == found[1]
    assert [f"{verb} {table}" for locked, verb, table in found[0] if locked] == [
        *("UPDATE lesson", "SELECT match"),
        *("INSERT match", "INSERT seat", "INSERT sitting"),
    ]


@pytest.fixture(params=["practice", "check"])
def solo(request, school_class, teacher):
    """Returns a lesson, its one tablet's id, and a function that starts its practice or check."""
    lesson, pair = open_lesson(school_class, teacher), pair_ids(school_class)[0]
    ((device, _token),) = put_on_tablets(lesson, [pair])
    lesson.practice_open, lesson.check_open = True, "word-check" * (request.param == "check")
    lesson.save()
    if lesson.check_open:
        return lesson, device.pk, lambda: start_check(lesson, device.pk, pair[0])
    return lesson, device.pk, lambda: start_practice(lesson, device.pk, "slapspell", "easy")


def before_the_lock(monkeypatch, meanwhile):
    """Calls a function once, just before a lesson is locked, as if another process had acted."""

    def lock(lesson):
        monkeypatch.undo()
        meanwhile()
        return lesson.lock()

    monkeypatch.setattr(Lesson, "lock", lock)


def test_a_solo_start_thinks_first_and_writes_nothing_when_sent_again(solo):
    lesson, device, ask = solo
    with statements() as seen:
        ask()
    thought = {"attempt", "storedlevel", "wordrule", "spellinglist"}
    assert {locked for locked, _verb, table in seen if table in thought} == {False}
    with statements() as seen:
        ask()
        stop_abandoned_checks(lesson, tablet_groups(lesson))
        leave_practice(practices(lesson).exclude(device=device))
    assert {each[:2] for each in seen} == {(False, "SELECT")}
    assert Match.objects.get().device_id == device


def test_two_solo_starts_at_once_make_one_match(solo, monkeypatch):
    lesson, device, ask = solo
    before_the_lock(monkeypatch, ask)
    ask()
    assert practices(lesson).get().device_id == device
    assert Match.objects.count() == 1


def test_a_solo_start_is_refused_if_its_moment_passed_while_it_thought(solo, monkeypatch):
    lesson, device, ask = solo
    others = pair_ids(lesson.school_class)[1]
    for meanwhile, refusal in (
        (lambda: end_lesson(lesson), "over"),
        (lambda: put_on_tablet(lesson, device, others), "ask-teacher"),
        (lambda: Lesson.objects.update(check_open="fact-check"), "ask-teacher"),
        (lambda: start(lesson, "number-quad", table_size=1), "ask-teacher"),
    ):
        # The refusal rolls back what happened meanwhile, too.
        before_the_lock(monkeypatch, meanwhile)
        with pytest.raises(Refused, match=refusal):
            ask()


def test_ending_a_lesson_replays_outside_the_lock_and_keeps_a_move_made_meanwhile(
    school_class, teacher, monkeypatch
):
    lesson = open_lesson(school_class, teacher)
    put_on_tablets(lesson, pair_ids(school_class))
    start(lesson, "tots", table_size=2)
    depth = len(connection.atomic_blocks)

    def replay_and_then_move(match):
        assert len(connection.atomic_blocks) == depth
        replayed = replay(match)
        append(LogContext.of(match), [Logged(1, Tick(500), ())], None)
        return replayed

    monkeypatch.setattr(ending, "replay", replay_and_then_move)
    end_lesson(lesson)
    assert [each.status for each in lesson.matches.all()] == ["finished"] * 2
    for match in lesson.matches.all():
        assert list(match.entries.order_by("seq").values_list("input__at", flat=True)) == [500, 500]
