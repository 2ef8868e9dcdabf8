import pytest

from competitions.contests.board import board_of
from competitions.contests.finding import sides_of_pupil
from tests.support.contest import earn, make_contest, make_houses, pass_days, pupils_of, scores
from tests.support.school import make_class


@pytest.mark.parametrize("kind", ["class-against-class", "house-week"])
def test_it_closes(school, teacher, school_class, clock, kind):
    make_class(teacher, name="Elm")
    make_houses(school)
    contest = make_contest(school, kind, repeat="weekly")
    earn(school_class, [100, 50] * 4)
    assert max(scores(contest).values()) in (75, 100)
    assert sides_of_pupil(pupils_of(school_class)[0])
    pass_days(clock, 6)
    contest.refresh_from_db()
    assert len(board_of(contest).winners) == 1
    assert contest.next_window.sides.count() == 2
