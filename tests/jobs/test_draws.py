"""Large tournament draws, which run as jobs."""

import pytest

from competitions.jobs.models import Job
from competitions.tasks import run_tournaments
from competitions.tournaments import drawing
from competitions.tournaments.models import Round
from tests.support.cup import Cup
from tests.support.office import do_jobs
from tests.support.school import make_class


@pytest.fixture
def cup(teacher):
    """A tournament whose draw is too large to be made during the request."""
    cup = Cup(teacher, [make_class(teacher, 42)], kind="pupils", format="swiss")
    cup.do("draw")
    return cup


def test_a_draw_whose_job_a_restore_left_out_gets_another(cup):
    Job.objects.all().delete()
    run_tournaments(with_draws=False)
    do_jobs()
    assert len(cup.fixtures()) == 21


def test_a_draw_that_fails_three_times_goes_back_to_its_teacher(cup, monkeypatch):
    monkeypatch.setattr(drawing, "draw", lambda *_: 1 / 0)
    states = []
    for _ in range(3):
        do_jobs()
        run_tournaments(with_draws=False)
        states.append(cup.round.status)
    assert states == ["drawing", "drawing", "planned"]


def test_a_search_for_entrants_who_have_since_changed_is_not_stored(cup, monkeypatch):
    search = drawing.draw

    def overtaken(event, number, here, progress):
        Round.objects.filter(status="drawing").update(here=sorted(here)[2:])
        return search(event, number, here, progress)

    monkeypatch.setattr(drawing, "draw", overtaken)
    do_jobs()
    assert not cup.fixtures()
