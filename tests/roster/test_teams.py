"""Drawing teams by level, keeping children apart, names and houses."""

from collections import Counter

import pytest

from competitions.lessons.joining import open_lesson
from competitions.matches.models import Seat
from competitions.matches.ratings import ratings_of
from competitions.roster import grouping
from competitions.roster.models import Membership, Pupil, Separation
from tests.support.record import record
from tests.support.school import (
    add_pupils,
    make_class,
    make_staff,
    pair_ids,
    put_on_tablets,
    start,
)


def teams_of(school_class):
    return [
        sorted(team.memberships.filter(left_on=None).values_list("pupil", flat=True))
        for team in grouping.current_teams(school_class)
    ]


def test_a_rating_rises_with_wins_and_a_trio_is_not_marked_down_for_its_size(teacher):
    ours = make_class(teacher, 7)
    pairs = pair_ids(ours)
    record(ours, pairs, (1, 1, 1))
    assert len({round(each, 6) for each in ratings_of([p for e in pairs for p in e]).values()}) == 1
    record(ours, pairs, (3, 1, 2))
    ratings = ratings_of([each[0] for each in pairs])
    assert ratings[pairs[1][0]] > ratings[pairs[2][0]] > ratings[pairs[0][0]]


@pytest.mark.parametrize(("method", "levels"), [("level", [[0, 1], [2, 3]]), ("balanced", None)])
def test_teams_are_drawn_like_with_like_or_evenly(signed_in, school_class, method, levels):
    pairs = pair_ids(school_class)
    for _ in range(4):
        record(school_class, pairs, (1, 2, 3, 4))
    form = {"do": "draw", "method": method, "team_size": 4, "keep_pairs": "on"}
    signed_in.post(f"/classes/{school_class.pk}/teams/", form)
    drawn = sorted(
        [n for n, pair in enumerate(pairs) if pair[0] in team] for team in teams_of(school_class)
    )
    assert drawn == (levels or [[0, 3], [1, 2]])


@pytest.mark.parametrize("method", ["random", "level", "balanced"])
def test_never_together_holds_in_every_draw_and_when_partners_are_away(signed_in, teacher, method):
    ours = make_class(teacher, 12)
    url, (a, b), (c, d) = f"/classes/{ours.pk}/teams/", *pair_ids(ours)[:2]
    for two in ((a, b), (a, c), (b, d)):
        signed_in.post(url, {"pupil": two})
    assert "Together now" in signed_in.get(url).text
    assert "Swap one of them" in signed_in.get(f"/classes/{ours.pk}/").text
    apart = grouping.kept_apart(ours)
    for _ in range(8):
        signed_in.post(url, {"do": "draw", "method": method, "team_size": 4})
        assert not any(grouping.clashes(apart, team) for team in teams_of(ours))
    for pair in (each for each in pair_ids(ours) if a in each or b in each):
        grouping.mark_absent(Pupil.objects.get(pk=sum(pair) - (a if a in pair else b)), True)
    assert not any(grouping.clashes(apart, pair) for pair in pair_ids(ours))
    signed_in.post(url, {"remove": f"{a},{b}"})
    assert Separation.objects.count() == 2


def test_a_child_who_comes_back_is_not_put_with_one_they_are_kept_from(school_class):
    a, b = pair_ids(school_class)[0]
    Separation.objects.create(first_id=a, second_id=b)
    leaver = school_class.enrolled().get(pupil=b)
    grouping.leave_class(leaver)
    add_pupils(school_class, [leaver.pupil.name])
    assert school_class.enrolled().filter(pupil=b).exists()
    assert grouping.together_but_separated(school_class) == set()


def test_a_new_name_lasts_through_a_draw_and_rewrites_no_past_game(
    signed_in, teacher, school_class
):
    lesson = open_lesson(school_class, teacher)
    put_on_tablets(lesson, pair_ids(school_class))
    start(lesson, "slap-match", in_teams=True)
    form = {"do": "name"}
    for team, name in zip(grouping.current_teams(school_class), ("=1+1", "Zoë’s"), strict=True):
        chosen = {"name": name, "mascot": "owl", "colour": "teal"}
        form |= {f"badge-{team.pk}-{key}": value for key, value in chosen.items()}
    signed_in.post(f"/classes/{school_class.pk}/teams/", form)
    grouping.make_pairs(school_class, 4)
    badges = [(each.name, each.emoji) for each in grouping.current_teams(school_class)]
    assert badges == [("=1+1", "🦉"), ("Zoë’s", "🦉")]
    assert set(Seat.objects.values_list("name", flat=True)) == {"Foxes", "Whales"}
    assert Membership.objects.exclude(left_on=None).count() >= 8


def test_houses_are_shared_out_evenly_in_every_class(client, school, teacher):
    classes = [make_class(teacher, 7, name) for name in "AB"]
    client.force_login(make_staff(school, "coordinator"))
    for action in ("add", "add", "share"):
        badges = {
            f"badge-{each.pk}-{name}": getattr(each, name)
            for each in school.houses.all()
            for name in ("name", "mascot", "colour")
        }
        client.post("/school/houses/", badges | {action: ""})
    for ours in classes:
        assert sorted(Counter(each.pupil.house_id for each in ours.enrolled()).values()) == [3, 4]
    assert [each.pupils.count() for each in school.houses.all()] == [7, 7]
    client.force_login(teacher)
    pupil = classes[0].enrolled().first().pupil
    client.post(f"/classes/{classes[0].pk}/teams/", {"do": "houses", f"house-{pupil.pk}": ""})
    assert list(Pupil.objects.filter(house=None)) == [pupil]
