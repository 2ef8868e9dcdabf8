"""Starting and resuming a practice, the day's cap, and what becomes of one that is left."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from competitions.matches.ending import end_each, forgotten_matches
from competitions.matches.log import LogContext, Logged, append
from competitions.matches.models import Attempt, Match
from competitions.office.merging import merge
from competitions.practice import choosing
from competitions.practice.activities import Activity
from competitions.practice.learner import Learner
from competitions.practice.models import PracticeSession, PracticeStep
from competitions.practice.sessions import (
    CannotPractise,
    open_session,
    present_step,
    seconds_left,
    unfinished,
)
from competitions.practice.signing_in import COOKIE, cookie_for
from competitions.practice.work import set_check
from competitions.privacy.erasure import erase
from competitions.privacy.models import RetentionSchedule
from competitions.privacy.retention import overdue
from games.inputs import Tick
from games.registry import GAMES
from tests.support.office import pupils_of
from tests.support.practising import begun
from tests.support.record import attempt

FACTS, GAME = Activity("fact-check", ("2 + 3",)), Activity("slap-match")


@pytest.fixture
def child(school_class):
    return Learner(pupils_of(school_class)[0], school_class)


def refusal(learner, do):
    with pytest.raises(CannotPractise) as reason:
        open_session(learner, do)
    return str(reason.value)


def end_step(session, seconds):
    step = session.steps.latest("index")
    session.steps.filter(pk=step.pk).update(seconds=seconds)
    end_each(Match.objects.filter(pk=step.match_id))


def test_each_step_is_made_once_when_it_is_reached(child):
    session = begun(child, FACTS, GAME)
    assert open_session(child, "daily") == open_session(child, session.do) == session
    assert unfinished(child) == session
    assert present_step(child, session).index == 0
    assert Match.objects.count() == 1
    end_step(session, 20)
    assert [present_step(child, session).match.game for _ in range(2)] == ["slap-match"] * 2
    assert (Match.objects.count(), session.finished_at) == (2, None)
    end_step(session, 100)
    assert present_step(child, session).index == 1
    assert PracticeSession.objects.get().finished_at
    assert unfinished(child) is None
    assert seconds_left(child) == 15 * 60 - 120
    assert open_session(child, session.do) == session != begun(child, FACTS)


def test_two_starts_that_cross_make_one_session(child, monkeypatch):
    def while_choosing(learner):
        monkeypatch.setattr(choosing, "daily", lambda learner: [FACTS])
        open_session(learner, "daily")
        return [GAME]

    monkeypatch.setattr(choosing, "daily", while_choosing)
    assert open_session(child, "daily") == PracticeSession.objects.get()
    assert Match.objects.get().game == "fact-check"


def test_only_what_is_offered_to_this_child_here_can_be_opened(child, school_class):
    offered = {game.slug for game in choosing.free_games(child)}
    classmate, today = replace(child, pupil=pupils_of(school_class)[1]), child.today()
    theirs, at_school = begun(classmate, FACTS), begun(child, FACTS)
    test = set_check(school_class, "tables-check", today, today)
    late = set_check(school_class, "fact-check", today + timedelta(1), today + timedelta(1))
    for do in (min(GAMES.keys() - offered), "tables-check", "x", theirs.do, f"work-{late.pk}"):
        assert refusal(child, do) == "not-offered", do
    at_home = replace(child, at_home=True)
    assert refusal(at_home, f"work-{test.pk}") == refusal(at_home, at_school.do) == "not-offered"
    assert PracticeSession.objects.count() == 2

    assert open_session(child, min(offered)).steps.get().match.game == min(offered)
    assert begun(at_home, FACTS).steps.get().match.at_home


def test_the_cap_ends_a_practice_but_never_set_work_and_is_new_each_day(child, clock):
    session, today = begun(child, FACTS, GAME), child.today()
    end_step(session, 15 * 60)
    assert present_step(child, session).index == 0
    assert session.finished_at
    assert refusal(child, "daily") == refusal(replace(child, at_home=True), "daily") == "enough"

    work = set_check(child.school_class, "tables-check", today, today)
    test = open_session(child, f"work-{work.pk}")
    assert (test.choice, test.assignment, unfinished(child)) == ("tables-check", work, test)
    test.steps.update(seconds=200)
    PracticeStep.objects.filter(session=session).update(seconds=60)
    assert seconds_left(child) == 14 * 60
    work.delete()
    assert unfinished(child) is None
    assert refusal(child, "tables-check") == "not-offered"
    clock.go(days=1)
    assert seconds_left(child) == 15 * 60


def test_one_that_is_left_waits_all_day_and_is_tidied_away_later(child, clock):
    clock.now = clock.now.replace(hour=9)
    session = begun(child, FACTS)
    Match.objects.update(started_at=clock.now)
    clock.go(hours=14)
    assert (unfinished(child), list(forgotten_matches())) == (session, [])
    clock.go(hours=12)
    assert unfinished(child) is None
    assert refusal(child, session.do) == "not-offered"
    end_each(forgotten_matches())
    assert Match.objects.get().status == "finished"
    assert PracticeSession.objects.get().finished_at is None


def test_one_can_be_finished_just_after_midnight(child, clock):
    clock.now = clock.now.replace(hour=23, minute=58)
    session = begun(child, FACTS)
    clock.go(minutes=4)
    assert open_session(child, session.do) == session


@pytest.mark.parametrize("merged", [False, True])
def test_an_answer_on_its_way_is_not_stored_once_the_child_has_gone(child, administrator, merged):
    ledger = LogContext.of(begun(child, FACTS).steps.get().match)

    def answer(seq):
        with transaction.atomic():
            append(ledger, [Logged(seq, Tick(0), (attempt(0),), pupils=(pupil,))], None)

    pupil = child.pupil.pk
    answer(1)
    if merged:
        merge(pupils_of(child.school_class)[1], child.pupil, administrator)
    else:
        erase(child.pupil, administrator)
    with pytest.raises(IntegrityError):
        answer(2)
    assert not Attempt.objects.filter(pupil=pupil).exists()
    assert Attempt.objects.count() == merged


def test_retention_deletes_it_with_the_answers(child, clock, school):
    session, schedule = begun(child, FACTS), RetentionSchedule(school=school, answers=12)

    def due():
        return [row for rows in overdue(schedule)["answers"] for row in rows]

    clock.go(days=360)
    assert due() == []
    clock.go(days=10)
    assert due() == [session]


def test_the_page_only_reads_and_is_only_for_a_child(child, client):
    assert client.get("/me/practise/").url == "/me/"
    client.cookies[COOKIE] = cookie_for(child)
    with CaptureQueriesContext(connection) as asked:
        page = client.get("/me/practise/?do=daily")
    assert f'data-socket="/ws/practice/{child.pupil.pk}/daily/"' in page.text
    assert {query["sql"][:6] for query in asked} == {"SELECT"}
    for bad in ("../1", "a" * 41, "", "<b>"):
        assert client.get("/me/practise/", {"do": bad}).url == "/me/"
