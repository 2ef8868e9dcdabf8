"""Schools on different servers: the files that they swap, and how all come to one result."""

import json
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path

import pytest

from competitions.contests.between import file_format
from competitions.contests.between.loading import load_totals
from competitions.contests.creating import call_off
from competitions.contests.models import Contest, SideDay
from tests.saving.test_every_form import everything_stored
from tests.support.between import Party, by_files
from tests.support.contest import earn, pass_days
from tests.support.office import client_for
from tests.support.school import make_staff

SAMPLES = Path(__file__).parent / "format-1"
HILL, LAKE, WOOD = "Hill School", "Lake School", "Wood School"


@pytest.fixture(autouse=True)
def _monday(db, clock):
    clock.now = datetime(2027, 1, 4, 11, tzinfo=UTC)


def edited(data, edit):
    """With the checksum that the format's page describes, as another program would write it."""
    body = json.loads(data)
    del body["sha256"]
    edit(body)
    plain = json.dumps(body, sort_keys=True, separators=(",", ":"))
    return json.dumps(body | {"sha256": sha256(plain.encode()).hexdigest()}).encode()


def test_the_samples_of_format_1_still_load():
    lake, setup = Party(LAKE), (SAMPLES / "set-up.json").read_bytes()
    preview = lake.loads(setup)
    assert "up to 300 stars a day" in preview.response.text
    assert lake.windows() == []
    preview.press("Join the contest")
    lake.loads((SAMPLES / "totals.json").read_bytes())
    assert (lake.contest.name, lake.contest.skills) == ("Copa del año", ["times-7"])
    # (300 + 300 + 200) / 3, and the fourth child's short go is left out.
    assert lake.standings() == [(HILL, 267, 1), (LAKE, 0, None)]


def test_three_schools_write_only_to_the_host_and_get_one_result(clock):
    hill, lake, wood = parties = by_files(HILL, LAKE, WOOD)
    for each, stars in zip(parties, (100, 130, 110), strict=True):
        earn(each.oak, stars)
    pass_days(clock, 5)
    assert f"still to come from: {LAKE} , {WOOD}" in hill.page().notices
    hill.loads(lake.file())
    wood.loads(hill.file())
    assert [[side.name for side in each.board().awaited] for each in (hill, wood)] == [[WOOD], []]
    assert not hill.board().winners
    hill.loads(wood.file())
    last = hill.file()
    lake.loads(last)
    closed = list(Contest.objects.values_list("status", "closed_at"))
    clock.go(hours=1)
    for each in (lake, wood):
        assert "over, so the file changed nothing" in each.loads(last).notices
    for each in parties:
        assert each.standings() == [(LAKE, 130, 1), (WOOD, 110, 2), (HILL, 100, 3)]
    assert list(Contest.objects.values_list("status", "closed_at")) == closed
    assert {status for status, _at in closed} == {"closed"}


def test_a_file_loads_once_and_never_over_a_newer(clock):
    hill, lake = by_files(HILL, LAKE)
    earn(lake.oak, 50)
    older = lake.file()
    clock.go(days=1)
    earn(lake.oak, 70)
    newer = lake.file()
    assert f"Loaded the totals of {LAKE}" in hill.loads(newer).notices
    before = everything_stored()
    assert "nothing has changed" in hill.loads(newer).notices
    assert "Kept the newer totals" in hill.loads(older).notices
    assert "in this contest already" in lake.loads(hill.file("set-up")).notices
    assert everything_stored() == before
    assert hill.standings()[0] == (LAKE, 120, 1)


def test_final_totals_do_not_change_while_others_are_awaited(clock):
    hill, lake = by_files(HILL, LAKE)
    earn(lake.oak, 50)
    pass_days(clock, 5)
    hill.loads(lake.file())
    earn(lake.oak, 70, date(2027, 1, 5))
    lake.board()
    lake.loads(hill.file())
    assert lake.standings() == hill.standings() == [(LAKE, 50, 1), (HILL, 0, None)]


def test_when_the_host_stops_waiting_its_result_stands_everywhere(clock):
    hill, lake = by_files(HILL, LAKE)
    earn(hill.oak, 100)
    earn(lake.oak, 60)
    hill.loads(lake.file())
    early = hill.client.post(hill.page().path, {"give-up": ""}, follow=True)
    assert "has not ended yet" in early.text
    earn(lake.oak, 60, date(2027, 1, 5))
    pass_days(clock, 10)
    assert lake.standings()[0] == (LAKE, 120, 1)
    hill.page().press("Close it now")
    assert "changed nothing" in hill.loads(lake.file()).notices
    assert "did not wait" in lake.loads(hill.file()).notices
    assert lake.standings() == hill.standings() == [(HILL, 100, 1), (LAKE, 60, 2)]
    assert lake.contest.is_closed


def test_a_school_that_closed_first_is_told_if_the_host_differs(clock):
    hill, lake = by_files(HILL, LAKE)
    earn(lake.oak, 60)
    pass_days(clock, 5)
    lake.loads(hill.file())
    hill.page().press("Close it now")
    assert "its result may differ" in lake.loads(hill.file()).notices
    assert lake.standings()[0] == (LAKE, 60, 1)


