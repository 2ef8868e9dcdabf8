"""Slots, holidays, clashes, the calendar, and lobbies that open on time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.test import Client
from icalendar import Calendar

from competitions.lessons.models import Lesson
from competitions.matches.results import week_of
from competitions.reports.period import Span
from competitions.roster.models import School
from competitions.tasks import run_tournaments
from competitions.tournaments.clashes import clashes
from competitions.tournaments.models import Feed
from tests.support.cup import Cup, finish_games, slot
from tests.support.record import record
from tests.support.school import make_class, make_school, make_staff, pair_ids

SYDNEY = ZoneInfo("Australia/Sydney")


@pytest.fixture
def head(db, clock):
    clock.now = datetime(2027, 3, 20, tzinfo=UTC)
    return make_staff(make_school(time_zone="Australia/Sydney"), "coordinator")


@pytest.fixture
def weekly(head):
    """Three rounds, one each Monday. Sydney's clocks go back on Sunday 4 April."""
    return Cup(
        head, [make_class(head)], **slot("2027-03-22", weekly="on", most_rounds=1, room="Hall")
    )


def times(cup):
    rounds = cup.row.rounds.all()
    return [e.starts_at and e.starts_at.astimezone(SYDNEY).strftime("%d %b %H:%M") for e in rounds]


def test_case_16_a_weekly_fixture_stays_at_0915_across_a_clock_change(weekly):
    assert times(weekly) == ["22 Mar 09:15", "29 Mar 09:15", "05 Apr 09:15"]
    assert [each.starts_at.astimezone(UTC).hour for each in weekly.row.rounds.all()] == [22, 22, 23]
    assert "should finish at 9:28 a.m. on Monday, April 5" in weekly.page()


def test_case_16_monday_0830_in_sydney_is_in_mondays_week(head):
    ours, monday = make_class(head), datetime(2027, 3, 22, 8, 30, tzinfo=SYDNEY)
    record(ours, pair_ids(ours)[:2], (1, 2), at=monday.astimezone(UTC))
    week = week_of(monday.date())
    assert [Span(week=n).credits(head.school).count() for n in (week - 1, week)] == [0, 4]
    assert Span(week=week).label == "Week of March 22"
    sunday = monday - timedelta(hours=9)
    record(ours, pair_ids(ours)[:2], (1, 2), at=sunday.astimezone(UTC))
    assert [Span(week=n).credits(head.school).count() for n in (week - 1, week)] == [4, 4]
    # The weekly cap counts by the week that is stored.
    assert set(ours.credits.values_list("day__day", "week")) == {(21, week - 1), (22, week)}


def test_rounds_share_a_slot_while_they_fit_and_the_rest_wait_for_another(head):
    # Slap Match takes 6 minutes, with 2 to change over and 5 to check in.
    cup = Cup(head, [make_class(head)], **slot("2027-03-22", minutes=25))
    assert times(cup) == ["22 Mar 09:15", "22 Mar 09:28", None]
    assert "1 round has no time" in cup.page("schedule/")
    cup.post("schedule/", add="", **slot("2027-03-24", "14:00"))
    assert times(cup)[-1] == "24 Mar 14:00"


