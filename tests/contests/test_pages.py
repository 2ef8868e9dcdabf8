"""Setting a contest up, following it, changing it and printing its certificates, as a teacher."""

from datetime import UTC, date, datetime, time

import pytest
from icalendar import Calendar

from competitions.contests.between.membership import invite_by_file
from competitions.contests.creating import call_off
from competitions.contests.models import Contest
from competitions.matches.models import Match
from competitions.roster.models import Enrolment, Pupil, SchoolClass, Teaching
from tests.support.contest import earn, make_contest, make_houses, pass_days, pupils_of, scores
from tests.support.office import client_for, rows
from tests.support.school import (
    add_pupils,
    make_class,
    make_staff,
    pair_ids,
    put_on_tablets,
)
from tests.support.tabs import Tab

MONDAY = date(2031, 3, 3)
START = "Start the contest"


@pytest.fixture(autouse=True)
def _on_monday(clock):
    clock.now = datetime(2031, 3, 3, 12, tzinfo=UTC)


@pytest.fixture
def neighbour(school):
    return make_staff(school)


@pytest.fixture
def elm(neighbour):
    return make_class(neighbour, 4, "Elm")


@pytest.fixture
def contest(school, teacher, school_class, elm):
    return make_contest(school, classes=[school_class, elm], organiser=teacher, best_days=2)


def opened(staff, path):
    return Tab(client_for(staff), path)


def page_of(staff, contest, ending=""):
    return opened(staff, f"/contests/{contest.pk}/{ending}")


def words(tab, selector="main"):
    return [" ".join(each.get_text(" ").split()) for each in tab.page.select(selector)]


def why(staff, contest, name):
    scores(contest)
    return page_of(staff, contest, f"why/{contest.sides.get(name=name).pk}/")


@pytest.mark.parametrize(
    ("kind", "between", "last_day", "repeat", "counts"),
    [
        ("house-week", "houses", 7, "never", "Every game"),
        ("class-against-class", "classes", 7, "never", "Every game"),
        ("times-table-month", "classes", 31, "never", "Only times tables"),
        ("spelling-league", "classes", 7, "weekly", "Only spelling"),
    ],
)
def test_each_kind_starts_with_nothing_typed(
    administrator, school, school_class, elm, kind, between, last_day, repeat, counts
):
    make_houses(school)
    page = opened(administrator, f"/contests/new/?kind={kind}").press(START)
    made = Contest.objects.get()
    assert (made.between, made.last_day.day, made.repeat) == (between, last_day, repeat)
    assert (made.whole_school, made.status, made.sides.count()) == (True, "open", 2)
    assert counts in words(page)[0]


def test_the_form_says_what_is_missing(teacher, administrator, school, school_class):
    houses = "/contests/new/?kind=house-week"
    assert "Ask a coordinator" in opened(teacher, houses).notices
    assert opened(administrator, houses).page.select(".notice a")[0]["href"] == "/school/houses/"
    assert "Only one class has pupils" in opened(teacher, "/contests/new/").notices
    assert opened(teacher, "/contests/new/?kind=spelling-league").value("between") == ["teams"]
    school_class.teams.update(disbanded_on=MONDAY)
    assert "two teams" in opened(teacher, "/contests/new/?kind=spelling-league").notices
    refused = opened(teacher, houses).press(START, {"name": "Spring"})
    assert (refused.value("name"), Contest.objects.count()) == (["Spring"], 0)
    assert "a class with pupils first" in words(opened(make_staff(school), houses))[0]
    make_houses(school)
    add_pupils(school_class, ["New Child"])
    assert "1 child has no house" in opened(teacher, houses).notices
    assert "1 child has no house" in opened(teacher, houses).press(START).notices


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"last_day": "2031-03-02", "first_day": "2031-03-01"}, "That day has passed"),
        ({"first_day": "2031-03-08"}, "cannot end before it starts"),
        ({"first_day": "0001-01-01"}, "at most 366 days"),
        ({"first_day": "9999-12-31", "last_day": "9999-12-31"}, "Check the year"),
        ({"last_day": "soon"}, "Choose a day"),
        ({"last_day": "2031-03-10", "repeat": "weekly"}, "start again before"),
        ({"from_time": "15:00", "until_time": "09:00"}, "hours must end after"),
        ({"daily_cap": "2001"}, "2000"),
        ({"best_days": "0"}, "greater than or equal to 1"),
        ({"subject": "spelling", "skills": "times-7"}, "skills of the contest’s subject"),
    ],
)
def test_bad_input_is_named_and_kept(administrator, school_class, elm, typed, problem):
    page = opened(administrator, "/contests/new/").press(START, typed)
    assert problem in " ".join(words(page, ".errorlist, .problem"))
    assert {name: page.value(name)[0] for name in typed} == typed
    assert not Contest.objects.exists()


