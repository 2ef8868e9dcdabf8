"""Seating a lesson's tablets, and bots, at a game's tables."""

from collections import Counter

import pytest

from competitions.lessons.joining import open_lesson, put_on_tablet, tablet_groups
from competitions.matches.models import Match, Sitting
from competitions.matches.points import points_for
from competitions.matches.seating import reseat
from competitions.matches.sides import Side, sides_of, split_into_tables
from competitions.roster.grouping import mark_absent
from competitions.roster.models import Pupil
from competitions.web.errors import Cannot
from tests.support.school import make_class, pair_ids, put_on_tablets, start


@pytest.fixture
def lesson(school_class, teacher):
    return open_lesson(school_class, teacher)


def test_partners_with_a_tablet_each_are_one_side_and_tablet_mates_always_are(lesson):
    (a, b), (c, d), (e, f), _ = pair_ids(lesson.school_class)
    put_on_tablets(lesson, [[a], [b], [c, e], [d], [f]])
    assert [side.pupils for side in sides_of(lesson, False)] == [[a, b], [c, e], [d], [f]]


def test_a_child_marked_absent_leaves_their_tablet_until_they_tap_their_name_again(lesson):
    a, b = pair_ids(lesson.school_class)[0]
    ((device, _),) = put_on_tablets(lesson, [[a, b]])
    mark_absent(Pupil.objects.get(pk=b), True)
    assert sides_of(lesson, False)[0].pupils == [a]
    put_on_tablet(lesson, device.pk, [a, b])
    assert sides_of(lesson, False)[0].pupils == [a, b]


def test_tables_are_even_and_nobody_sits_alone():
    for count in range(2, 41):
        for size in range(2, 6):
            sizes = [len(table) for table in split_into_tables([Side()] * count, size, 2)]
            assert sum(sizes) == count
            assert 2 <= min(sizes) >= max(sizes) - 1
            assert max(sizes) <= max(size, 3)


@pytest.mark.parametrize(
    ("children", "bots", "size", "tables"),
    [
        (2, 6, 4, ["ccbb"]),
        (3, 1, 2, ["cc", "cb"]),
        (5, 2, 4, ["cccb", "ccb"]),
        (0, 4, 2, ["bb"] * 2),
    ],
)
def test_bots_take_the_empty_chairs_and_never_keep_children_apart(children, bots, size, tables):
    split = split_into_tables([Side(bot="easy")] * bots + [Side()] * children, size, 2)
    assert ["".join("b" if side.bot else "c" for side in table) for table in split] == tables


def test_a_game_needs_enough_sides_and_not_too_many_and_only_one_runs(teacher):
    lesson = open_lesson(make_class(teacher, 62), teacher)
    pairs = pair_ids(lesson.school_class)
    put_on_tablets(lesson, pairs[:1])
    with pytest.raises(Cannot, match="seat a bot"):
        start(lesson, "educator-bonus")
    put_on_tablets(lesson, pairs[1:])
    with pytest.raises(Cannot, match="holds 30 pairs, and 31 are here"):
        start(lesson, "educator-bonus")
    assert len(start(lesson, "slap-match")) == 8
    with pytest.raises(Cannot, match="already"):
        start(lesson, "slap-match")


def test_a_late_pair_joins_its_teams_seat(lesson):
    pairs = pair_ids(lesson.school_class)
    put_on_tablets(lesson, pairs[:3])
    (match,) = start(lesson, "slap-match", in_teams=True)
    put_on_tablets(lesson, pairs[3:])
    for _ in range(2):
        reseat(lesson, tablet_groups(lesson))
    assert [seat.sittings.count() for seat in match.seats.all()] == [4, 4]


def test_a_child_who_changes_tablets_is_recorded_in_both_seats_and_gets_one_result(lesson):
    (a, b), second, *_ = pair_ids(lesson.school_class)
    _, (device, _) = put_on_tablets(lesson, [[a, b], second])
    start(lesson, "educator-bonus")
    Match.objects.update(round=4)
    put_on_tablet(lesson, device.pk, [b, *second])
    reseat(lesson, tablet_groups(lesson))
    sittings = Sitting.objects.filter(pupil=b).order_by("pk")
    assert list(sittings.values_list("seat__index", "first_round", "last_round", "counts")) == [
        (0, 0, 4, False),
        (1, 5, None, True),
    ]


@pytest.mark.parametrize(("rounds_played", "counts"), [(0, False), (6, True)])
def test_a_child_who_leaves_keeps_the_result_unless_they_saw_no_round_out(
    lesson, rounds_played, counts
):
    (a, b), second, *_ = pair_ids(lesson.school_class)
    (device, _), _ = put_on_tablets(lesson, [[a, b], second])
    start(lesson, "educator-bonus")
    Match.objects.update(round=rounds_played)
    put_on_tablet(lesson, device.pk, [a])
    reseat(lesson, tablet_groups(lesson))
    assert Sitting.objects.get(pupil=b).counts is counts


def test_points_run_from_100_to_10_and_a_tie_shares_them():
    assert [points_for(place, [1, 2, 3, 4]) for place in (1, 2, 3, 4)] == [100, 70, 40, 10]
    assert Counter(points_for(place, [1, 2, 2, 4]) for place in (1, 2, 2, 4)) == {
        100: 1,
        55: 2,
        10: 1,
    }
