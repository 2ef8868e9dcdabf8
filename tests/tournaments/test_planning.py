"""Tablets, houses and teams in a lobby, weekly slots, and whose lobby it is."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import urljoin

import pytest

from competitions.lessons.joining import planned_partners
from competitions.lessons.models import Lesson
from competitions.live import frames, snapshot
from competitions.roster.grouping import mark_absent
from competitions.roster.models import Enrolment, Pupil, School, Team
from competitions.tournaments.clashes import clashes
from competitions.tournaments.models import Slot
from tests.support.cup import USUAL, Cup, slot
from tests.support.school import make_class, make_staff, pair_ids
from tests.tournaments.test_lobby import notes, opened


@pytest.fixture
def classes(teacher):
    """The odd sizes matter: Ash has 3 pairs and 2 teams, Elm 2 and 2."""
    return [make_class(teacher, size, name) for size, name in ((7, "Ash"), (5, "Elm"))]


def put_in_houses(school, sizes):
    pupils = list(Pupil.objects.order_by("given", "pk").values_list("pk", flat=True))
    for (name, size), mascot in zip(sizes.items(), ("dragon", "eagle", "bear"), strict=False):
        house = school.houses.create(name=name, mascot=mascot, colour="red")
        Pupil.objects.filter(pk__in=pupils[:size]).update(house=house)
        del pupils[:size]


def before_it_is_made(client, classes, **chosen):
    asked = USUAL | {"part": "tablets", "classes": [each.pk for each in classes]} | chosen
    return client.get("/tournaments/new/", asked).text


@pytest.mark.parametrize(
    ("kind", "tablets"), [("pairs", 5), ("teams", 5), ("classes", 5), ("houses", 4), ("pupils", 6)]
)
def test_every_page_gives_the_same_count_of_tablets(teacher, school, classes, kind, tablets):
    # Three in a house share one tablet, a child alone needs their own, and three have no house.
    put_in_houses(school, {"Red": 5, "Gold": 3, "Blue": 1})
    cup = Cup(teacher, classes, kind=kind, **slot(school.today() + timedelta(days=1)))
    for have in (tablets, tablets - 1):
        School.objects.update(tablets=have)
        pages = [cup.page(), cup.page("schedule/")]
        pages.append(before_it_is_made(cup.client, classes, kind=kind))
        for page in pages:
            assert f"A round needs {tablets} tablets" in page
            assert (f"The school has only {have}" in page) == (have < tablets)
        assert bool(clashes(School.objects.get())) == (have < tablets)
    assert ("3 children have no house" in pages[-1]) == (kind == "houses")
    lesson = opened(cup)
    page = cup.client.get(f"/lessons/{lesson.pk}/").text
    assert f"This round needs {tablets} tablets" in page
    assert "The school has only" in page
    assert len(planned_partners(lesson)) == (12 if kind == "pupils" else tablets)


@pytest.mark.parametrize(
    ("kind", "expected"), [("pairs", [3, 2, 5]), ("pupils", [7, 5, 6]), ("teams", [3, 2, 5])]
)
def test_a_heat_needs_tablets_for_one_class_and_the_final_for_those_who_reach_it(
    teacher, classes, kind, expected
):
    chosen = {"kind": kind, "format": "heats", "game_0": "educator-bonus"}
    cup = Cup(teacher, classes, **chosen)
    ash, elm, final = expected
    listed = [int(each) for each in re.findall(r"· (\d+) tablets", cup.page("schedule/"))]
    assert listed == [ash, elm, ash, elm, final]
    for page in (cup.page(), before_it_is_made(cup.client, classes, **chosen)):
        assert f"A class’s heat needs up to {ash} tablets" in page
        assert f"The final needs up to {final}" in page


def test_a_lobby_counts_no_tablet_for_those_who_are_away(teacher, classes):
    cup = Cup(teacher, classes)
    for pupil in Pupil.objects.filter(pk__in=pair_ids(classes[1])[0]):
        mark_absent(pupil, True)
    assert "This round needs 4 tablets" in cup.client.get(f"/lessons/{opened(cup).pk}/").text


def test_the_count_at_set_up_tells_nothing_of_another_teachers_class(client, school, classes):
    client.force_login(make_staff(school))
    assert "needs" not in before_it_is_made(client, classes)


def test_every_screen_of_a_house_lobby_has_each_childs_house(teacher, school, classes, monkeypatch):
    put_in_houses(school, {"Red": 7, "Gold": 5})
    cup = Cup(teacher, classes, kind="houses")
    lesson = opened(cup)
    houses = dict(Pupil.objects.values_list("pk", "house__name"))
    assert all(len({houses[each] for each in pair}) == 1 for pair in planned_partners(lesson))
    gold = [pk for pk, name in houses.items() if name == "Gold"]
    ((device, _token),) = cup.join(lesson, [gold[:2]])
    ours = frames.Frames(snapshot.take(lesson.pk))
    for frame in (ours.projector, ours.teacher, ours.tablet_with_roster(device.pk)):
        assert {each["id"]: each["house"]["name"] for each in frame["pupils"]} == houses
    assert [each["house"]["name"] for each in ours.tablet(device.pk, None)["pupils"]] == [
        "Gold"
    ] * 2
    counts = [(e["name"], e["here"], e["all"]) for e in ours.hall_projector["hall"]["houses"]]
    assert counts == [("Gold", 2, 5), ("Red", 0, 7)]
    assert "2 of 5 here" in cup.client.get(f"/lessons/{lesson.pk}/").text


def test_teams_that_share_a_name_are_named_with_their_classes(teacher, classes):
    cup = Cup(teacher, classes, kind="teams")
    lesson = opened(cup)
    foxes = Team.objects.get(school_class=classes[0], name="Foxes", disbanded_on=None)
    ((device, _token),) = cup.join(lesson, [[each.pupil_id for each in foxes.memberships.all()]])
    missing = re.search(r"Not here yet:.*", cup.page())[0]
    assert re.findall("<bdi>(.*?)<", missing) == ["Foxes · Elm", "Whales · Ash", "Whales · Elm"]
    cup.do("draw")
    assert re.search(r"waiting for \w+ · (Ash|Elm)\.", notes(lesson, device)[0])
    assert "Change Whales · Elm" in cup.page("entrants/")
    cup.on_paper()
    assert re.search(r"1\. \w+ · \w+, 2\. \w+ · \w+", cup.page("log/"))


def test_new_houses_have_neither_the_names_nor_the_mascots_of_a_classs_teams(client, teacher):
    make_class(teacher, 48)
    school = teacher.school
    client.force_login(make_staff(school, "coordinator"))
    old = school.houses.create(name="Foxes", mascot="fox", colour="red")
    for _ in range(11):
        badges = {
            f"badge-{each.pk}-{name}": getattr(each, name)
            for each in school.houses.all()
            for name in ("name", "mascot", "colour")
        }
        client.post("/school/houses/", badges | {"add": ""})
    assert school.houses.get(pk=old.pk).name == "Foxes"
    for field in ("name", "mascot"):
        new = set(school.houses.exclude(pk=old.pk).values_list(field, flat=True))
        assert len(new - set(Team.objects.values_list(field, flat=True))) == 11


@pytest.mark.parametrize(
    ("sent", "days", "words"),
    [
        ({"repeat": "round-a-week"}, [0, 7, 14], "1 round at most"),
        ({"repeat": "weekly", "most_rounds": 2}, [0, 0, 7], "2 rounds at most"),
        ({"repeat": "weekly"}, [0, 0, 0], "as many rounds as fit"),
        ({"repeat": "once", "most_rounds": 1}, [0, None, None], "1 round at most"),
        # Version 1's form sends `weekly` and no `repeat`.
        ({"weekly": "on"}, [0, 0, 0], "as many rounds as fit"),
        ({"weekly": "on", "most_rounds": 1}, [0, 7, 14], "1 round at most"),
    ],
)
def test_a_slot_repeats_as_its_form_says(teacher, school, school_class, sent, days, words):
    first = school.today() + timedelta(days=1)
    cup = Cup(teacher, [school_class], **slot(first, **sent))
    starts = [each.starts_at for each in cup.row.rounds.all()]
    assert [each and (each.date() - first).days for each in starts] == days
    assert f"· {words}" in cup.page("schedule/")


def test_one_round_a_week_cannot_also_be_three(teacher, school, school_class):
    sent = slot(school.today() + timedelta(days=1), repeat="round-a-week", most_rounds=3)
    page = Cup(teacher, [school_class]).post("schedule/", add="", **sent).text
    assert ("You chose one round a week" in page, Slot.objects.count()) == (True, 0)


def dead_ends(cup, *starts):
    """The links on these pages, and on the tournament's pages that they lead to, that fail."""
    left, seen, failed = [cup.url, *starts], set(), []
    while left:
        if (address := left.pop()) not in seen:
            seen.add(address)
            response = cup.client.get(address, follow=True)
            if response.status_code != 200:
                failed.append(address)
            elif address in (cup.url, *starts) or re.fullmatch(cup.url + r"\w+/", address):
                links = re.findall(r'<a [^>]*href="(/[^"#]*)', response.text.partition("<main")[2])
                left += [urljoin(address, unescape(each)) for each in links]
    return failed


