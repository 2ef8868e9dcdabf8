"""Which answers count, and for whom. Each score is worked out by hand."""

from datetime import time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from competitions.contests import refreshing
from competitions.contests.creating import change
from competitions.contests.models import SideDay
from competitions.contests.running import keep_up, run_contests
from competitions.jobs.pulse import note_pulse
from competitions.matches.log import LogContext, Logged, append
from competitions.matches.models import Attempt
from competitions.matches.reassigning import move_results
from competitions.matches.words import rule_on
from competitions.office.merging import merge
from competitions.practice.activities import Activity
from competitions.practice.learner import Learner
from competitions.privacy.erasure import erase
from competitions.rewards.banking import bank_and_delete
from competitions.roster.grouping import current_teams, make_teams
from competitions.roster.models import Absence, Enrolment, Team
from competitions.tasks import run_tournaments
from games.events import Voided
from games.inputs import Tick
from tests.support.contest import earn, make_contest, make_houses, pass_days, pupils_of, scores
from tests.support.cup import Cup
from tests.support.own import open_home
from tests.support.practising import PracticeSocket, begun
from tests.support.record import attempt, record, spelled
from tests.support.school import make_class, pair_ids


@pytest.fixture
def oak(school_class):
    """Eight children, so a day's stars are shared among four at least."""
    return school_class


@pytest.fixture
def elm(teacher):
    return make_class(teacher, 4, "Elm")


@pytest.fixture
def contest(school, oak, elm):
    return make_contest(school)


def settle():
    """Counts twice, so that a later change is not picked up just because these answers are new."""
    run_contests()
    run_contests()


def test_a_real_lesson_counts_with_rewards_off(oak, contest):
    oak.rewards = False
    oak.save()
    record(oak, pair_ids(oak)[:2], (1, 2), [attempt(0), attempt(1), attempt(1, False)], stars=30)
    assert scores(contest) == {"Oak": 30, "Elm": 0}


def test_the_cap_is_for_a_childs_whole_day(elm, contest):
    earn(elm, [300, 200, 200, 200])
    assert scores(contest)["Elm"] == 225
    earn(elm, [300])
    assert scores(contest)["Elm"] == 250
    assert SideDay.objects.get().at_cap == 1


def test_only_the_contests_own_days_count(school, elm, contest):
    for days in (-1, 5):
        earn(elm, 100, school.today() + timedelta(days))
    earn(elm, 7, contest.last_day)
    assert scores(contest)["Elm"] == 7


def test_hours_are_by_the_schools_own_clock(school, oak, elm, clock):
    school.time_zone = "Asia/Tokyo"
    school.save()
    contest = make_contest(school, from_time=time(9), until_time=time(15))
    for hour, stars in ((8, 1), (9, 10), (14, 20), (15, 100)):
        earn(elm, stars, hour=hour)
    clock.go(days=1)
    assert scores(contest)["Elm"] == 30


def test_home_counts_only_if_chosen(elm, contest):
    earn(elm, 10)
    earn(elm, 100, at_home=True)
    assert scores(contest)["Elm"] == 10
    contest.home_counts = True
    change(contest)
    assert scores(contest)["Elm"] == 110


def test_a_subject_or_some_skills(school, oak, elm):
    tables, words = (make_contest(school, k) for k in ("times-table-month", "spelling-league"))
    earn(elm, 1, item="3 + 4")
    earn(elm, 2, item="6 * 7")
    earn(elm, 4, item="42 / 7")
    earn(elm, 8, item="")
    earn(elm, 16, subject="spelling", item="ship")
    assert (scores(tables)["Elm"], scores(words)["Elm"]) == (6, 16)


def test_children_marked_absent_lower_the_least_divisor(school, oak, contest):
    Absence.objects.bulk_create(Absence(pupil=p, day=school.today()) for p in pupils_of(oak)[2:])
    earn(oak, [100, 100])
    assert scores(contest)["Oak"] == 100


