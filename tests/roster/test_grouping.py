"""Putting a class into pairs and teams."""

from collections import Counter

import pytest

from competitions.roster import grouping
from competitions.roster.models import Membership, Pupil
from tests.support.school import add_pupils, make_class, pair_ids


@pytest.mark.parametrize(
    ("size", "pairs"), [(1, {1: 1}), (3, {2: 1, 1: 1}), (27, {2: 12, 3: 1}), (28, {2: 14})]
)
def test_an_odd_class_has_a_trio(teacher, size, pairs):
    assert Counter(map(len, pair_ids(make_class(teacher, size)))) == pairs


def test_absentees_partners_pair_up_for_the_day_only(signed_in, school_class):
    before = pair_ids(school_class)
    url = f"/classes/{school_class.pk}/absence/"
    for pair in before[:2] * 2:
        signed_in.post(url, {"absent": pair[0]})
    assert pair_ids(school_class) == [[before[0][1], before[1][1]], *before[2:]]
    for pair in before[:2]:
        signed_in.post(url, {"present": pair[0]})
    assert pair_ids(school_class) == before


@pytest.mark.parametrize(("size", "teams"), [(2, [2] * 14), (4, [4] * 7), (6, [4, 6, 6, 6, 6])])
def test_teams_are_made_of_whole_pairs(teacher, size, teams):
    school_class = make_class(teacher, 28)
    grouping.make_pairs(school_class, size)
    current = dict(Membership.objects.filter(left_on=None).values_list("pupil", "team"))
    assert sorted(Counter(current.values()).values()) == teams
    assert all(current[first] == current[second] for first, second in pair_ids(school_class))
    assert grouping.team_size(school_class) == size


def test_a_swap_trades_pairs_and_teams_and_keeps_the_history(signed_in, school_class):
    first, *others = grouping.todays_pairs(school_class)
    second = next(pair for pair in others if pair.team != first.team)
    a, b = first.pupils[0], second.pupils[0]
    signed_in.post(f"/classes/{school_class.pk}/swap/", {"pupil": [a.pk, b.pk]})
    now = next(pair for pair in grouping.todays_pairs(school_class) if a in pair.pupils)
    assert (set(now.pupils), now.team) == ({a, second.pupils[1]}, second.team)
    assert a.memberships.get(left_on__isnull=False).team == first.team


def test_a_newcomer_partners_the_odd_one_out_and_nobody_else_moves(teacher):
    school_class = make_class(teacher, 9)
    ids = list(Pupil.objects.order_by("pk").values_list("pk", flat=True))
    (new,) = add_pupils(school_class, ["New Child"])
    assert pair_ids(school_class) == [ids[n : n + 2] for n in (0, 2, 4, 6)] + [[ids[8], new.pk]]
    assert new.memberships.get().team == Membership.objects.get(pupil=ids[8]).team


@pytest.mark.parametrize(
    ("change", "form"),
    [
        ("room", {"rows": "3,11"}),
        ("room", {"rows": "3," * 11}),
        ("room", {"rows": "-1"}),
        ("grade", {"grade": "7"}),
        ("shuffle", {"team_size": "0"}),
        ("absence", {"absent": "9" * 30}),
        ("absence", {}),
    ],
)
def test_values_past_their_limits_are_refused(signed_in, school_class, change, form):
    assert signed_in.post(f"/classes/{school_class.pk}/{change}/", form).status_code == 400
