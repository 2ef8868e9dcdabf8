"""Whatever happens to the record, a child's stars and their class's stay right."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from competitions.matches.log import LogContext, Logged, append
from competitions.matches.models import Attempt
from competitions.matches.reassigning import move_results
from competitions.matches.words import rule_on
from competitions.office.merging import merge
from competitions.privacy.erasure import erase
from competitions.privacy.models import RetentionSchedule
from competitions.rewards.bank_models import PupilBank
from competitions.rewards.catalogue import THINGS
from competitions.rewards.totals import earned, earned_in
from competitions.rewards.wardrobe import Wardrobe, dress
from games.events import Voided
from games.inputs import Tick
from tests.privacy.test_retention import night
from tests.support.office import export, pupils_of, rows
from tests.support.record import attempt, record, spelled

LONG_AGO = timedelta(days=400)


@pytest.fixture(autouse=True)
def a_hat_for_five(monkeypatch):
    monkeypatch.setitem(THINGS, "party", THINGS["party"]._replace(price=5))


@pytest.fixture
def pupils(school_class):
    return pupils_of(school_class)


@pytest.fixture
def play(school_class, pupils):
    """Returns a function that records a match. Each answer earns 3 stars for each child on its
    tablet.
    """

    def lesson(answers, tablets=((0, 1), (2,)), ago=timedelta()):
        groups = [[pupils[n].pk for n in tablet] for tablet in tablets]
        return record(school_class, groups, (1, 2), answers, timezone.now() - ago, stars=3)

    return lesson


@pytest.fixture
def stars(school_class, pupils):
    """Returns a function that lists the first five pupils' stars, and then the class's."""
    ids, since = [each.pk for each in pupils[:5]], timezone.now() - 2 * LONG_AGO
    return lambda: [*earned(ids).values(), earned_in(school_class, since)]


def delete_old_answers(school):
    RetentionSchedule.objects.update_or_create(school=school, defaults={"answers": 12})
    night()


def test_each_child_on_a_tablet_earns_for_its_right_answers(play, stars, school_class):
    play([attempt(0), attempt(0, correct=False), attempt(1), attempt(1, round=0)])
    assert stars() == [3, 3, 3, 0, 0, 9]
    assert earned_in(school_class, timezone.now()) == 0
    assert earned_in(school_class, school_class.school.today()) == 9


def test_voiding_a_round_takes_its_stars_and_leaves_what_they_unlocked(play, stars, pupils):
    match = play([attempt(0), attempt(0, cue=3, round=2)])
    dress(pupils[0], {"hat": "party"}, "party")
    append(LogContext.of(match), [Logged(9, Tick(0), (Voided(3, 2),))], None)
    assert stars() == [3, 3, 0, 0, 0, 6]
    theirs = Wardrobe.of(pupils[0])
    assert (theirs.stars, theirs.look.hat) == (0, "party")
    play([attempt(0)])
    assert Wardrobe.of(pupils[0]).stars == 6 - 5


def test_moving_results_moves_their_stars(play, stars, pupils, teacher):
    match = play([attempt(1), attempt(1)])
    dress(pupils[2], {}, "party")
    move_results(match.lesson, pupils[2], pupils[4], False, teacher)
    assert stars() == [0, 0, 0, 0, 6, 6]
    assert [Wardrobe.of(pupils[n]).stars for n in (2, 4)] == [0, 6]


def test_a_word_earns_while_the_teacher_accepts_it(play, stars, school_class):
    play([spelled(1, "yeet", correct=False)])
    for allowed, expected in ((True, 3), (None, 0)):
        rule_on(school_class.pk, ["yeet"], allowed)
        assert stars()[2] == expected


def test_stars_outlast_their_answers(play, stars, school_class):
    play([attempt(0), attempt(1), attempt(1, correct=False)], ago=LONG_AGO)
    play([attempt(0)])
    for _night in range(2):
        delete_old_answers(school_class.school)
        assert Attempt.objects.count() == 2
        assert stars() == [6, 6, 3, 0, 0, 15]
    assert earned_in(school_class, timezone.now() - timedelta(days=7)) == 6


def test_merging_adds_both_records_stars_banked_or_not(play, stars, pupils, teacher):
    for ago in (LONG_AGO, timedelta()):
        play([attempt(0)], ((0,), (2,)), ago)
        play([attempt(0), attempt(0)], ((1,), (2,)), ago)
    delete_old_answers(teacher.school)
    merge(pupils[0], pupils[1], teacher)
    assert stars() == [18, 0, 0, 0, 0, 18]


def test_erasing_takes_nothing_from_a_partner_or_the_class(play, stars, pupils, teacher):
    play([attempt(0)], ago=LONG_AGO)
    play([attempt(0)])
    delete_old_answers(teacher.school)
    erase(pupils[0], teacher)
    assert stars() == [0, 6, 0, 0, 0, 12]
    assert not PupilBank.objects.filter(pupil=pupils[0]).exists()


def test_the_export_has_a_row_for_every_pupil(play, pupils, office, school_class):
    play([attempt(1)], ago=LONG_AGO)
    play([attempt(0), attempt(1)])
    delete_old_answers(school_class.school)
    found = {int(e["pupil_id"]): e for e in rows(export(office, "stars"))}
    assert [found[each.pk]["stars"] for each in pupils] == [*"33600000"]
    assert [found[each.pk]["period_stars"] for each in pupils] == [*"33300000"]


@pytest.mark.only_on("sqlite")
def test_totals_are_read_from_indexes_alone(stars):
    with CaptureQueriesContext(connection) as asked:
        stars()
    for query in asked:
        plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
        (step,) = (each[-1] for each in plan if "competitions_attempt" in each[-1])
        assert step.startswith("SEARCH")
        assert "COVERING INDEX" in step