def test_a_teacher_challenges_next_door_who_may_say_no(
    school, teacher, neighbour, school_class, elm
):
    make_houses(school)
    ash = make_class(make_staff(school), 2, "Ash")
    form, rivals = opened(teacher, "/contests/new/"), {"rivals": [elm.pk, ash.pk]}
    assert "Tick a class to challenge" in words(form.press(START))[0]
    assert "of your own" in words(form.press(START, rivals | {"entered": None}))[0]
    assert "only when classes" in words(form.press(START, rivals | {"between": "houses"}))[0]
    form.press(START, {"entered": elm.pk})
    assert not Contest.objects.exists()
    form.press(START, rivals)
    made = Contest.objects.get()
    earn(elm, 30)
    assert scores(made) == {"Elm": 30, "Ash": 0, "Oak": 0}
    told = opened(neighbour, f"/classes/{elm.pk}/").notices
    assert "Class against class · Ends on Friday" in told
    assert f"{teacher.name} has challenged your class" in told
    assert "challenged" not in opened(teacher, f"/classes/{school_class.pk}/").notices
    theirs = page_of(neighbour, made)
    assert words(theirs)[0].index("Take Elm out") < words(theirs)[0].index("Standings")
    assert not theirs.page.select("details [name=leave]")
    theirs.press("Take Elm out")
    assert scores(made) == {"Ash": 0, "Oak": 0}
    assert "Class against" not in opened(neighbour, f"/classes/{elm.pk}/").notices
    page_of(ash.teachings.get().staff, made).press("Take Ash out")
    assert Contest.objects.get().status == "cancelled"


def test_a_contest_between_schools_goes_on_to_inviting_and_then_keeps_its_terms(
    administrator, school_class
):
    page = opened(administrator, "/contests/new/").press(START, {"between": "schools"})
    made = Contest.objects.get()
    assert page.path == f"/contests/{made.pk}/schools/"
    stale = page_of(administrator, made, "change/")
    invite_by_file(made, ["Lake School"], administrator)
    assert [
        each["value"] for each in page_of(administrator, made, "change/").page("button", value=True)
    ] == ["call-off"]
    for button in ("Save", "Yes, end it", "Yes, delete it"):
        assert stale.press(button, {"daily_cap": "50"} if button == "Save" else {}).page.select(
            ".problem"
        )
    assert list(Contest.objects.values_list("status", "daily_cap")) == [("open", 800)]


def test_outside_its_hours_a_teacher_is_told(school, teacher, school_class, elm):
    page = page_of(teacher, make_contest(school, from_time=time(9), until_time=time(11)))
    assert "Only play from 9 a.m. until 11 a.m. counts." in words(page)[0]
    assert "outside the contest’s hours" in page.press("Play a game that counts: Oak").notices


def test_a_child_gets_the_better_of_two_teams_places(school, teacher, school_class, clock):
    made = make_contest(school, classes=[school_class], between="teams")
    winners, losers = school_class.teams.filter(disbanded_on=None)
    mover = winners.memberships.first()
    earn(school_class, 90, pupils=[mover.pupil])
    winners.memberships.filter(pk=mover.pk).update(left_on=MONDAY)
    pass_days(clock, 1)
    losers.memberships.create(pupil=mover.pupil, joined_on=school.today())
    earn(school_class, 10, pupils=[mover.pupil, losers.memberships.first().pupil])
    pass_days(clock, 5)
    page = page_of(teacher, made, f"certificates/?class={school_class.pk}")
    given = dict(zip(words(page, ".awarded bdi"), words(page, ".certificate h2"), strict=True))
    assert (given.pop(mover.pupil.name), [*given.values()]) == ("Champion!", ["Well played!"])


def test_nobody_leaves_a_coordinators_contest(school, administrator, neighbour, school_class, elm):
    made = make_contest(school, classes=[school_class, elm], organiser=administrator)
    client_for(neighbour).post(f"/contests/{made.pk}/classes/{elm.pk}/", {"leave": ""})
    assert (made.classes.count(), Contest.objects.get().status) == (2, "open")