def test_nobody_waits_more_than_sixty_days(clock):
    hill, _lake = by_files(HILL, LAKE)
    pass_days(clock, 64)
    assert hill.contest.is_open
    pass_days(clock, 1)
    assert hill.contest.is_closed


def test_the_next_window_neither_waits_nor_skips_one_schools_holiday(clock):
    hill, lake = by_files(HILL, LAKE, repeat="weekly")
    hill.school.holidays.create(name="Break", first_day="2027-01-11", last_day="2027-01-15")
    earn(lake.oak, 50)
    pass_days(clock, 7)
    earn(lake.oak, 70)
    for window in (1, 0):
        hill.loads(lake.file(window=window))
    lake.loads(hill.file())
    for each in (hill, lake):
        assert [(w.first_day.day, w.status) for w in each.windows()] == [
            (4, "closed"),
            (11, "open"),
        ]
        assert [each.standings(n)[0] for n in (0, 1)] == [(LAKE, 50, 1), (LAKE, 70, 1)]
    call_off(hill.windows()[1])
    assert "called this contest off" in lake.loads(hill.file(window=1)).notices
    assert [each.status for each in lake.windows()] == ["closed", "cancelled"]


def test_the_host_stops_it_repeating_on_every_server(clock):
    hill, lake = by_files(HILL, LAKE, repeat="weekly")
    hill.client.post(f"/contests/{hill.contest.pk}/change/", {"do": "stop-repeating"})
    pass_days(clock, 7)
    assert "will not repeat again" in lake.loads(hill.file()).notices
    assert [each.status for each in lake.windows()] == ["closed", "cancelled"]


@pytest.mark.parametrize("leaver", [0, 1], ids=["host", "guest"])
def test_a_school_leaves_by_a_last_file(clock, leaver):
    parties = by_files(HILL, LAKE, WOOD, repeat="weekly")
    going, told, wood = parties[leaver], parties[1 - leaver], parties[2]
    earn(going.oak, 60)
    old = going.file()
    told.loads(old)
    wood.loads(parties[0].file())
    pass_days(clock, 7)
    assert "Send this last file" in going.page(1).press("Yes, leave").response.text
    assert "Left the contest" in told.loads(going.file()).notices
    wood.loads(parties[0].file())
    assert "has left" in told.loads(old).notices
    assert "Your school has left" in going.loads(told.file()).notices
    assert not SideDay.objects.exists()
    for each in (told, wood):
        assert [len(each.standings(n)) for n in (0, 1)] == [2, 2]


def test_a_finished_result_stands_when_its_winner_leaves_by_a_file(clock):
    hill, lake = by_files(HILL, LAKE)
    earn(hill.oak, 40)
    earn(lake.oak, 60)
    pass_days(clock, 5)
    hill.loads(lake.file())
    lake.page().press("Yes, leave")
    assert "Left the contest" in hill.loads(lake.file()).notices
    assert hill.standings() == [(LAKE, 60, 1), (HILL, 40, 2)]
    assert [row.stars for row in SideDay.objects.all()] == [160]


def test_later_schools_and_those_on_the_hosts_server_reach_everyone():
    hill, lake = by_files(HILL, LAKE)
    near, wood = Party("Near School"), Party(WOOD)
    near.accepts(hill.link_for("Near"))
    hill.invites(WOOD)
    wood.joins(hill.file("set-up"))
    earn(near.oak, 90)
    earn(wood.oak, 40)
    assert "Load the host’s latest file first" in lake.loads(wood.file()).notices
    lake.loads(hill.file())
    lake.loads(wood.file())
    assert lake.standings()[:2] == [("Near School", 90, 1), (WOOD, 40, 2)]


def test_an_old_file_does_not_bring_in_a_school_that_came_and_went():
    hill, lake = by_files(HILL, LAKE)
    hill.invites(WOOD)
    old = hill.file()
    hill.page().press(f"remove={hill.contest.schools.get(name=WOOD).pk}")
    lake.loads(hill.file())
    lake.loads(old)
    assert [name for name, *_ in lake.standings()] == [HILL, LAKE]


def test_twenty_schools_of_twenty_classes_travel_in_the_hosts_file(clock):
    hill, lake = Party(HILL), Party(LAKE)
    hill.hosts()
    hill.invites(LAKE, *(f"School {n:02}" for n in range(18)))
    lake.joins(hill.file("set-up"))
    clock.go(days=4)

    def as_school(number, uid):
        days = [
            [f"2027-01-0{day}", group, 25, 25 * (100 + number), 28, 0, 0]
            for day in range(4, 9)
            for group in range(20)
        ]

        def edit(body):
            body["sender"] = str(uid)
            body["schools"][0].update(id=str(uid), days=days)

        return edit

    pattern = lake.file()
    for number, each in enumerate(hill.contest.schools.filter(name__startswith="School")):
        load_totals(file_format.read(edited(pattern, as_school(number, each.uid))), hill.school)
    lake.loads(hill.file())
    assert lake.standings() == hill.standings()
    assert lake.standings()[:2] == [("School 17", 2 * 117, 1), ("School 16", 2 * 116, 2)]