def test_holidays_and_postponements_move_rounds_and_the_feed_keeps_up(weekly, tmp_path):
    weekly.client.post("/calendar/", {"link": ""})

    def events():
        text = Client().get(f"/calendar/{Feed.objects.get().link}.ics").text
        assert "Given" not in text
        return Calendar.from_ical(text).events

    before = events()
    holiday = {"name": "Easter", "first_day": "2027-03-26", "last_day": "2027-03-29"}
    weekly.client.post("/calendar/", {"add": ""} | holiday)
    assert times(weekly) == ["22 Mar 09:15", "05 Apr 09:15", "12 Apr 09:15"]
    after = events()
    assert [each.uid for each in after] == [each.uid for each in before]
    assert [new.sequence - old.sequence for old, new in zip(before, after, strict=True)] == [
        0,
        1,
        1,
    ]
    assert (after[1].start, after[1].location) == (datetime(2027, 4, 4, 23, 15, tzinfo=UTC), "Hall")
    assert "Easter" in weekly.client.get("/calendar/").text

    weekly.do("postpone")
    assert times(weekly) == ["05 Apr 09:15", "12 Apr 09:15", "19 Apr 09:15"]
    weekly.post("schedule/", restore="")
    assert times(weekly)[0] == "22 Mar 09:15"
    call_command("export", "ics", "--out", tmp_path / "cup.ics", "--class", "oak")
    assert len(Calendar.from_ical((tmp_path / "cup.ics").read_bytes()).events) == 3
    old = Feed.objects.get().link
    weekly.client.post("/calendar/", {"link": ""})
    assert Client().get(f"/calendar/{old}.ics").status_code == 404


def test_a_name_cannot_break_out_of_its_line_in_the_feed(head):
    name = "A;B,C\\ \r\nEND:VEVENT"
    cup = Cup(head, [make_class(head)], name=name, **slot("2027-03-22", room="x\nSUMMARY:y"))
    text = cup.client.get("/calendar.ics").text
    assert text.count("\nEND:VEVENT") == text.count("\nSUMMARY") == 3


def test_clashes_of_class_room_and_tablets_are_warned_of(weekly, head):
    assert clashes(head.school) == {}
    School.objects.update(tablets=7)
    other = Cup(
        head, [make_class(head, name="Elm")], name="Other", **slot("2027-03-22", room="hall")
    )
    same = Cup(head, weekly.row.classes.all(), name="Same", **slot("2027-03-29", "09:20"))
    first, second, third = weekly.row.rounds.all()
    found = clashes(School.objects.get())
    assert found[first.pk] == [
        "Other has Hall at the same time.",
        "8 tablets are needed at this time, and the school has 7.",
    ]
    assert found[second.pk][0] == "Same has Oak at the same time."
    assert third.pk not in found
    assert all("clashes with something else" in each.page() for each in (other, same))


def test_a_lobby_opens_on_time_once_and_not_again_when_it_is_ended(weekly, clock):
    clock.now = weekly.round.starts_at - timedelta(seconds=1)
    run_tournaments()
    assert not Lesson.objects.exists()
    for _ in range(3):
        clock.go(seconds=1)
        run_tournaments()
    lesson = Lesson.objects.get()
    assert "The lobby for Spring Cup is open" in weekly.client.get("/").text
    weekly.client.post(f"/lessons/{lesson.pk}/end/")
    clock.go(minutes=1)
    run_tournaments()
    assert (Lesson.objects.count(), times(weekly)[0]) == (1, "29 Mar 09:15")


@pytest.mark.parametrize(("late", "opened", "first"), [(20, 1, "22 Mar"), (120, 0, "29 Mar")])
def test_a_server_that_was_off_opens_late_or_moves_on_a_week(weekly, clock, late, opened, first):
    clock.now = weekly.round.starts_at + timedelta(minutes=late)
    run_tournaments()
    assert (Lesson.objects.count(), times(weekly)[0][:6]) == (opened, first)
    assert ("Slot missed" in weekly.page("log/")) == (not opened)


def test_a_weekly_tournament_runs_itself_to_the_end(weekly, clock):
    for number in (1, 2, 3):
        clock.now = weekly.round.starts_at
        run_tournaments()
        lesson = Lesson.objects.get(ended_at=None)
        weekly.join(lesson)
        clock.go(minutes=7)
        finish_games(lesson)
        clock.go(minutes=16)
        run_tournaments()
        assert lesson.matches.filter(game_number=number).count() == lesson.matches.count() == 2
        assert not Lesson.objects.filter(ended_at=None).exists()
    assert weekly.row.status == "finished"