def test_the_working_can_be_checked_by_hand(teacher, school_class, contest, clock):
    # In a class of eight: a capped child and a short go; two children, divided by four; a poor day.
    for stars in ([500, 100, 100, 101, 5], [90, 70], [10] * 8):
        earn(school_class, stars)
        pass_days(clock, 1)
    page = why(teacher, contest, "Oak")
    assert words(page, ".sum") == ["701 ÷ 4 ≈ 175", "160 ÷ 4 = 40", "175 + 40 = 215"]
    best, second, _total, spare = words(page, ".working > div")
    assert "Monday" in best
    assert "1 reached the day’s limit of 400. 1 more had only a short go" in best
    assert "too few children, so the stars are shared among 4" in second
    assert "Wednesday, March 5 · 8 children played. Stars earned: 80." in spare
    now = page_of(teacher, contest)
    assert words(now, ".contest-next > div") == ["2 days left Yet to play: Elm"]
    assert words(now, ".contest-next li > span") == [
        "Oak It has played enough days. A better day would still raise the score."
    ]
    earn(school_class, 10)
    played_today = page_of(teacher, contest)
    assert words(played_today, "main .primary") == ["Play a game that counts : Oak"]


def test_a_houses_only_child_in_another_class_has_no_figure(school, teacher, school_class, elm):
    make_houses(school)
    made = make_contest(school, "house-week")
    earn(school_class, 40)
    earn(elm, [57])
    assert words(why(teacher, made, "Red"), ".working li") == [
        "Elm · Monday, March 3",
        "Oak · Monday, March 3 · 4 children played. Stars earned: 160.",
    ]


@pytest.mark.parametrize(
    ("kind", "grade", "game", "skills"),
    [
        ("times-table-month", "K", "Educator Bonus", "times-2,times-5,times-10"),
        ("times-table-month", "5", "Educator Bonus", ",".join(f"times-{n}" for n in range(2, 13))),
        ("spelling-league", "2", "Spelling Bonus", ""),
    ],
)
def test_one_tap_gets_a_game_that_counts_ready(
    school, teacher, school_class, elm, kind, grade, game, skills
):
    SchoolClass.objects.update(grade=grade)
    page = page_of(teacher, make_contest(school, kind))
    assert game in words(page, ".columns")[0]
    assert "Yo Yo" not in words(page, ".columns")[0]
    lesson = page.press(page.page.select_one(".contest-next button"))
    put_on_tablets(school_class.lessons.get(), pair_ids(school_class))
    lesson.press(f"Start {game}")
    assert Match.objects.get().options["skills"] == skills


def test_scoring_changes_only_until_someone_has_played(teacher, school_class, elm, contest):
    page_of(teacher, contest, "change/").press("Save", {"daily_cap": "50"})
    stale = page_of(teacher, contest, "change/")
    earn(elm, 80)
    assert scores(contest)["Elm"] == 50
    assert "can no longer be changed" in stale.press("Save", {"daily_cap": "90"}).notices
    assert "is kept" in stale.press("Yes, delete it").notices
    form = page_of(teacher, contest, "change/")
    ash = make_class(make_staff(teacher.school), 2, "Ash")
    assert "Elm has played" in words(form.press("Save", {"rivals": ash.pk}))[0]
    form.press("Save", {"name": "Big", "last_day": "2031-03-09", "rivals": [elm.pk, ash.pk]})
    assert scores(contest) == {"Elm": 50, "Ash": 0, "Oak": 0}
    assert (contest.name, contest.last_day.day, contest.daily_cap) == ("Big", 9, 50)


def test_ending_early_keeps_the_next_weeks_length_and_a_stale_page_stops_the_repeats(
    school, teacher, school_class, elm
):
    first = make_contest(school, organiser=teacher, repeat="weekly")
    earn(elm, 80)
    form = page_of(teacher, first, "change/")
    assert words(form.press("Yes, end it"), ".champions p") == ["🏆 Elm"]
    assert "is over" in form.press("Yes, call it off").notices
    form.press("Yes, stop repeating")
    assert list(Contest.objects.values_list("first_day__day", "last_day__day", "repeat")) == [
        (10, 14, "never"),
        (3, 3, "weekly"),
    ]
    listed = opened(teacher, "/contests/")
    assert [each.split(" Open ")[1] for each in words(listed, ".class-list li")[:2]] == [
        "Starts on Monday, March 10",
        "🏆 📚 Elm",
    ]
    page_of(teacher, first.next_window, "change/").press("Yes, delete it")
    assert Contest.objects.get() == first