def test_two_schools_that_pick_one_name_are_noticed_and_can_start_again():
    hill, lake = by_files(HILL, LAKE)
    wood = Party(WOOD)
    wood.joins(hill.file("set-up"))
    hill.loads(lake.file())
    assert "Two schools have each joined" in hill.loads(wood.file()).notices
    hill.page().press("Yes, do it")
    hill.invites(LAKE, WOOD)
    assert "taken your school out" in wood.loads(hill.file()).notices
    wood.joins(hill.file("set-up"))
    earn(wood.oak, 40)
    hill.loads(wood.file())
    assert hill.standings()[0] == (WOOD, 40, 1)


def test_a_file_as_mail_and_editors_leave_it_is_the_same():
    data = (SAMPLES / "set-up.json").read_bytes()
    text, plain = data.decode(), file_format.read(data)
    tidied = json.dumps(json.loads(text), indent="\t", sort_keys=True, ensure_ascii=False)
    for variant in (
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
        f"\n\n{tidied}\n\n".encode(),
        edited(data, lambda body: body.update(added_later=1)),
    ):
        assert file_format.read(variant) == plain
    assert "Copa del año" in Party(LAKE).loads(data, "ATT00001.txt").response.text


def test_a_bad_file_is_refused_with_its_reason_and_changes_nothing():
    hill, lake = by_files(HILL, LAKE)
    earn(lake.oak, 50)
    good, setup, stranger = lake.file(), hill.file("set-up"), Party(WOOD)

    def with_row(place, value):
        return edited(good, lambda body: body["schools"][0]["days"][0].__setitem__(place, value))

    def with_school(**values):
        return edited(good, lambda body: body["schools"][0].update(values))

    def with_terms(**values):
        return edited(setup, lambda body: body["terms"].update(values))

    row = json.loads(good)["schools"][0]["days"][0]
    cases = [
        (hill, good[:-40], "damaged"),
        (hill, good.replace(b",200,", b",900,"), "damaged"),
        (hill, with_row(3, -1), "damaged"),
        (hill, with_school(name="a\0b"), "damaged"),
        (hill, b"", "not a contest’s file"),
        (hill, b"Name,Class\nAda,Oak\n", "not a contest’s file"),
        (hill, b'{"format": 1}', "not a contest’s file"),
        (hill, b"PK\x03\x04\xff\xfe", "not a contest’s file"),
        (hill, b'{"a":' * 100_000, "not a contest’s file"),
        (hill, good.ljust(file_format.LARGEST_BYTES + 1), "at most 10 MB"),
        (hill, edited(good, lambda body: body.update(format=2)), "newer oyclass"),
        (hill, (SAMPLES / "totals.json").read_bytes(), "for another contest"),
        (hill, hill.file(), "your own school’s file"),
        (hill, setup, "your own school’s file"),
        (hill, edited(good, lambda body: body.update(first_day="2027-02-01")), "no contest for"),
        (hill, with_row(0, "2027-01-03"), "not one of the contest’s days"),
        (hill, with_row(0, "2027-01-08"), "has not come yet"),
        (hill, with_row(3, 4 * 400 + 1), "more stars than the daily cap"),
        (hill, with_row(2, 5), "do not add up"),
        (hill, with_school(days=[row, row]), "a class’s day twice"),
        (hill, with_school(state="final"), "has not ended"),
        (hill, with_school(counted_at="2030-01-01T00:00:00Z"), "in the future"),
        (stranger, with_terms(daily_cap=5000), "cannot be set up"),
        (stranger, with_terms(last_day="2026-01-01"), "cannot end before it starts"),
        (stranger, with_terms(repeat="hourly"), "cannot be set up"),
        (stranger, with_terms(skills=["calculus"]), "newer oyclass"),
        (stranger, with_terms(first_day="2020-01-06", last_day="2020-01-10"), "has ended"),
    ]
    before = everything_stored()
    for party, data, reason in cases:
        assert reason in party.loads(data).notices, data[:2000]
    for party, data, reason in ((hill, good, "organiser"), (stranger, setup, "administrator")):
        head, party.client = party.client, client_for(make_staff(party.school))
        assert reason in party.loads(data).notices
        party.client = head
    passing = dict.fromkeys(("Staff", "AuditEntry"))
    assert everything_stored() | passing == before | passing
    assert "Loaded" in hill.loads(good.ljust(file_format.LARGEST_BYTES)).notices


def test_a_host_with_too_much_to_pass_on_sends_its_own(monkeypatch):
    hill, lake, wood = by_files(HILL, LAKE, WOOD)
    earn(hill.oak, 100)
    earn(lake.oak, 50)
    hill.loads(lake.file())
    monkeypatch.setattr(file_format, "LARGEST_BYTES", len(hill.file()) - 1)
    wood.loads(hill.file())
    assert wood.standings() == [(HILL, 100, 1), (LAKE, 0, None), (WOOD, 0, None)]