def test_a_child_plays_for_the_house_that_they_had_then(school, elm, oak, clock):
    red, blue = make_houses(school)
    contest = make_contest(school, "house-week")
    earn(elm, [100, 40, 100, 40])
    school.pupils.filter(house=red).update(house=blue)
    pass_days(clock, 5)
    assert scores(contest) == {"Red": 100, "Blue": 40}


@pytest.mark.parametrize("between", ["houses", "schools"])
def test_a_child_in_two_classes_counts_once(school, oak, elm, between):
    make_houses(school, ["Red", "Blue"])
    both = pupils_of(oak)[0:6:2]
    for child in both:
        Enrolment.objects.create(pupil=child, school_class=elm, joined_on=school.today())
    contest = make_contest(school, between=between, min_divisor=1)
    earn(oak, 250, pupils=both)
    settle()
    earn(elm, 300, pupils=both)
    assert max(scores(contest).values()) == 400
    assert list(SideDay.objects.values_list("players", "stars")) == [(3, 1200)]


def test_only_chosen_classes_play_for_their_houses(school, oak, elm):
    make_houses(school)
    contest = make_contest(school, "house-week", [elm])
    earn(oak, 300)
    earn(elm, 200)
    assert scores(contest) == {"Red": 200, "Blue": 200}


@pytest.fixture
def played(oak, contest):
    """Two pairs have 100 stars each, and it has been counted."""
    match = record(oak, pair_ids(oak)[:2], (1, 2), [attempt(0), attempt(1, cue=3)], stars=100)
    settle()
    assert scores(contest)["Oak"] == 100
    return match


def test_a_voided_round_loses_its_stars(contest, played):
    append(LogContext.of(played), [Logged(50, Tick(0), (Voided(cue=3, round=1),))], None)
    assert scores(contest)["Oak"] == 50


def test_an_erased_childs_stars_go(school, contest, played):
    erase(Attempt.objects.first().pupil, school)
    assert scores(contest)["Oak"] == 75


def test_moved_results_change_house(school, teacher, oak, played):
    red, blue = make_houses(school)
    tapped = Attempt.objects.first().pupil
    real = school.pupils.filter(attempts=None, enrolments__school_class=oak, house=blue).first()
    played.seats.first().sittings.filter(pupil=tapped).update(house=red)
    contest = make_contest(school, "house-week", min_divisor=1)
    settle()
    assert scores(contest) == {"Red": 100, "Blue": 0}
    move_results(played.lesson, tapped, real, False, teacher)
    assert scores(contest) == {"Red": 0, "Blue": 100}


def test_merged_records_share_one_cap(administrator, elm, contest, clock):
    earn(elm, [300])
    earn(elm, [300, 300], pupils=pupils_of(elm)[1:3])
    kept, other = pupils_of(elm)[:2]
    pass_days(clock, 1)
    settle()
    merge(kept, other, administrator)
    assert scores(contest)["Elm"] == (400 + 300) / 2


def test_a_word_that_is_accepted_later_counts(oak, contest):
    record(oak, pair_ids(oak)[:2], (1, 2), [spelled(0, "zax", False)], stars=2)
    settle()
    assert scores(contest)["Oak"] == 0
    rule_on(oak.pk, ["zax"], allowed=True)
    assert scores(contest)["Oak"] == 1


def test_a_long_contest_keeps_the_days_that_retention_has_deleted(school, oak, elm, clock):
    contest = make_contest(school, days=300)
    earn(elm, 100)
    pass_days(clock, 183)
    bank_and_delete(Attempt.objects.all())
    earn(elm, 20)
    pass_days(clock, 200)
    assert scores(contest)["Elm"] == 120
    assert contest.is_closed


@pytest.mark.parametrize("draws", [1, 2])
def test_new_teams_carry_on_their_mascots_scores(school, oak, clock, draws):
    make_teams(oak, 4)
    contest = make_contest(school, classes=[oak], between="teams", best_days=3)
    first, second = current_teams(oak)
    for day in range(draws + 1):
        earn(oak, 100, pupils=[e.pupil for e in current_teams(oak)[0].memberships.all()])
        clock.go(days=1)
        if day < draws:
            make_teams(oak, 4)
    pass_days(clock, 5)
    assert scores(contest) == {first.name: 100 * (draws + 1), second.name: 0}
    assert Team.objects.get(pk=first.pk).disbanded_on


