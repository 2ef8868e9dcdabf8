"""Setting up a tournament: its entrants, seeds and form."""

import pytest

from competitions.lessons.models import Lesson
from competitions.roster.models import Pupil, SchoolClass
from competitions.tournaments.models import Tournament
from tests.support.cup import USUAL, Cup, slot
from tests.support.record import record
from tests.support.school import make_class, make_staff, pair_ids


def with_houses(school, count=2):
    houses = [school.houses.create(name=f"H{n}", mascot="owl", colour="red") for n in range(count)]
    for place, pupil in enumerate(Pupil.objects.order_by("pk")):
        Pupil.objects.filter(pk=pupil.pk).update(house=houses[place % count])


@pytest.mark.parametrize(
    ("kind", "count"), [("pairs", 8), ("pupils", 16), ("teams", 4), ("classes", 2), ("houses", 2)]
)
def test_every_kind_of_entrant_takes_in_every_child_and_plays_to_a_champion(teacher, kind, count):
    classes = [make_class(teacher, name=name) for name in ("Ash", "Elm")]
    with_houses(teacher.school)
    cup = Cup(teacher, classes, kind=kind, format="knockout")
    assert len(cup.seeds) == count
    while cup.row.is_open:
        cup.on_paper()
    assert cup.places == {seed: seed for seed in cup.seeds}
    assert not Pupil.objects.filter(credits=None).exists()
    assert "The champion" in cup.page()


def test_each_age_band_is_a_tournament_at_its_own_level(teacher):
    classes = [make_class(teacher, 4, name=grade) for grade in "K124"]
    for each in classes:
        SchoolClass.objects.filter(pk=each.pk).update(grade=each.name)
    cup = Cup(teacher, classes, bands="twos")
    bands = [
        (each.band, each.grade, each.entrants.count()) for each in Tournament.objects.order_by("pk")
    ]
    assert bands == [("Age 5", "K", 2), ("Ages 6–7", "1", 4), ("Age 9", "4", 2)]
    assert "Ages 6–7" in cup.page()


def test_seeds_follow_recent_results(teacher, school_class):
    pairs = pair_ids(school_class)
    for _ in range(3):
        record(school_class, pairs, (3, 1, 4, 2))
    entrants = Cup(teacher, [school_class], seeding="level").row.entrants.all()
    assert [each.members.first().pupil_id for each in entrants] == [
        pairs[n][0] for n in (1, 3, 0, 2)
    ]


@pytest.mark.parametrize(
    ("form", "problem"),
    [
        ({"classes": []}, "Tick at least one class"),
        ({"name": "x" * 81}, "at most 80"),
        ({"kind": "classes"}, "needs two classes"),
        ({"kind": "houses"}, "not in two houses"),
        ({"format": "heats"}, "choose Educator Bonus"),
        ({"format": "heats", "game_0": "educator-bonus", "kind": "classes"}, "within each class"),
        ({"format": "mixer", "game_1": "donkey-oaty", "table_size": 5}, "seats at most 4"),
        ({"round_count": 31}, "less than or equal to 30"),
        (slot("2020-01-01"), "That day has passed"),
        (slot("9999-12-31"), "within two years"),
        (slot(""), "required"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_made(signed_in, school_class, form, problem):
    page = signed_in.post("/tournaments/new/", USUAL | {"classes": [school_class.pk]} | form).text
    assert problem in page
    assert not Tournament.objects.exists()


def test_more_than_a_thousand_entrants_are_refused(signed_in, teacher):
    classes = [make_class(teacher, 251, name=str(n)).pk for n in range(4)]
    page = signed_in.post("/tournaments/new/", USUAL | {"classes": classes, "kind": "pupils"})
    assert "at most 1000 entrants" in page.text


def test_a_teacher_enters_only_their_own_classes_and_a_coordinator_any(
    client, school, school_class
):
    form = USUAL | {"classes": [school_class.pk]}
    client.force_login(make_staff(school))
    assert "Select a valid choice" in client.post("/tournaments/new/", form).text
    cup = Cup(make_staff(school, "coordinator"), [school_class])
    assert cup.client.get(f"/classes/{school_class.pk}/arithmetic/").status_code == 404


def rules_form(cup, **changes):
    options = {
        f"slap-match-{k}": v for k, v in cup.row.games[0]["options"].items() if v is not False
    }
    return USUAL | {"grade": "2"} | options | changes


def test_rules_and_tie_breaks_can_change_until_the_first_draw_and_then_freeze(
    teacher, school_class
):
    cup = Cup(teacher, [school_class])
    changes = {"format": "swiss", "game_1": "tots", "tie_break_0": "mean", "tie_break_3": "cards"}
    cup.post("rules/", **rules_form(cup, **changes, round_count=2, **{"slap-match-time_limit": 3}))
    row = cup.row
    assert (row.format, row.tie_breaks, row.rounds.count()) == ("swiss", ["mean", "cards"], 2)
    assert [each["game"] for each in row.games] == ["slap-match", "tots"]
    assert row.games[0]["options"]["time_limit"] == 3
    cup.on_paper()
    assert "can no longer change" in cup.post("rules/", **rules_form(cup)).text
    cup.post("rules/", name="Renamed")
    assert (cup.row.name, cup.row.format, cup.row.games) == ("Renamed", "swiss", row.games)
    assert "Tots" in cup.page()


def test_one_that_has_not_begun_is_deleted_and_one_that_has_is_called_off(teacher, school_class):
    Cup(teacher, [school_class]).post("rules/", delete="")
    assert not Tournament.objects.exists()
    cup = Cup(teacher, [school_class])
    cup.on_paper()
    assert "is kept" in cup.post("rules/", delete="").text
    assert "was called off" in cup.post("rules/", **{"call-off": ""}).text
    certificates = cup.page("paper/certificates/")
    assert (certificates.count('class="certificate"'), "Champion" in certificates) == (8, False)
    cup.post("rules/", resume="")
    assert (cup.row.status, cup.round.number) == ("running", 2)


def test_deleting_one_whose_lobby_was_tried_leaves_no_lesson_behind(teacher, school_class):
    cup = Cup(teacher, [school_class])
    cup.do("open")
    lesson = f"/lessons/{Lesson.objects.get().pk}/"
    assert "is kept" in cup.post("rules/", delete="").text
    cup.client.post(lesson + "end/")
    assert "has been deleted" in cup.post("rules/", delete="").text
    assert cup.client.get(lesson).status_code == 404


def test_a_stale_page_neither_ends_a_lobby_nor_calls_off_what_has_finished(teacher):
    cup = Cup(teacher, [make_class(teacher, 4)])
    cup.do("open")
    assert "has moved on" in cup.post("rules/", resume="").text
    assert Lesson.objects.get().ended_at is None
    while cup.row.is_open:
        cup.on_paper()
    assert "has moved on" in cup.post("rules/", **{"call-off": ""}).text
    assert cup.row.status == "finished"
