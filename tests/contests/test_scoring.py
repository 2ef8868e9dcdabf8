"""The formula for a contest's scores."""

from datetime import date

import pytest

from competitions.contests.scoring import Terms, day_of, places_of, working_of

TERMS = Terms(daily_cap=400, min_divisor=10, best_days=2)


def day(earned, members=None, on=1, group=0):
    return day_of(date(2027, 3, on), group, earned, members or len(earned), TERMS)


def score(*days):
    return working_of(days, TERMS).score


@pytest.mark.parametrize(
    ("earned", "members", "expected"),
    [
        pytest.param([200] * 28, 28, 200, id="a whole class"),
        pytest.param([200] * 15, 28, 200, id="absent children cost nothing"),
        pytest.param([200] * 4, 4, 200, id="a team of four"),
        pytest.param([200] * 3, 6, 200, id="half of a house's six"),
        pytest.param([400] * 3, 28, 120, id="three keen children are not a class"),
        pytest.param([2000] + [200] * 9, 10, 220, id="the cap"),
        pytest.param([200, 200, 200, 3], 4, 200, id="one question, and gone"),
        pytest.param([140, 140, 140, 60], 4, 120, id="half of the average is no short go"),
        pytest.param([200] * 13 + [1] * 15, 28, 200, id="most only began"),
        pytest.param([400, 400, 10], 28, 81, id="a short go helps when too few played"),
        pytest.param([200] * 27 + [144], 28, 198, id="a slow child"),
        pytest.param([0, 0], 28, 0, id="nobody earned anything"),
    ],
)
def test_a_days_score(earned, members, expected):
    assert score(day(earned, members)) == expected


def test_no_child_can_cost_a_class_of_28_more_than_2_percent():
    assert min(score(day([300] * 27 + [stars], 28)) for stars in range(401)) >= 294


def test_only_the_best_days_count():
    week = [day([stars] * 20, on=on) for on, stars in enumerate((100, 250, 90, 200, 5), 1)]
    working = working_of(week, TERMS)
    assert [(each.dates[0].day, each.score) for each in working.counted] == [(2, 250), (4, 200)]
    assert [each.day.day for each in working.spare] == [1, 3, 5]
    assert working.score == 450


@pytest.mark.parametrize("dates", [(1, 1, 1), (1, 2, 3)])
def test_a_house_scores_the_same_whichever_days_its_classes_play(dates):
    earned = ([300] * 6, [200] * 6, [250] * 8)
    days = [
        day(each, on=on, group=n) for n, (each, on) in enumerate(zip(earned, dates, strict=True))
    ]
    assert score(*days) == 250


def test_one_child_of_another_class_does_not_pull_a_house_down():
    lesson, alone = day([300] * 6), day([20], members=7, group=1)
    working = working_of([lesson, alone], TERMS)
    assert (working.score, working.spare) == (300, (alone,))


def test_equal_scores_share_a_place_and_no_score_has_none():
    assert places_of([5, 9, 0, 9, 2]) == [3, 1, None, 1, 4]