def test_certificates_name_neither_last_place_nor_another_teachers_child(
    school, teacher, school_class, elm, clock
):
    ash, yew = (make_class(teacher, 2, name) for name in ("Ash", "Yew"))
    made = make_contest(school)
    first, _second, third, *_rest = pupils_of(school_class)
    Pupil.objects.filter(pk=first.pk).update(never_display=True)
    earn(school_class, [40, 40])
    earn(school_class, 0, pupils=[third], correct=False)
    earn(school_class, 90, pupils=pupils_of(school_class)[3:4], at_home=True)
    earn(elm, 50)
    earn(ash, 5)
    assert not page_of(teacher, made, "certificates/").page.select(".certificate")
    pass_days(clock, 5)
    sides = page_of(teacher, made, "certificates/")
    assert words(sides, ".certificate h2") == ["Champion!", "Second place!", "Well played!"]
    assert words(sides, ".awarded bdi") == ["Elm", "Oak", "Ash"]
    ours = page_of(teacher, made, f"certificates/?class={school_class.pk}")
    assert words(ours, ".certificate h2") == ["Second place!"] * 3
    assert words(ours, ".awarded bdi") == ["Given001 Family001", "Given002 Family002"]
    assert "Given000" not in ours.response.text
    assert "Given003" in ours.notices
    assert not page_of(teacher, made, f"certificates/?class={yew.pk}").page.select(".certificate")
    Teaching.objects.filter(staff=teacher, school_class=ash).delete()
    for other in (elm, ash):
        assert page_of(teacher, made, f"certificates/?class={other.pk}").response.status_code == 404


def test_a_child_who_has_moved_gets_one_certificate(teacher, school_class, elm, contest, clock):
    outside, inside, idle = pupils_of(school_class)[:3]
    ash = make_class(teacher, 0, "Ash")
    earn(school_class, 40, pupils=[outside, inside])
    for pupil, to in ((outside, ash), (inside, elm), (idle, ash)):
        pupil.enrolments.update(left_on=MONDAY)
        Enrolment.objects.create(pupil=pupil, school_class=to, joined_on=MONDAY)
    pass_days(clock, 5)
    for ours, child in ((elm, inside), (school_class, outside)):
        page = page_of(ours.teachings.get().staff, contest, f"certificates/?class={ours.pk}")
        assert words(page, ".awarded bdi") == [child.name]
    assert idle.name not in page.response.text


def test_export_has_this_contest_alone(school, teacher, school_class, contest):
    make_contest(school, name="On the same days")
    earn(school_class, 40)
    scores(contest)
    link = page_of(teacher, contest).page.find("a", string="Export")
    found = rows(client_for(teacher).get(link["href"]).content)
    assert [(row["contest"], row["side"], row["score"]) for row in found] == [
        ("Class against class", "Oak", "40"),
        ("Class against class", "Elm", "0"),
    ]


def test_only_those_who_tried_what_counts_get_one(school, teacher, school_class, elm, clock):
    made = make_contest(school, "times-table-month", from_time=time(9), until_time=time(15))
    tables, adding, late = ([each] for each in pupils_of(school_class)[:3])
    earn(school_class, 40, pupils=tables, item="3 * 4")
    earn(school_class, 40, pupils=adding, item="3 + 4")
    earn(school_class, 40, pupils=late, item="3 * 4", hour=15)
    pass_days(clock, 5)
    page = page_of(teacher, made, f"certificates/?class={school_class.pk}")
    assert words(page, ".awarded bdi") == [tables[0].name]


def test_one_that_is_called_off_has_no_places(teacher, school_class, contest):
    earn(school_class, 40)
    scores(contest)
    page = page_of(teacher, contest, "change/").press("Yes, call it off")
    assert words(page, ".champions h2") == ["It was called off, so there is no winner."]
    assert words(page_of(teacher, contest, "certificates/"), ".certificate h2") == ["Well played!"]


def test_it_is_on_the_calendar_and_in_its_file_until_called_off(teacher, contest):
    def events():
        file = client_for(teacher).get("/calendar.ics").content
        return Calendar.from_ical(file).walk("VEVENT")

    assert words(opened(teacher, "/calendar/"), ".stretch") == ["Class against class"] * 5
    (before,) = events()
    assert (before.start, before.end) == (MONDAY, date(2031, 3, 8))
    page_of(teacher, contest, "change/").press("Save", {"last_day": "2031-03-06"})
    (after,) = events()
    assert (after["UID"], after.end) == (before["UID"], date(2031, 3, 7))
    assert after["SEQUENCE"] > before["SEQUENCE"]
    call_off(contest)
    assert events() == []
