"""Opening, closing and repeating, and what the roster may do meanwhile."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time
from threading import Barrier

import pytest
from django.db import connection

from competitions.contests import running
from competitions.contests.board import board_of
from competitions.contests.creating import call_off, change, draft
from competitions.contests.finding import contests_of_class, sides_of_pupil
from competitions.contests.models import Contest, Side
from competitions.contests.refreshing import count_again
from competitions.contests.running import run_contests
from competitions.contests.sides import school_side
from competitions.office.rollover import roll_over, undo_rollover
from competitions.privacy.erasure import erase
from competitions.roster.models import Rollover
from competitions.web.errors import Cannot
from tests.support.contest import earn, make_contest, make_houses, pass_days, pupils_of, scores
from tests.support.school import make_class, make_school

MONDAY = date(2027, 3, 1)


@pytest.fixture
def classes(clock, school, teacher):
    clock.now = datetime(2027, 3, 1, 8, tzinfo=UTC)
    return [make_class(teacher, 2, name) for name in ("Oak", "Elm", "Ash")]


def status_at(clock, contest, *when):
    clock.now = datetime(*when, tzinfo=UTC)
    run_contests()
    contest.refresh_from_db()
    return contest.status


def winners(contest):
    contest.refresh_from_db()
    return [line.side.name for line in board_of(contest).winners]


def windows():
    return list(Contest.objects.order_by("first_day").values_list("first_day", "last_day"))


def test_it_opens_and_closes_by_the_schools_clock_across_a_clock_change(school, classes, clock):
    school.time_zone = "America/New_York"
    school.save()
    contest = make_contest(school, first_day=date(2027, 3, 12), days=4, until_time=time(15))
    assert status_at(clock, contest, 2027, 3, 12, 4, 59) == "planned"
    assert status_at(clock, contest, 2027, 3, 12, 5, 0) == "open"
    assert status_at(clock, contest, 2027, 3, 15, 18, 59) == "open"
    assert status_at(clock, contest, 2027, 3, 15, 19, 1) == "closed"


def test_it_waits_for_the_last_school_to_end_its_day(school, classes, clock):
    contest = make_contest(school, between="schools", first_day=date(2027, 3, 3), days=1)
    for zone in ("Pacific/Auckland", "America/Los_Angeles"):
        school_side(contest, make_school(zone, zone)).save()
    count_again(contest)
    assert status_at(clock, contest, 2027, 3, 2, 10, 59) == "planned"
    assert status_at(clock, contest, 2027, 3, 2, 11, 0) == "open"
    assert status_at(clock, contest, 2027, 3, 4, 7, 59) == "open"
    assert status_at(clock, contest, 2027, 3, 4, 8, 1) == "closed"


def test_it_waits_sixty_days_for_another_servers_totals(school, classes, clock):
    contest = make_contest(school, between="schools", days=1)
    Side.objects.create(contest=contest, name="Far").days.create(day=MONDAY, players=10, stars=50)
    assert status_at(clock, contest, 2027, 4, 30, 23, 59) == "open"
    assert status_at(clock, contest, 2027, 5, 1, 0, 1) == "closed"
    assert winners(contest) == ["Far"]


@pytest.mark.parametrize(
    ("stars", "expected"), [((9, 5, 0), ["Oak"]), ((9, 9, 5), ["Elm", "Oak"]), ((0, 0, 0), [])]
)
def test_the_winner(school, classes, clock, stars, expected):
    contest = make_contest(school)
    for ours, each in zip(classes, stars, strict=True):
        earn(ours, each)
    run_contests()
    assert winners(contest) == []
    pass_days(clock, 5)
    assert winners(contest) == expected


def test_a_closed_contest_is_frozen(school, classes, clock):
    contest = make_contest(school)
    earn(classes[0], [100, 60])
    pass_days(clock, 5)
    erase(pupils_of(classes[0])[0], school)
    earn(classes[1], 400, MONDAY)
    contest.daily_cap = 20
    for act in (change, call_off):
        with pytest.raises(Cannot, match="over"):
            act(contest)
    assert scores(contest) == {"Oak": 80, "Elm": 0, "Ash": 0}
    assert board_of(contest).lines[0].working.score == 80


def meanwhile(monkeypatch, act):
    """Calls `act` once, after a worker has counted the final scores and before it stores them."""
    real = running.count

    def overtaken(*given, **named):
        found = real(*given, **named)
        monkeypatch.setattr(running, "count", real)
        act()
        return found

    monkeypatch.setattr(running, "count", overtaken)


def test_two_workers_close_it_and_repeat_it_once(school, classes, clock, monkeypatch, caplog):
    contest = make_contest(school, repeat="weekly")
    earn(classes[0], 10)
    meanwhile(monkeypatch, run_contests)
    pass_days(clock, 5)
    assert windows() == [(MONDAY, date(2027, 3, 5)), (date(2027, 3, 8), date(2027, 3, 12))]
    assert winners(contest) == ["Oak"]
    assert not caplog.records


def test_four_threads_close_it_and_repeat_it_once(
    transactional_db, school, classes, clock, monkeypatch, caplog
):
    contest = make_contest(school, repeat="weekly")
    earn(classes[0], 10)
    clock.go(days=5)
    real, all_counted = running.count, Barrier(4, timeout=60)

    def count_and_wait(*given, **named):
        found = real(*given, **named)
        all_counted.wait()
        return found

    def work(_n):
        try:
            run_contests()
        finally:
            connection.close()

    monkeypatch.setattr(running, "count", count_and_wait)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert windows() == [(MONDAY, date(2027, 3, 5)), (date(2027, 3, 8), date(2027, 3, 12))]
    assert winners(contest) == ["Oak"]
    assert not caplog.records


def test_an_answer_that_is_still_being_saved_at_the_end_counts(school, classes, clock):
    contest = make_contest(school, days=1, until_time=time(15))
    earn(classes[0], 10)
    status_at(clock, contest, 2027, 3, 1, 15, 0, 1)
    earn(classes[1], 20, at=datetime(2027, 3, 1, 14, 59, 59, tzinfo=UTC))
    earn(classes[2], 30, at=datetime(2027, 3, 1, 15, 0, 1, tzinfo=UTC))
    assert status_at(clock, contest, 2027, 3, 1, 15, 1) == "closed"
    assert scores(contest) == {"Elm": 20, "Oak": 10, "Ash": 0}


def test_it_stays_open_if_it_is_made_longer_as_it_closes(school, classes, clock, monkeypatch):
    contest = make_contest(school)
    contest.last_day = date(2027, 3, 12)
    meanwhile(monkeypatch, lambda: change(contest))
    assert status_at(clock, contest, 2027, 3, 6) == "open"


def test_a_server_that_was_off_makes_only_the_present_window(school, classes, clock):
    contest = make_contest(school, repeat="weekly")
    earn(classes[1], 10)
    pass_days(clock, 30)
    assert winners(contest) == ["Elm"]
    assert windows()[1:] == [(date(2027, 3, 29), date(2027, 4, 2))]
    assert contest.next_window.is_open


def test_the_next_window_skips_a_holiday_and_has_todays_sides(school, teacher, classes, clock):
    school.holidays.create(name="Spring", first_day=date(2027, 3, 8), last_day=date(2027, 3, 12))
    contest = make_contest(school, days=7, repeat="weekly")
    pass_days(clock, 7)
    make_class(teacher, 2, "Yew")
    classes[0].delete()
    assert windows()[1:] == [(date(2027, 3, 15), date(2027, 3, 21))]
    assert set(scores(Contest.objects.get(previous=contest))) == {"Ash", "Elm", "Yew"}


def test_a_month_stays_a_whole_month(school, classes, clock):
    make_contest(school, days=31, repeat="monthly")
    for _month in range(2):
        pass_days(clock, 31)
    assert [(first.day, last.day) for first, last in windows()] == [(1, 31), (1, 30), (1, 31)]


def test_one_that_is_called_off_has_no_winner_and_no_next(school, classes, clock):
    contest = make_contest(school, repeat="weekly")
    earn(classes[0], 10)
    call_off(contest)
    call_off(contest)
    pass_days(clock, 7)
    assert (winners(contest), len(windows())) == ([], 1)


def test_a_closed_house_keeps_its_score_if_it_has_played(school, classes):
    red, _blue, owls = make_houses(school, ["Red", "Blue", "Owls"])
    contest = make_contest(school, "house-week")
    earn(classes[0], [30, 20])
    for house in (red, owls):
        house.closed_on = MONDAY
        house.save()
    assert scores(contest) == {"Red": 30, "Blue": 20}


def test_a_new_year_and_its_undoing(school, administrator, classes, clock):
    contest = make_contest(school, classes=classes[:2])
    earn(classes[0], 30)
    moves = {str(each.pk): {"name": each.name, "grade": "3", "teacher": None} for each in classes}
    year = {"first_day": date(2027, 3, 1), "last_day": date(2027, 12, 1)}
    new_year = Rollover.objects.create(school=school, name="2027", classes=moves, **year)
    assert roll_over(new_year.pk, administrator)
    assert scores(contest) == {"Oak (2026)": 30, "Oak": 0, "Elm": 0}
    assert undo_rollover(new_year.pk, administrator)
    assert scores(contest) == {"Oak": 30, "Elm": 0}


def test_changing_who_competes_or_putting_it_off(school, classes):
    make_houses(school)
    contest = make_contest(school)
    earn(classes[0], [30, 20])
    run_contests()
    contest.between = "houses"
    change(contest)
    assert scores(contest) == {"Red": 30, "Blue": 20}
    contest.first_day = date(2027, 3, 3)
    change(contest)
    assert (scores(contest), contest.status) == ({"Red": 0, "Blue": 0}, "planned")


def test_who_is_in_it(school, classes):
    contest = make_contest(school, classes=classes[:2])
    assert [list(contests_of_class(each)) for each in classes] == [[contest], [contest], []]
    theirs = [[side.name for side in sides_of_pupil(pupils_of(each)[0])] for each in classes]
    assert theirs == [["Oak"], ["Elm"], []]


def test_erasing_takes_a_name_out_of_a_contests(school, classes):
    child = pupils_of(classes[0])[0]
    contest = make_contest(school, name=f"The {child.name} Cup")
    erase(child, school)
    contest.refresh_from_db()
    assert child.given not in contest.name


@pytest.mark.parametrize(
    ("today", "week", "month"), [(3, 1, 3), (4, 8, 3), (18, 22, 3), (19, 22, 4)]
)
def test_a_ready_kind_leaves_time_to_play(school, classes, clock, today, week, month):
    clock.now = clock.now.replace(day=today)
    assert draft("house-week", school).first_day == date(2027, 3, week)
    assert draft("times-table-month", school).first_day == date(2027, month, 1)


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"days": 0}, "cannot end before"),
        ({"days": 367}, "at most 366"),
        ({"days": 8, "repeat": "weekly"}, "start again before"),
        ({"from_time": time(15), "until_time": time(9)}, "hours must end"),
        ({"subject": "spelling", "skills": ["times-7"]}, "Choose skills"),
        ({"between": "houses"}, "two houses"),
        ({"first_day": date(27, 3, 1)}, "Check the year"),
    ],
)
def test_what_cannot_be_set_up(school, classes, fields, says):
    with pytest.raises(Cannot, match=says):
        make_contest(school, **fields)
    assert not Contest.objects.exists()


def test_the_limits_on_sides_and_on_contests(school, classes, monkeypatch):
    monkeypatch.setattr("competitions.contests.creating.MOST_SIDES", 2)
    monkeypatch.setattr("competitions.contests.creating.MOST_UNFINISHED", 1)
    with pytest.raises(Cannot, match="at most 2 sides"):
        make_contest(school)
    make_contest(school, classes=classes[:2], days=366)
    with pytest.raises(Cannot, match="at most 1 contests"):
        make_contest(school, classes=classes[:2])