def test_with_nothing_new_a_turn_only_reads(elm, contest):
    earn(elm, 10)
    settle()
    with CaptureQueriesContext(connection) as queries:
        run_contests()
    assert [each["sql"].split()[0] for each in queries] == ["SELECT"] * 2


def test_new_answers_are_counted_for_their_class_alone(oak, elm, contest, monkeypatch):
    earn(oak, 10)
    settle()
    asked, real = [], refreshing.count_day
    monkeypatch.setattr(refreshing, "count_day", lambda *a: asked.append(a[3]) or real(*a))
    earn(elm, 20)
    assert scores(contest) == {"Oak": 10, "Elm": 20}
    assert asked == [{elm.pk}]


def test_an_answer_that_commits_after_a_later_one_is_found(oak, elm, contest):
    late = earn(oak, 10)
    Attempt.objects.all().delete()
    earn(elm, 20)
    run_contests()
    Attempt.objects.bulk_create(late)
    assert scores(contest) == {"Oak": 10, "Elm": 20}


def test_a_slow_count_does_not_overwrite_a_newer_one(elm, contest, monkeypatch):
    real = refreshing.count

    def overtaken(*given, **named):
        found = real(*given, **named)
        monkeypatch.undo()
        earn(elm, 5)
        settle()
        return found

    earn(elm, 20)
    monkeypatch.setattr(refreshing, "count", overtaken)
    run_contests()
    assert SideDay.objects.get().stars == 100


def test_a_page_counts_only_while_the_worker_is_down(school, elm, contest):
    earn(elm, 10)
    keep_up(school)
    note_pulse()
    earn(elm, 10)
    keep_up(school)
    assert SideDay.objects.get().stars == 40


def test_real_practice_counts_at_school_and_if_chosen_at_home(server, school, oak, elm):
    make_houses(school)
    child = pupils_of(elm)[0]
    either, at_school = (make_contest(school, min_divisor=1, home_counts=e) for e in (True, False))
    houses = make_contest(school, "house-week", min_divisor=1)

    def practise(learner):
        begun(learner, Activity("fact-check", ("2 + 3", "4 + 4")))
        socket = PracticeSocket(server, learner)
        socket.begin()
        socket.let_pass(3)
        socket.must(socket.move(kind="name", word="5"))
        socket.close()
        return Attempt.objects.get(pupil=learner.pupil).stars

    here = practise(Learner(child, elm))
    open_home(school, other := pupils_of(oak)[0])
    there = practise(Learner(other, oak, at_home=True))
    assert here > 0 < there
    assert scores(either) == {"Elm": here, "Oak": there}
    assert scores(at_school) == {"Elm": here, "Oak": 0}
    assert scores(houses)[child.house.name] == here


def test_a_tournaments_game_counts_for_each_childs_own_class_and_house(school, teacher, elm):
    ash = make_class(teacher, 4, "Ash")
    make_houses(school)
    contests = make_contest(school), make_contest(school, "house-week")
    cup = Cup(teacher, [elm, ash], kind="classes")
    cup.do("open")
    lesson = cup.round.lobby.lesson
    cup.join(lesson)
    cup.do("start")
    run_tournaments()
    for match in lesson.matches.all():
        logged = []
        for seat in match.seats.all():
            sat = list(seat.sittings.all())
            pupils, answer = tuple(each.pupil_id for each in sat), (attempt(seat.index),)
            stars = 30 if sat[0].school_class == elm else 10
            logged.append(Logged(seat.index + 1, Tick(0), answer, pupils=pupils, stars=stars))
        append(LogContext.of(match), logged, None)
    assert [*map(scores, contests)] == [{"Elm": 30, "Ash": 10}, {"Red": 20, "Blue": 20}]
