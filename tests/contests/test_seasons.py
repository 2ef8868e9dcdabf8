"""Seasons, through their pages."""

import csv
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from competitions.contests.creating import call_off
from competitions.contests.seasons import creating
from competitions.contests.seasons.models import Season
from competitions.contests.seasons.standings import table_of
from competitions.privacy.erasure import erase
from competitions.reports.models import Display
from competitions.tasks import run_tournaments
from tests.support.contest import earn, make_contest, make_houses, pass_days, pupils_of
from tests.support.cup import Cup
from tests.support.office import client_for
from tests.support.school import make_class
from tests.tournaments.test_credit import children, correct, play_out


def words(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").get_text(" ").split())


def start(office, school, sides="houses", days=20, **more):
    first = school.today()
    form = {"name": "The Cup", "sides": sides, "show_standings": "on"}
    form |= {"first_day": first, "last_day": first + timedelta(days - 1)}
    response = office.post("/seasons/new/", form | more)
    return Season.objects.latest("pk") if response.status_code == 302 else response


def standing(season):
    season.refresh_from_db()
    return {who.name: total.points for who, total in table_of(season).lines}


def hall(client, school):
    Display.objects.get_or_create(school=school, link="hall")
    return " ".join(words(client.get(f"/hall/hall/?turn={n}")) for n in range(4))


@pytest.fixture
def classes(teacher):
    return [make_class(teacher, 2, name) for name in ("Ash", "Elm")]


def cup_of_pairs(administrator, classes, houses):
    """Seed 1 wins it, and its children are in the first house."""
    cup = Cup(administrator, classes)
    for seed, house in enumerate(houses, 1):
        house.school.pupils.filter(pk__in=[e.pk for e in children(cup, seed)]).update(house=house)
    play_out(cup)
    return cup


def test_every_window_counts_and_the_champion_is_crowned_after_the_last_day(
    office, client, school, classes, clock
):
    ash, elm = classes
    season = start(office, school, "classes")
    make_contest(school, repeat="weekly")
    call_off(make_contest(school, name="Rained off"))
    for winner, other in ((ash, elm), (elm, ash), (ash, elm)):
        assert "Champion" not in words(office.get(f"/seasons/{season.pk}/"))
        assert "played in" not in office.get(f"/seasons/{season.pk}/certificates/").text
        earn(winner, 50)
        earn(other, 20)
        pass_days(clock, 7)
        office.force_login(season.organiser)
    assert standing(season) == {"Ash": 210, "Elm": 120}
    page = words(office.get(f"/seasons/{season.pk}/"))
    assert "Champion! 📚 Ash" in page
    assert "210 from 3 events" in page
    assert "called off, and gives no points" in page
    printed = words(office.get(f"/seasons/{season.pk}/certificates/"))
    assert "Champion! 📚 Ash" in printed
    assert "Well played! 📚 Elm" in printed
    assert "Champion! Ash 1 Ash 📚 👑 210" in hall(client, school)
    assert "120" not in hall(client, school)
    pass_days(clock, 8)
    assert "The Cup" not in hall(client, school)


def test_a_tournament_of_pairs_goes_to_the_houses_of_the_day_and_follows_a_correction(
    office, administrator, school, classes, clock
):
    red, blue = make_houses(school)
    season = start(office, school, days=1)
    cup = cup_of_pairs(administrator, classes, [red, blue])
    assert standing(season) == {"Red": 100, "Blue": 10}
    school.pupils.update(house=red)
    clock.go(days=2)
    for fixture in cup.fixtures():
        correct(cup, fixture, [2, 1])
    assert standing(season) == {"Blue": 100, "Red": 10}
    assert [each.name for each in table_of(season).champions] == ["Blue"]


def test_erasing_a_child_changes_no_points_and_takes_their_name_out(
    office, administrator, school, classes
):
    cup = cup_of_pairs(administrator, classes, make_houses(school))
    winners = children(cup, 1)
    season = start(office, school, name=f"The {winners[0].name} Cup")
    name = winners[0].name
    for each in winners:
        erase(each, administrator)
    assert standing(season) == {"Red": 100, "Blue": 10}
    assert name not in season.name


def test_an_event_can_be_left_out_and_one_classs_own_counts_only_if_asked(
    office, administrator, teacher, school
):
    oak = make_class(teacher, 4)
    houses = make_houses(school)
    season = start(office, school)
    key = f"tournament-{cup_of_pairs(administrator, [oak], houses).row.series}"
    change = f"/seasons/{season.pk}/change/"
    assert standing(season) == {}
    office.post(change, {"count": key})
    assert standing(season) == {"Red": 100, "Blue": 10}
    office.post(change, {"leave-out": key})
    assert standing(season) == {}
    assert "no longer part" in office.post(change, {"count": "other"}, follow=True).text


def test_age_bands_have_one_overall_winner(client, teacher, school):
    classes = [make_class(teacher, 2, name) for name in ("Ash", "Elm", "Fir", "Oak")]
    school.classes.filter(name__in=["Fir", "Oak"]).update(grade="5")
    red, blue = make_houses(school)
    first = Cup(teacher, classes, bands="each")
    assert "Overall winner" in first.page()
    first.post("overall/")
    first.post("overall/")
    (season,) = Season.objects.all()
    for band in school.tournaments.order_by("pk"):
        assert table_of(season).champions == []
        cup = Cup.of(teacher, band)
        for seed, house in ((1, red), (2, blue)):
            school.pupils.filter(pk__in=[e.pk for e in children(cup, seed)]).update(house=house)
        play_out(cup)
        run_tournaments()
    assert standing(season) == {"Red": 200, "Blue": 20}
    assert "Champion! Red" in hall(client, school)
    school.tournaments.filter(pk=first.pk).update(show_standings=False)
    assert "Points from" not in hall(client, school)


def test_a_contest_of_teams_goes_to_their_classes(office, teacher, school, clock):
    season = start(office, school, "classes")
    for name, stars in (("Ash", [90, 10]), ("Elm", [50, 40]), ("Fir", [30, 20])):
        ours = make_class(teacher, 2, name)
        for pupil in pupils_of(ours):
            team = ours.teams.create(name=pupil.given, mascot="fox", colour="red")
            team.memberships.create(pupil=pupil, joined_on=school.today())
        earn(ours, stars)
    make_contest(school, days=1, between="teams")
    pass_days(clock, 1)
    # The six places are worth 100, 82, 64, 46, 28 and 10, so the means are 55, 73 and 37.
    assert standing(season) == {"Elm": 100, "Ash": 55, "Fir": 10}


def test_bands_of_one_class_each_need_houses(teacher, school):
    classes = [make_class(teacher, 4, name) for name in ("Ash", "Elm")]
    school.classes.filter(name="Elm").update(grade="5")
    assert "needs houses" in Cup(teacher, classes, bands="each").post("overall/").text
    assert not Season.objects.exists()


def test_the_download_adds_up_and_keeps_text_as_text(office, teacher, school, classes, clock):
    ash, elm = classes
    fir = make_class(teacher, 2, "=1+1")
    season = start(office, school, "classes")
    make_contest(school, days=1)
    make_contest(school, days=1, classes=classes)
    for ours, stars in ((fir, 60), (ash, 40), (elm, 20)):
        earn(ours, stars)
    pass_days(clock, 1)
    text = office.get(f"/seasons/{season.pk}/download/").content.decode("utf-8-sig")
    rows = [(e["side"], e["points"]) for e in csv.DictReader(text.splitlines())]
    # The allowance is (100 + 2 * 55) / 3.
    assert rows == [
        *(("'=1+1", "100"), ("'=1+1", "70")),
        *(("Ash", "55"), ("Ash", "100"), ("Elm", "10"), ("Elm", "10")),
    ]
    assert "An allowance of 70" in office.get(f"/seasons/{season.pk}/").text
    assert office.get(f"/seasons/{season.pk}/download/?as=xlsx").content[:2] == b"PK"


def test_bad_input_is_explained_and_kept(office, teacher, school, monkeypatch):
    assert "needs two houses" in start(office, school).text
    assert "before the first" in start(office, school, "classes", days=-1).text
    refused = start(office, school, "classes", days=367, name="My long one").text
    assert "a year at most" in refused
    assert "My long one" in refused
    assert (
        "five years"
        in start(office, school, "classes", first_day="0001-01-01", last_day="0001-01-02").text
    )
    season = start(office, school, "classes", days=366)
    monkeypatch.setattr(creating, "MOST_SEASONS", 1)
    assert "at most 1 seasons" in start(office, school, "classes").text
    assert (
        client_for(teacher).post(f"/seasons/{season.pk}/change/", {"delete": ""}).status_code == 404
    )
    office.post(f"/seasons/{season.pk}/change/", {"delete": ""})
    assert not Season.objects.exists()


def test_the_order_of_certificates_does_not_tell_who_was_last(office, school, teacher, clock):
    made = [make_class(teacher, 2, name) for name in "EDCBA"]
    season = start(office, school, "classes")
    make_contest(school)
    for ours, stars in zip(made, (50, 40, 30, 20, 10), strict=True):
        earn(ours, stars)
    pass_days(clock, 30)
    office.force_login(season.organiser)
    printed = office.get(f"/seasons/{season.pk}/certificates/").context["certificates"]
    assert [who.name for who, _place in printed] == list("EDCAB")
