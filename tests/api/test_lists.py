"""The API's lists: their contents, their paging, and keeping a copy up to date."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from competitions.api import progress
from competitions.contests.running import run_contests
from competitions.matches.models import Attempt
from competitions.matches.results import set_aside, store_results
from competitions.office.merging import merge
from competitions.privacy.erasure import erase
from competitions.roster.models import Enrolment
from competitions.skills.items import BLOCKED, NOT_KNOWN, STRETCH
from tests.api.test_access import SCOPES, busy_school
from tests.support.api import refusal
from tests.support.contest import earn, make_contest
from tests.support.cup import Cup, slot
from tests.support.office import export, pupils_of, rows
from tests.support.record import attempt, record, spelled
from tests.support.school import add_pupils, make_class, pair_ids

SUNDAY_NIGHT = datetime(2026, 3, 1, 21, 30, tzinfo=UTC)
"""In Sydney it is Monday 2 March, at 08:30."""
DAYS = [date(2026, 3, day) for day in (2, 3, 4)]


@pytest.fixture
def classes(school, school_class, teacher):
    """Two classes' games on three days, with every kind of answer that is counted differently."""
    school.time_zone = "Australia/Sydney"
    school.save()
    both = [school_class, make_class(teacher, 4, "Ash")]
    for later in range(3):
        for ours in both:
            answers = [
                *(attempt(0, ms=1000 * n + 70 * later) for n in range(1, 4 + later)),
                *(attempt(0, False), attempt(1, operations="+*"), attempt(1, hinted=True)),
                *(spelled(0, "cake"), spelled(1, "caek", False)),
                *(attempt(1, n % 2 == 0, 9000, round=7 + n) for n in range(4)),
            ]
            record(ours, pair_ids(ours)[:2], (1, 2), answers, SUNDAY_NIGHT + timedelta(later))
    Attempt.objects.filter(round=7).update(game="fact-check")
    Attempt.objects.filter(round=8).update(game="fact-check", reason=NOT_KNOWN, shared=False)
    Attempt.objects.filter(round=9, day=DAYS[0]).update(slip=STRETCH)
    Attempt.objects.filter(round=9, day=DAYS[1]).update(slip=BLOCKED)
    Attempt.objects.filter(round=10, day=DAYS[0]).update(voided=True)
    return both


def as_exported(items, exported):
    """Returns the API's items and the export's rows as sorted text, ready to compare."""

    def text(value):
        return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)

    assert exported
    names = list(exported[0])
    return (
        sorted([text(each[name]) for name in names] for each in items),
        sorted([each[name].removesuffix(".0") for name in names] for each in exported),
    )


def test_results_are_the_exports_by_the_schools_own_days(script, classes, office):
    items = script.items("results", limit=5)
    assert items[0]["time"] == "2026-03-02T08:30:00+11:00"
    local = [each | {"time": each["time"][:19].replace("T", " ")} for each in items]
    ours, exported = as_exported(local, rows(export(office, "results")))
    assert ours == exported
    assert script.items("results", to="2026-03-01") == []
    assert script.items("results", to="2026-03-02") == items[:8]
    assert script.items("results", **{"from": "2026-03-04"}) == items[16:]
    assert script.items("results", class_id=classes[1].pk, to="2026-03-02") == items[4:8]
    assert len(script.items("results", pupil_id=items[0]["pupil_id"])) == 3


def test_progress_is_the_exports_day_by_day_and_in_total(script, classes, office):
    daily = script.items("progress")
    for day in map(str, DAYS):
        theirs = [each for each in daily if each["day"] == day]
        assert script.items("progress", to=day, **{"from": day}) == theirs
        file = rows(export(office, "progress", first=day, last=day))
        ours, exported = as_exported(theirs, file)
        assert ours == exported
    first = pair_ids(classes[0])[0][0]
    line = script.items("progress", pupil_id=first)[0]
    assert [line[n] for n in ("answers", "right", "percent", "median_seconds")] == [4, 3, 75, 2]
    totals = [e for c in classes for e in script.items(f"classes/{c.pk}/progress", limit=7)]
    ours, exported = as_exported(totals, rows(export(office, "progress")))
    assert ours == exported


@pytest.mark.parametrize(("limit", "at_once"), [(7, 4000), (1000, 3), (11, 30)])
def test_progress_is_the_same_however_it_is_cut_up(script, classes, monkeypatch, limit, at_once):
    whole = script.items("progress")
    monkeypatch.setattr(progress, "_AT_ONCE", at_once)
    assert script.items("progress", limit=limit) == whole
    assert len(whole) == 2 * 3 * (2 * 3 + 2 * 4)


def test_pages_do_not_shift_when_rows_come_and_go(script, school, school_class):
    were = [each.pk for each in pupils_of(school_class)]
    first = script.get("pupils", limit=4).json()
    erase(pupils_of(school_class)[0], school)
    (newcomer,) = add_pupils(school_class, ["Aaron Aardvark"])
    second = script.client.get(first["next"]).json()
    third = script.client.get(second["next"]).json()
    assert [e["id"] for p in (first, second, third) for e in p["items"]] == [*were, newcomer.pk]
    assert third["next"] is None
    assert script.get("pupils", limit=8).json()["next"] is None