def test_a_teacher_is_offered_only_the_lobbies_that_they_can_enter(teacher, school):
    other = make_staff(school)
    ash, elm = make_class(teacher, 4, "Ash"), make_class(other, 4, "Elm")
    head = Cup(
        make_staff(school, "coordinator"), [ash, elm], format="heats", game_0="educator-bonus"
    )
    cup = Cup.of(other, head.row)
    theirs, ours = (head.row.rounds.get(number=1, school_class=each) for each in (ash, elm))
    assert re.findall(r'id="open-(\d+)"', cup.page()) == [str(ours.pk)]
    refused = cup.do("open", theirs)
    assert (refused.status_code, Lesson.objects.count()) == (200, 0)
    assert "None of your pupils" in refused.text
    head.do("open", theirs)
    for action in ("start", "draw"):
        cup.do(action, theirs)
    assert not head.fixtures()
    assert dead_ends(cup, f"/lessons/{opened(cup, ours).pk}/") == []

    # A teacher whose class has nobody in the final may not open its lobby either.
    for _ in range(4):
        head.on_paper()
    head.row.entrants.filter(school_class=elm).update(withdrawn=True)
    assert head.round.is_final
    assert 'value="open"' not in cup.page()
    assert "None of your pupils" in cup.do("open").text
    assert head.round.lobby is None
    assert Cup.of(teacher, head.row).do("open").resolver_match.url_name == "lesson"
    assert dead_ends(cup) == []


def test_the_new_teacher_of_a_child_who_plays_on_is_offered_nothing_that_fails(
    teacher, school, school_class
):
    cup, other = Cup(teacher, [school_class]), make_staff(school)
    cup.on_paper()
    moved = school_class.enrolled().first()
    Enrolment.objects.filter(pk=moved.pk).update(school_class=make_class(other, 2, "Elm"))
    lobby = f"/lessons/{opened(cup).pk}/"
    client = Cup.of(other, cup.row).client
    for address in (lobby, lobby + "?part"):
        response = client.get(address)
        assert (response.status_code, cup.url in response.text) == (200, False)
    assert client.post(lobby + "end/", follow=True).status_code == 200
