"""The figures in a class's leaderboard and reports."""

from datetime import UTC, date, datetime

from competitions.matches.models import Attempt
from competitions.reports.arithmetic import arithmetic
from competitions.reports.evidence import Evidence
from competitions.reports.leaderboard import Boards
from competitions.reports.period import Period, Span
from competitions.roster.grouping import leave_class
from competitions.roster.models import Pupil, Term
from tests.support.record import attempt, record
from tests.support.school import make_class, make_school, make_staff, pair_ids


def table_of(period):
    return arithmetic(Evidence(period, "arithmetic"))


def pupil_board(period):
    return Boards(period.credits()).pupils


def standings(board):
    return {each.who.pk: (each.place, each.points, each.games) for each in board}


def line_of(school_class, pupil):
    return next(line for line in table_of(Period(school_class)).pupils if line.pupil.pk == pupil)


def test_absent_is_not_zero_and_equals_share_a_place(school_class):
    a, b, c, d = pair_ids(school_class)
    record(school_class, [a, b, c], (1, 2, 3))
    record(school_class, [b, c], (2, 1))
    board = standings(pupil_board(Period(school_class)))
    # b: (55 + 10) / 2, and c: (10 + 100) / 2.
    assert [board[pair[1]] for pair in (a, c, b)] == [(1, 100, 1), (3, 55, 2), (5, 33, 2)]
    assert d[0] not in board


def test_the_public_board_has_the_top_few_by_alias_and_nobody_who_is_never_displayed(
    signed_in, school_class
):
    pairs = pair_ids(school_class)
    match = record(school_class, pairs, (1, 2, 3, 4))
    Pupil.objects.filter(pk=pairs[0][0]).update(never_display=True)
    page = signed_in.get(f"/lessons/{match.lesson_id}/board/").text
    assert {each.pk for each in Pupil.objects.all() if each.alias in page} == {
        pairs[0][1],
        *pairs[1],
    }
    assert "Given" not in page


def test_an_always_right_never_first_pupil_has_100_percent(school_class):
    a, b, *_ = pair_ids(school_class)
    record(school_class, [a, b], (1, 2), [attempt(1, ms=ms) for ms in (9000, 20_000, 12_000)])
    overall = line_of(school_class, b[0]).overall
    assert (overall.percent, overall.seconds, overall.level) == (100, 12.0, "few")
    assert line_of(school_class, a[0]).overall.percent is None


def test_accuracy_and_time_by_operation_with_shared_work_labelled(school_class):
    (solo, _), pair, *_ = pair_ids(school_class)
    answers = [
        attempt(0, True, 2000, "+"),
        attempt(0, False, 1000, "+-"),
        attempt(0, True, 7000, "+-"),
    ]
    record(school_class, [[solo], pair], (1, 2), [*answers, attempt(1, False, 3000, "*")])
    tallies = line_of(school_class, solo).by_operation
    assert [(t.right, t.answers, t.percent, t.seconds, t.shared) for t in tallies.values()] == [
        (2, 3, 67, 4.5, 0),
        (1, 2, 50, 7.0, 0),
    ]
    assert line_of(school_class, pair[1]).overall.shared == 1
    assert table_of(Period(school_class)).whole_class.overall.answers == 4


def test_practice_and_rehearsals_are_no_evidence(school_class):
    pairs = pair_ids(school_class)[:2]
    record(school_class, pairs, (1, 2), [attempt(0)], rehearsal=True)
    assert pupil_board(Period(school_class)) == []
    record(school_class, pairs, (1, 2), [attempt(0, round=0)])
    assert not Attempt.objects.exists()


def test_a_term_begins_at_the_schools_midnight(db):
    school_class = make_class(make_staff(make_school(time_zone="Australia/Sydney")))
    term = Term(school=school_class.school, first_day=date(2026, 2, 2), last_day=date(2026, 4, 2))
    # In February Sydney is 11 hours ahead, so its Monday starts at 13:00 UTC on Sunday.
    for minute, places in (
        (datetime(2026, 2, 1, 12, 59, tzinfo=UTC), (1, 2)),
        (datetime(2026, 2, 1, 13, 0, tzinfo=UTC), (2, 1)),
    ):
        record(school_class, pair_ids(school_class)[:2], places, [attempt(0)], minute)
    period = Period(school_class, Span(term))
    assert standings(pupil_board(period))[pair_ids(school_class)[0][0]] == (3, 10, 1)
    assert table_of(period).whole_class.overall.answers == 1


def test_the_pages_keep_a_pupil_who_has_left_and_use_a_fixed_number_of_queries(
    signed_in, teacher, django_assert_max_num_queries
):
    school_class = make_class(teacher, 40)
    record(school_class, pair_ids(school_class), tuple(range(1, 21)), map(attempt, range(20)))
    leave_class(school_class.enrolled().first())
    for page in ("leaderboard", "arithmetic"):
        with django_assert_max_num_queries(20):
            assert "Given000" in signed_in.get(f"/classes/{school_class.pk}/{page}/").text


def test_answers_given_with_help_are_counted_apart(school_class):
    attempts = [attempt(0, correct=False), attempt(0, hinted=True), attempt(0, hinted=True)]
    record(school_class, pair_ids(school_class)[:2], (1, 2), attempts)
    tally = table_of(Period(school_class)).whole_class.overall
    assert (tally.answers, tally.right, tally.hinted) == (1, 0, 2)