def test_pupils_and_classes_by_who_was_in_them(script, school_class, teacher):
    make_class(teacher, 2, "Ash")
    leaver, *rest = pupils_of(school_class)
    school_class.enrolments.update(joined_on=DAYS[0])
    Enrolment.objects.filter(pupil=leaver).update(left_on=DAYS[1])
    listed = script.items("pupils")
    assert (len(listed), listed[0]["classes"], listed[1]["classes"]) == (10, [], ["Oak"])
    assert listed[0]["enrolments"] == [
        {
            "class_id": school_class.pk,
            "class": "Oak",
            "joined_on": "2026-03-02",
            "left_on": "2026-03-03",
        }
    ]
    assert script.items("pupils", class_id=school_class.pk) == listed[1 : 1 + len(rest)]
    assert script.items("pupils", to=DAYS[0]) == listed[:8]
    assert script.items("pupils", to=DAYS[2], **{"from": DAYS[2]}) == listed[1:8]
    assert [each["name"] for each in script.items("classes", to=DAYS[0])] == ["Oak"]


def test_a_copy_learns_of_corrections_merges_and_erasures(
    script, school, school_class, administrator
):
    one, two, _three, spare = pair_ids(school_class)
    match, dropped = (record(school_class, [one, two], (1, 2), [attempt(0)]) for _ in range(2))
    before = script.items("results")
    seats = list(match.seats.order_by("index").values_list("pk", flat=True))
    store_results(match.pk, {seats[0]: (2, 0), seats[1]: (1, 5)}, SUNDAY_NIGHT, administrator)
    set_aside(dropped)
    after = script.items("results")
    assert {e["pupil_id"]: e["place"] for e in after} == dict(
        zip(one + two, (2, 2, 1, 1), strict=True)
    )
    assert (len(after), min(e["id"] for e in after) > before[-1]["id"]) == (4, True)

    kept, duplicate, erased = (school.pupils.get(pk=pk) for pk in (spare[0], one[0], one[1]))
    merge(kept, duplicate, administrator)
    erase(erased, administrator)
    pupils = {each["id"]: each for each in script.items("pupils")}
    assert pupils.keys().isdisjoint(one)
    assert pupils[kept.pk]["merged_uids"] == [str(duplicate.uid)]
    gone = {"id": erased.pk, "uid": str(erased.uid), "erased_on": str(school.today())}
    assert (script.items("erasures"), script.items("erasures", to="2020-01-01")) == ([gone], [])
    assert {each["pupil_id"] for each in script.items("results")} == {kept.pk, *two}
    assert {each["pupil_id"] for each in script.items("progress")} == {kept.pk}


def test_tournaments_and_their_standings(script, school, school_class, teacher):
    later = school.today() + timedelta(days=9)
    planned = Cup(teacher, [school_class], name="Later Cup", **slot(later))
    cup = Cup(teacher, [school_class])
    for _round in range(3):
        cup.on_paper()
    listed = script.items("tournaments")
    assert [(each["id"], each["status"], each["first_day"]) for each in listed] == [
        (planned.pk, "planned", str(later)),
        (cup.pk, "finished", str(school.today())),
    ]
    assert script.items("tournaments", to=school.today()) == listed[1:]
    assert script.items("tournaments", **{"from": later}) == listed[:1]
    assert {e["place"] for e in script.items(f"tournaments/{planned.pk}/standings")} == {None}
    # `on_paper` lets the better seed win every game.
    standings = {e["id"]: e for e in script.items(f"tournaments/{cup.pk}/standings", limit=3)}
    assert [standings[cup.seeds[seed]]["place"] for seed in (1, 2, 3, 4)] == [1, 2, 3, 4]
    assert {each["played"] for each in standings.values()} == {3}


def test_contests_are_the_exports(script, school, school_class, teacher, office):
    ash = make_class(teacher, 4, "Ash")
    contest = make_contest(school)
    earn(school_class, 30)
    earn(ash, 50)
    run_contests()
    (listed,) = script.items("contests", to=school.today())
    about = listed | {"contest_id": listed["id"], "contest": listed["name"]}
    sides = script.items(f"contests/{contest.pk}/standings", limit=1)
    items = [about | each | {"winner": int(each["winner"])} for each in sides]
    ours, exported = as_exported(items, rows(export(office, "contests")))
    assert ours == exported
    assert {each["side"]: each["place"] for each in sides} == {"Ash": 1, "Oak": 2}
    assert script.items("contests", **{"from": school.today() + timedelta(5)}) == []


def test_rows_have_the_described_keys_and_no_list_asks_more_for_more_rows(
    script, school_class, teacher
):
    paths = {r: p for r, p in busy_school(school_class, teacher).items() if SCOPES[r] != "roster"}
    document = script.get("openapi.json").json()
    schemas = document["components"]["schemas"]
    script.get("contests")
    for route, path in paths.items():
        described = document["paths"]["/api/v1/" + route.replace("<int:", "{").replace(">", "}")]
        page = described["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        row = schemas[page["$ref"].split("/")[-1].removesuffix("Page")]
        asked = []
        for limit in (1, 1000):
            with CaptureQueriesContext(connection) as queries:
                items = script.get(path, limit=limit).json()["items"]
            asked.append(len(queries))
        assert set(items[0]) == set(row["properties"]) == set(row["required"]), route
        # `progress` may need two more queries: it reads further subjects and classes to fill a
        # page.
        assert asked[1] <= asked[0] + 2 * (route == "progress"), route


@pytest.mark.parametrize(
    ("query", "option"),
    [
        ({"limit": 1001}, "limit"),
        ({"limit": 0}, "limit"),
        ({"limit": [1, 2]}, "limit"),
        ({"after": "x"}, "after"),
        ({"from": "01/03/2026"}, "from"),
        ({"to": "2026-02-30"}, "to"),
        ({"to": "86400"}, "to"),
        ({"from": "2026-03-02", "to": "2026-03-01"}, "from"),
        ({"class_id": 10**30}, "class_id"),
        ({"class": 1}, "class_id"),
    ],
)
def test_a_wrong_parameter_is_named(script, query, option):
    assert refusal(script.get("results", **query)) == (422, "invalid", option)
